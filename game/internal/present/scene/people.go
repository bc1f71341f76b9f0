package scene

import (
	"hypersomnia/game/internal/sim/rules"
)

// actor is a player's slot on the stage.
type actor struct {
	Person
	motion
	shown         bool
	aimFrom       float64
	strideFrom    float64
	shotAt, hitAt float64 // 0: never
}

func (s *Stage) capturePeople(t Take, area Box, b beat) {
	w := t.World
	for i := range s.people {
		a, id := &s.people[i], rules.PlayerID(i)
		p := w.Player(id)
		// A death that the server hasn't confirmed leaves the player standing where they would have fallen.
		doomed := p.Status == rules.Dead && a.shown && t.Confirmed.Player(id).Alive()
		if !p.Alive() && !doomed || t.omits(id) {
			if a.shown {
				*a = actor{}
			}
			continue
		}
		pos, vel := w.Place(id)
		a.advance(state{Pose: Pose{Pos: VecOf(pos)}, vel: VecOf(vel)}, b)
		aim := p.Input.Aim.Angle().Radians()
		if b.seconds > 0 {
			a.aimFrom, a.strideFrom = a.Angle, a.Stride
		}
		if !a.shown {
			a.aimFrom = aim
		}
		a.shown, a.ID, a.Angle, a.Vel = true, id, aim, VecOf(vel)
		a.Stride += a.Vel.Len() * b.seconds
		if !doomed {
			a.describe(w, p)
			a.Team = s.side(id, p.Team)
		}
		a.Hostile = s.hasEye && a.Team != s.team
		a.Hidden = a.Hostile && !s.sees(w, area, pos)
		if !a.Hidden && a.Truck != rules.NoTruck {
			s.trucks[a.Truck].Hidden = false
		}
	}
}

func (a *actor) describe(w *rules.World, p *rules.Player) {
	tuning, now := &w.Setup.Tuning, w.Tick()
	a.Name, a.Weapon = w.Profile(a.ID).Name, p.Gun().Weapon
	a.Truck, a.Seat = rules.NoTruck, 0
	if p.Status == rules.Riding {
		a.Truck, a.Seat = p.Truck, p.Seat
	}
	a.Health = clamp(float64(p.Health) / float64(max(tuning.Person.Health, 1)))
	a.Protected, a.Dashing = p.ProtectedTo > now, p.DashEnds > now
	a.Reload = 0
	if p.ReloadedAt > now && a.Weapon.IsGun() {
		a.Reload = 1 - clamp(float64(p.ReloadedAt-now)/float64(max(tuning.Guns[a.Weapon].Reload, 1)))
	}
}

// composePeople needs the scene's trucks: a rider has no path of their own, only a seat.
func (s *Stage) composePeople(out *Scene, share float64) {
	since := func(then float64) float64 {
		if then == 0 {
			return out.Time + Lifetime(rules.Kill)
		}
		return max(out.Time-then, 0)
	}
	out.People = out.People[:0]
	for i := range s.people {
		a := &s.people[i]
		if !a.shown {
			continue
		}
		p := a.Person
		p.Pose = Pose{a.at(share).Pos, a.aimFrom + turn(a.aimFrom, a.Angle)*share}
		if p.Truck != rules.NoTruck {
			p.Pos = out.Trucks[p.Truck].At(VecOf(s.setup.Vehicle(p.Truck).SeatOffsets[p.Seat]))
		}
		p.Stride = a.strideFrom + (a.Stride-a.strideFrom)*share
		p.SinceShot, p.SinceHit = since(a.shotAt), since(a.hitAt)
		out.People = append(out.People, p)
	}
}

// spectre is a ghost and where it was a capture ago.
type spectre struct{ from, to Ghost }

func (s *Stage) captureGhosts(ghosts []Ghost, b beat) {
	before := s.ghosts
	s.ghosts, s.spareGhosts = s.spareGhosts[:0], before
	for _, g := range ghosts {
		next := spectre{g, g}
		for _, old := range before {
			if old.to.Label == g.Label && old.to.Riding == g.Riding && old.to.Pos.Sub(g.Pos).Len() < leapMetres {
				next.from = old.to
				if b.seconds == 0 {
					next.from = old.from
				}
			}
		}
		s.ghosts = append(s.ghosts, next)
	}
}

func (g *spectre) at(share float64) Ghost {
	ghost := g.to
	ghost.Pose, ghost.Vehicle = between(g.from.Pose, g.to.Pose, share), between(g.from.Vehicle, g.to.Vehicle, share)
	return ghost
}
