package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
)

func (w *World) walk() {
	for i := range w.Players() {
		p := w.players.Get(i)
		if p.Status == Walking {
			w.walkPlayer(PlayerID(i))
			w.tread(PlayerID(i))
		}
		if t := &w.Setup.Tuning.Person; p.Alive() && w.Tick() >= p.RestedAt && int32(p.Stamina) < t.Stamina {
			w.players.Edit(i).Stamina = int16(min(int32(p.Stamina)+t.StaminaGain, t.Stamina))
		}
	}
}

// rooted reports whether a player can neither move nor attack.
func (w *World) rooted(id PlayerID) bool { return w.Bomb().Worker == id || w.Frozen() }

// Pace returns the share of their speed that a player has, for what they hold and do. The ground takes its own share.
func (w *World) Pace(id PlayerID) fixed.Ratio {
	p, t := w.Player(id), &w.Setup.Tuning
	switch pace := t.Guns[p.Gun().Weapon].Pace; {
	case w.rooted(id):
		return 0
	case p.Input.Buttons&Steady != 0:
		return pace.Mul(t.Person.SteadyPace)
	default:
		return pace
	}
}

// Sprinting reports whether the buttons ask for a sprint. It also takes stamina.
func (b Buttons) Sprinting() bool { return b&(Sprint|Fire|Steady) == Sprint }

// StepEarshot returns how far away a player's steps can be heard now, or 0 if they make none.
func (w *World) StepEarshot(id PlayerID) fixed.Metres {
	const creep = fixed.Metre * 3 / 2
	p := w.Player(id)
	if _, vel := w.Place(id); !w.Has(Footsteps) || p.Status != Walking || p.Input.Move == 0 || p.Input.Buttons&Steady != 0 || vel.Within(fixed.Vec{}, creep) {
		return 0
	}
	return Footstep.Earshot()
}

// tread times steps by the clock, so that they need no state and no rollback moves them.
func (w *World) tread(id PlayerID) {
	const walking, sprinting Tick = 20, 15
	p, clock := w.Player(id), w.Tick()+7*Tick(id)
	due := clock%walking == 0
	if p.Input.Buttons.Sprinting() {
		due = clock%sprinting == 0
	}
	if due && w.StepEarshot(id) > 0 {
		pos, _ := w.Place(id)
		w.emit(Event{Kind: Footstep, Player: id, Team: p.Team, Pos: pos, Serial: uint32(clock), Amount: int32(w.Setup.Map.Terrain.Sample(pos).Ground)})
	}
}

func (w *World) walkPlayer(id PlayerID) {
	p, t := w.Player(id), &w.Setup.Tuning
	if w.Tick() < p.DashEnds {
		return
	}
	body := w.Bodies.Get(p.Body)
	x, y := p.Input.Move.Axes()
	stick := fixed.Vec{X: fixed.Metres(x) * fixed.Metre, Y: fixed.Metres(y) * fixed.Metre}.MulDiv(1, FullTilt).Limit(fixed.Metre)
	under := w.Setup.Map.Terrain.Sample(body.Pos)
	ground := t.groundAt(under)
	free := w.Core().Dragger != id

	if w.pressed[id]&Dash != 0 && free && !w.rooted(id) && int32(p.Stamina) >= t.Person.DashCost {
		w.dash(id, stick, ground.Pace)
		return
	}
	speed := t.Person.Walk
	switch {
	case !free:
		speed = speed.Scale(t.Raid.DragPace)
	case stick != fixed.Vec{} && w.sprints(p) && !w.rooted(id):
		speed = t.Person.Sprint
		w.tire(id, t.Person.SprintCost)
	}
	pace := ground.Pace.Mul(w.Pace(id)).Mul(t.slopePace(under, stick))
	want := stick.MulDiv(int64(speed.Scale(pace)), int64(fixed.Metre))
	// Feet lose half as much grip as tyres do, or mud would feel like ice.
	push := perTick(t.Person.Acceleration.Scale((fixed.One + ground.Grip) / 2))
	// Editing a body wakes it, so one that stands still is left alone.
	if change := want.Sub(body.Vel).Limit(push); change != (fixed.Vec{}) {
		w.Bodies.Edit(p.Body).Vel = body.Vel.Add(change)
	}
}

// sprints asks for a fifth of the stamina to start, so that a tired player walks and doesn't stutter.
func (w *World) sprints(p *Player) bool {
	t := &w.Setup.Tuning.Person
	need := max(t.Stamina/5, t.SprintCost)
	if p.RestedAt == w.Tick()-1+t.RestTime {
		need = t.SprintCost
	}
	return p.Input.Buttons.Sprinting() && int32(p.Stamina) >= need
}

func (w *World) tire(id PlayerID, cost int32) {
	p := w.players.Edit(int(id))
	p.Stamina -= int16(cost)
	p.RestedAt = w.Tick() + w.Setup.Tuning.Person.RestTime
}

// dash goes where the stick points, or else where the player aims.
func (w *World) dash(id PlayerID, stick fixed.Vec, pace fixed.Ratio) {
	p, t := w.players.Edit(int(id)), &w.Setup.Tuning.Person
	direction := p.Input.Aim.Angle()
	if stick != (fixed.Vec{}) {
		direction = stick.Angle()
	}
	w.tire(id, t.DashCost)
	p.DashEnds = w.Tick() + t.DashTime
	w.Bodies.Edit(p.Body).Vel = fixed.Polar(direction, t.Dash.Scale(pace))
	w.emitFor(id, Event{Kind: Dashed, Angle: direction})
}

// slopePace slows a walker who goes uphill. Going down is no faster than the flat.
func (t *Tuning) slopePace(under terrain.Sample, stick fixed.Vec) fixed.Ratio {
	climb := slopeOf(under).Dot(stick) / int64(fixed.Metre)
	return fixed.One - t.Person.SlopeDrag.Mul(fixed.Fraction(max(climb, 0), int64(fixed.Metre)))
}

// perTick turns a rate a second into the amount of one tick.
func perTick(rate fixed.Metres) fixed.Metres {
	return fixed.Metres(fixed.DivRound(int64(rate), int64(Second)))
}
