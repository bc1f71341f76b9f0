package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/physics"
)

const (
	gravity = fixed.Metre * 981 / 100
	// anglesARadian converts a rate of turn to physics.Body.Spin.
	anglesARadian = 10430
	// crawl is the speed below which a truck counts as standing.
	crawl = fixed.Metre / 2
)

// controls is what a driver asks of a truck. Without one it coasts.
type controls struct {
	steer, throttle fixed.Ratio
	handbrake       bool
}

func (w *World) controlsOf(truck *Truck) controls {
	if truck.Health <= 0 {
		return controls{handbrake: true}
	}
	in := w.Player(truck.Riders[0]).Input
	x, y := in.Move.Axes()
	return controls{fixed.Fraction(int64(x), FullTilt), fixed.Fraction(int64(-y), FullTilt), in.Buttons&Sprint != 0}
}

func (w *World) drive() {
	for i := range w.Trucks() {
		w.handle(TruckID(i))
		w.countDriving(TruckID(i))
		w.recall(TruckID(i))
	}
}

// handle works in the truck's own frame, where X is ahead: the engine and the
// brakes act along X, and the tyres cancel as much of Y as their grip allows.
// What they can't cancel is the drift.
func (w *World) handle(id TruckID) {
	truck, t := w.trucks.Get(int(id)), &w.Setup.Tuning
	body, c, model := w.Bodies.Get(truck.Body), w.controlsOf(truck), w.Setup.Vehicle(id).Tuning
	if truck.Steer != c.steer {
		w.trucks.Edit(int(id)).Steer = approach(truck.Steer, c.steer, model.SteerRate)
	}
	under := w.Setup.Map.Terrain.Sample(body.Pos)
	ground := t.groundAt(under)
	if w.Core().Truck == id {
		ground.Pace = ground.Pace.Mul(t.Raid.LoadedPace)
	}
	downhill := slopeOf(under).MulDiv(-int64(perTick(gravity)), int64(fixed.Metre))
	local := body.Vel.Add(downhill).Rotate(-body.Angle)

	grip := model.Grip.Scale(ground.Grip)
	hold, swing := grip, grip*6/5
	if c.handbrake {
		hold, swing = model.DriftGrip.Scale(ground.Grip), 2*grip
	}
	local.X = model.speedAfter(local.X, c, ground)
	local.Y = approach(local.Y, 0, perTick(hold))

	// The faster it goes, the wider it turns: a little tighter than the tyres can follow.
	radius := max(int64(model.TurnRadius), fixed.DivRound(int64(local.X)*int64(local.X), int64(swing)))
	want := int32(fixed.DivRound(int64(local.X.Scale(truck.Steer))*anglesARadian, radius))
	spin := want - (want-body.Spin)*4/5

	if vel := local.Rotate(body.Angle); vel != body.Vel || spin != body.Spin {
		body = w.Bodies.Edit(truck.Body)
		body.Vel, body.Spin = vel, spin
	}
}

// speedAfter returns the forward speed one tick later.
func (t *TruckTuning) speedAfter(speed fixed.Metres, c controls, ground GroundTuning) fixed.Metres {
	brake := perTick(t.Brake.Scale(ground.Grip))
	if c.handbrake {
		speed = approach(speed, 0, brake/3)
	}
	top := t.Top
	if c.throttle < 0 {
		top = -t.Reverse
	}
	switch {
	case c.throttle == 0:
		return approach(speed, 0, perTick(t.Rolling+speed.Abs()/4))
	case speed.Scale(c.throttle) < -crawl:
		return approach(speed, 0, brake)
	}
	// The engine fades with the square of the speed, and holds the truck back beyond the top.
	share := min(fixed.Fraction(int64(speed.Abs()), int64(max(top.Abs().Scale(ground.Pace), crawl))), 2*fixed.One)
	power := c.throttle.Mul(fixed.One - share.Mul(share))
	return speed + perTick(t.Engine.Scale(power))
}

// approach moves a value towards a target by at most step.
func approach[N fixed.Metres | fixed.Ratio](value, target, step N) N {
	return value + min(max(target-value, -step), step)
}

func (w *World) countDriving(id TruckID) {
	truck := w.trucks.Get(int(id))
	speed := w.TruckBody(id).Vel.Len()
	if truck.Riders[0] == Nobody || speed < crawl {
		return
	}
	stats := &w.match.Edit(0).Stats
	driven := stats.TruckRemainder + perTick(speed)
	stats.TruckMetres += uint32(driven / fixed.Metre)
	stats.TruckRemainder = driven % fixed.Metre
	stats.MaxRiders = max(stats.MaxRiders, uint32(truck.Aboard()))
}

// recall sends a wreck home after a while, and likewise a truck that was left somewhere.
func (w *World) recall(id TruckID) {
	truck := w.trucks.Get(int(id))
	wanted := truck.Health > 0 && (truck.Aboard() > 0 || w.Core().Truck == id || w.atHome(id))
	switch {
	case wanted:
		if truck.ReturnAt != 0 {
			w.trucks.Edit(int(id)).ReturnAt = 0
		}
	case truck.ReturnAt == 0:
		w.trucks.Edit(int(id)).ReturnAt = w.Tick() + w.Setup.Vehicle(id).Tuning.IdleTime
	case w.Tick() < truck.ReturnAt:
	case w.homeIsBlocked(id) || truck.Health > 0 && w.personNear(w.TruckBody(id).Pos, 10*fixed.Metre):
		w.trucks.Edit(int(id)).ReturnAt = w.Tick() + Second
	default:
		w.sendHome(id)
	}
}

func (w *World) personNear(pos fixed.Vec, reach fixed.Metres) bool {
	for i := range w.Players() {
		if at, _ := w.Place(PlayerID(i)); w.players.Get(i).Status == Walking && at.Within(pos, reach) {
			return true
		}
	}
	return false
}

// homeIsBlocked ignores props: they never walk away, and the truck shoves them aside.
func (w *World) homeIsBlocked(id TruckID) bool {
	home, half := &w.Setup.Trucks[id], halfSize(w.Setup.Vehicle(id).body)
	for _, other := range w.bodiesNear(home.Pos, 2*half.X) {
		body, room := w.Bodies.Get(other), 2*PersonRadius
		if IsVehicle(body) {
			room = halfSize(body.Kind).Y
		}
		if body.Kind > BlockBody && other != w.trucks.Get(int(id)).Body && gapToBox(home.Pos, home.Angle, half, body.Pos) < room {
			return true
		}
	}
	return false
}

// sendHome makes an empty truck as good as new, with a new body, so that nothing takes the jump for a move.
func (w *World) sendHome(id TruckID) {
	truck, home, v := w.trucks.Edit(int(id)), &w.Setup.Trucks[id], w.Setup.Vehicle(id)
	w.Bodies.Remove(truck.Body)
	body, _ := w.Bodies.Add(physics.Body{Pos: home.Pos, Angle: home.Angle, Kind: v.body, Owner: uint32(id)})
	*truck = Truck{Body: body, Riders: [Seats]PlayerID{Nobody, Nobody, Nobody, Nobody}, Health: max(v.Tuning.Health, 1)}
}
