package rules

import (
	"errors"
	"fmt"

	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/physics"
)

const (
	// LayerGlass is on whole panes, beside arena.LayerLow. Bullets meet it, and sight doesn't.
	LayerGlass physics.Layers = 1 << 7

	// DoorReach is how near a door somebody must come for it to open, and SmashReach how near a pane to break it by hand.
	DoorReach, SmashReach = fixed.Metre * 3 / 2, fixed.Metre
	// A door slides for doorSlide, and shuts doorWait after the last person has left it.
	doorSlide, doorWait = Second / 6, 3 * Second / 2
	// smashSpeed is the least at which a vehicle or a grenade goes through glass.
	smashSpeed = 3 * fixed.Metre
	// never is the opening.Until of a broken pane.
	never = ^Tick(0)
)

// opening is the state of a door or a pane of glass. At zero it is shut, or whole. From
// Since to Until it stops nothing, so a door is solid only once it has slid all the way.
type opening struct {
	Since, Until Tick
	// Count numbers its events.
	Count uint32
}

// gates is a world's openings as physics asks for them: the gate of Setup.Openings[i] is i+1.
type gates struct{ *cosmos.Table[opening] }

func (g gates) GateOpen(gate uint16) bool { return g.Get(int(gate)-1).Until != 0 }

// walls returns the map's walls, with a gate for each opening.
func (s *Setup) walls() []physics.Wall {
	walls := s.Map.Walls()
	for i, o := range s.Openings {
		gate := physics.Wall{Shape: physics.Polygon(o.Corners()...), Pos: o.Pos, Angle: o.Angle, Layer: arena.LayerTall, Gate: uint16(i + 1)}
		if o.Kind == arena.Glass {
			gate.Layer = arena.LayerLow | LayerGlass
		}
		walls = append(walls, gate)
	}
	return walls
}

// Openness returns how far the door Setup.Openings[i] has slid open. For a pane it is 0 while it is whole, and One once it is broken.
func (w *World) Openness(i int) fixed.Ratio {
	o, now := w.openings.Get(i), w.Tick()
	switch {
	case o.Until == never:
		return fixed.One
	case o.Until <= now:
		return 0
	}
	return fixed.Fraction(int64(min(now-min(o.Since, now)+1, o.Until-now, doorSlide)), int64(doorSlide))
}

// openingsNear returns the openings of a kind that a circle touches. The next call overwrites the list.
func (w *World) openingsNear(kind arena.Kind, pos fixed.Vec, radius fixed.Metres) []uint16 {
	if len(w.Setup.Openings) == 0 {
		return nil
	}
	w.gates = w.Setup.Scene.GatesNear(w.gates[:0], pos, radius)
	found := w.gates[:0]
	for _, gate := range w.gates {
		if w.Setup.Openings[gate-1].Kind == kind {
			found = append(found, gate-1)
		}
	}
	return found
}

// faces reports whether no wall stands between a place and an opening. So one who hugs the wall beside a door doesn't open it.
func (s *Setup) faces(pos fixed.Vec, i uint16) bool {
	o := &s.Openings[i]
	half := max(o.Size.X/2-PersonRadius, 0)
	along := min(max(pos.Sub(o.Pos).Rotate(-o.Angle).X, -half), half)
	return s.Scene.Clear(pos, o.Pos.Add(fixed.Polar(o.Angle, along)), arena.LayerTall)
}

// moveOpenings comes just before the bodies move, so that what is about to arrive finds the way open.
func (w *World) moveOpenings() {
	if len(w.Setup.Openings) == 0 {
		return
	}
	// Nobody on foot crosses DoorReach in four ticks, so each tick looks at a quarter of them.
	const period = 4
	for i := range w.Players() {
		id, p := PlayerID(i), w.players.Get(i)
		dashing := w.Tick() < p.DashEnds
		if p.Status != Walking || !dashing && (w.Tick()+Tick(i))%period != 0 {
			continue
		}
		body := w.Bodies.Get(p.Body)
		if w.openDoors(id, body.Pos, DoorReach); dashing {
			w.smash(id, nextPlace(body), PersonRadius)
		}
	}
	for i := range w.Trucks() {
		body, v, driver := w.TruckBody(TruckID(i)), w.Setup.Vehicle(TruckID(i)), w.trucks.Get(i).Riders[0]
		if body.Vel == (fixed.Vec{}) {
			continue
		}
		nose := nextPlace(body).Add(body.Vel.WithLen(v.HalfLength - v.HalfWidth))
		if driver != Nobody {
			w.openDoors(driver, nose, v.HalfWidth+DoorReach)
		}
		if !body.Vel.Within(fixed.Vec{}, smashSpeed) {
			w.smash(driver, nose, v.HalfWidth*10/7) // as far as its corners
		}
	}
	for slot := range w.Grenades.Slots() {
		if _, g := w.Grenades.At(slot); g != nil {
			if body := w.Bodies.Get(g.Body); body != nil && !body.Vel.Within(fixed.Vec{}, smashSpeed) {
				w.smash(g.Thrower, body.Pos.Add(body.Vel.MulDiv(1, int64(Second))), fixed.Metre/3)
			}
		}
	}
	if w.Tick()%period == 0 {
		w.shutDoors()
	}
}

