package scene

import (
	"math"
	"slices"

	"hypersomnia/cosmos"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/physics"
)

func stateOf(body *physics.Body) state {
	return state{poseOf(body.Pos, body.Angle), VecOf(body.Vel), float64(body.Spin) * 2 * math.Pi / (1 << 16)}
}

// vehicle is a truck on the stage.
type vehicle struct {
	Truck
	motion
	tracked Pose // where its tyre marks end
}

func (s *Stage) captureTrucks(t Take, area Box, b beat) {
	w := t.World
	for i := range w.Trucks() {
		truck, v, id := &w.Trucks()[i], &s.trucks[i], rules.TruckID(i)
		v.advance(stateOf(w.TruckBody(id)), b)
		kind := w.Setup.Vehicle(id)
		v.Kind, v.Vel, v.Team, v.Steer = kind.Kind, v.truth.vel, w.TruckTeam(id), truck.Steer.Float()
		if !slices.Contains(truck.Riders[:], s.viewer) || !s.hasEye {
			v.Team = s.side(rules.Nobody, v.Team)
		}
		// The first rider who is seen clears Hidden.
		v.Gunner, v.Hidden = kind.Turret != 0 && truck.Riders[kind.Turret] != rules.Nobody, truck.Aboard() > 0
		v.Health = clamp(float64(truck.Health) / float64(max(kind.Tuning.Health, 1)))
		v.Wrecked = truck.Health == 0 && t.Confirmed.Trucks()[i].Health == 0
		v.Driven = truck.Riders[0] != rules.Nobody

		input, nose := w.Player(truck.Riders[0]).Input, Polar(v.truth.Angle, 1)
		_, pedal := input.Move.Axes()
		ahead := v.Vel.Dot(nose)
		v.Braking = input.Buttons&rules.Sprint != 0 || float64(pedal)*ahead > 1
		v.Throttle = pedal != 0 && !v.Braking
		// A skid dies away, so that pumping the brakes leaves one mark and not a row of dashes.
		v.Skid = max(clamp((math.Abs(nose.Cross(v.Vel))-1)/4), v.Skid-2*b.seconds)
		if v.Braking {
			v.Skid = max(v.Skid, 0.7*clamp(math.Abs(ahead)/8))
		}
		if area.Holds(v.to.Pos) {
			s.layTracks(v)
		}
	}
}

func (s *Stage) composeTrucks(out *Scene, share float64) {
	out.Trucks = out.Trucks[:0]
	for i := range s.trucks {
		truck := s.trucks[i].Truck
		truck.Pose = s.trucks[i].at(share)
		out.Trucks = append(out.Trucks, truck)
	}
}

// cargo is the core on the stage.
type cargo struct {
	Core
	motion
}

func (s *Stage) captureCore(w *rules.World, b beat) {
	pos, present := w.CorePlace()
	core, now := w.Core(), state{Pose: Pose{Pos: VecOf(pos)}}
	if body := w.Bodies.Get(core.Body); body != nil {
		now = stateOf(body)
	}
	s.core.advance(now, b)
	s.core.Core = Core{
		Present: present, Truck: core.Truck, Dragger: core.Dragger,
		Winched: clamp(float64(core.Winched) / float64(max(w.Setup.Tuning.Raid.Winch, 1))),
	}
}

// loose is a prop on the stage.
type loose struct {
	motion
	id      cosmos.ID
	kind    arena.Kind
	grenade rules.Weapon
}

func propKind(body uint16) (arena.Kind, bool) {
	switch body {
	case rules.CrateBody:
		return arena.Crate, true
	case rules.BarrelBody:
		return arena.Barrel, true
	case rules.BlockBody:
		return arena.Block, true
	case rules.GrenadeBody:
		return arena.Grenades, true
	}
	return 0, false
}

// captureProps finds each prop's earlier self by walking both lists, which are in slot order.
func (s *Stage) captureProps(w *rules.World, area Box, b beat) {
	before := s.props
	s.props, s.spareProps = s.spareProps[:0], before
	s.near = w.Bodies.Near(s.near[:0], area.Min.Fixed(), area.Max.Fixed())
	for _, id := range s.near {
		body := w.Bodies.Get(id)
		kind, ok := propKind(body.Kind)
		if !ok {
			continue
		}
		for len(before) > 0 && before[0].id.Slot < id.Slot {
			before = before[1:]
		}
		prop := loose{id: id, kind: kind}
		if kind == arena.Grenades {
			prop.grenade = w.GrenadeWeapon(&rules.Grenade{Body: id})
		}
		if len(before) > 0 && before[0].id == id {
			prop.motion = before[0].motion
		}
		prop.advance(stateOf(body), b)
		s.props = append(s.props, prop)
	}
}

func (s *Stage) capturePickups(w *rules.World, area Box) {
	s.pickups = s.pickups[:0]
	for i := range w.Setup.Pickups {
		if o := &w.Setup.Pickups[i]; area.Holds(VecOf(o.Pos)) {
			s.pickups = append(s.pickups, Pickup{VecOf(o.Pos), o.Kind, w.PickupReady(i)})
		}
	}
	s.drops = s.drops[:0]
	for slot := range w.Drops.Slots() {
		if _, d := w.Drops.At(slot); d != nil && area.Holds(VecOf(d.Pos)) {
			s.drops = append(s.drops, Drop{poseOf(d.Pos, d.Angle), d.Gun.Weapon})
		}
	}
}

func (s *Stage) composeThings(out *Scene, share float64) {
	out.Core = s.core.Core
	out.Core.Pose = s.core.at(share)
	if out.Core.Present && out.Core.Truck != rules.NoTruck {
		truck := &out.Trucks[out.Core.Truck]
		out.Core.Pose = Pose{truck.At(VecOf(rules.CargoOffset())), truck.Angle}
	}
	out.Props, out.Ghosts = out.Props[:0], out.Ghosts[:0]
	for i := range s.props {
		out.Props = append(out.Props, Prop{s.props[i].at(share), s.props[i].kind, s.props[i].grenade})
	}
	for i := range s.ghosts {
		out.Ghosts = append(out.Ghosts, s.ghosts[i].at(share))
	}
	out.Pickups, out.Drops = append(out.Pickups[:0], s.pickups...), append(out.Drops[:0], s.drops...)
	out.Bomb, out.Clouds = s.bomb, append(out.Clouds[:0], s.clouds...)
}