// nextPlace returns where a body will be in two ticks. The solver would begin to stop it in one.
func nextPlace(body *physics.Body) fixed.Vec { return body.Pos.Add(body.Vel.MulDiv(2, int64(Second))) }

func (w *World) openDoors(by PlayerID, pos fixed.Vec, reach fixed.Metres) {
	for _, i := range w.openingsNear(arena.Door, pos, reach) {
		if !w.Setup.faces(pos, i) {
			continue
		}
		if w.openings.Get(int(i)).Until == 0 {
			w.announce(DoorOpened, by, i)
		}
		w.holdOpen(int(i))
	}
}

// holdOpen turns a door back from wherever it has slid to.
func (w *World) holdOpen(i int) {
	o, now := w.openings.Edit(i), w.Tick()
	if left := max(o.Until, now) - now; left < doorSlide {
		o.Since = now - min(left, now)
	}
	o.Until = now + doorWait
}

func (w *World) shutDoors() {
	for i, o := range w.openings.All() {
		switch {
		case o.Until == 0 || o.Until > w.Tick()+doorSlide:
		case w.inDoorway(&w.Setup.Openings[i]):
			w.holdOpen(i)
		case o.Until <= w.Tick():
			w.openings.Edit(i).Since, w.openings.Edit(i).Until = 0, 0
			w.announce(DoorShut, Nobody, uint16(i))
		}
	}
}

// inDoorway reports whether a door would shut on some body. So a crate wedges it open.
func (w *World) inDoorway(door *arena.Object) bool {
	for _, id := range w.bodiesNear(door.Pos, door.Size.X/2+door.Size.Y) {
		body, radius := w.Bodies.Get(id), arena.Block.DefaultSize().X/2
		switch {
		case IsVehicle(body):
			radius = halfSize(body.Kind).Len()
		case isPerson(body):
			radius = PersonRadius
		}
		if gapToBox(door.Pos, door.Angle, door.Size.MulDiv(1, 2), body.Pos) < radius {
			return true
		}
	}
	return false
}

// paneToBreak returns the index of a whole pane that a person could break by hand, or -1.
func (w *World) paneToBreak(pos fixed.Vec) int {
	for _, i := range w.openingsNear(arena.Glass, pos, SmashReach) {
		if w.openings.Get(int(i)).Until == 0 && w.Setup.faces(pos, i) {
			return int(i)
		}
	}
	return -1
}

// smash breaks the panes that a circle touches, but for those behind walls.
func (w *World) smash(by PlayerID, pos fixed.Vec, radius fixed.Metres) {
	for _, i := range w.openingsNear(arena.Glass, pos, radius) {
		if w.Setup.faces(pos, i) {
			w.shatter(by, i)
		}
	}
}

func (w *World) shatter(by PlayerID, i uint16) {
	if w.openings.Get(int(i)).Until == 0 {
		w.openings.Edit(int(i)).Until = never
		w.announce(Shattered, by, i)
	}
}

// breaksThrough breaks a pane that a bullet has met, and reports whether it had met one.
func (w *World) breaksThrough(b *Bullet, hit physics.Hit) bool {
	if hit.Gate == 0 || w.Setup.Openings[hit.Gate-1].Kind != arena.Glass {
		return false
	}
	w.shatter(b.Shooter, hit.Gate-1)
	return true
}

func (w *World) announce(kind EventKind, by PlayerID, i uint16) {
	o, state := &w.Setup.Openings[i], w.openings.Edit(int(i))
	state.Count++
	w.emit(Event{Kind: kind, Player: by, Team: w.Player(by).Team, Pos: o.Pos, Angle: o.Angle, Amount: int32(i), Serial: state.Count<<16 | uint32(i)})
}

// resetOpenings shuts the doors and mends the glass for a new round.
func (w *World) resetOpenings() {
	for i, o := range w.openings.All() {
		if o.Until != 0 {
			*w.openings.Edit(i) = opening{Count: o.Count}
		}
	}
}

func (w *World) validateOpenings() error {
	if w.openings.Len() != len(w.Setup.Openings) {
		return errors.New("the state's doors and panes don't fit its map")
	}
	for i, o := range w.openings.All() {
		if broken := o.Until == never; o.Since > o.Until || o.Until != 0 && broken != (w.Setup.Openings[i].Kind == arena.Glass) {
			return fmt.Errorf("opening %d is in an impossible state", i)
		}
	}
	return nil
}
