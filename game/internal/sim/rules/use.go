package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// Action is what the Use button would do.
type Action uint8

// The actions, the most urgent first. Of the core and a truck, the nearer wins.
const (
	NoAction Action = iota
	GetOut
	LetGo // of the core
	TakeGun
	DragCore
	Board
)

// How near a player must be.
const (
	// PickupReach is measured from a pickup's centre.
	PickupReach = fixed.Metre * 6 / 5
	// BoardReach is measured from a truck's side.
	BoardReach = 2 * fixed.Metre
	// DragReach is measured from the core's centre.
	DragReach = 2 * fixed.Metre
)

// UseOf returns what the Use button would do for a player, and to what: an
// index into Setup.Pickups for TakeGun, or a TruckID for Board.
func (w *World) UseOf(id PlayerID) (Action, int) {
	p := w.Player(id)
	switch {
	case p.Status == Riding:
		return GetOut, 0
	case p.Status != Walking:
		return NoAction, 0
	case w.Core().Dragger == id:
		return LetGo, 0
	}
	pos, _ := w.Place(id)
	for i := range w.Setup.Pickups {
		if gun := GunOf(w.Setup.Pickups[i].Kind); gun != NoWeapon && gun != p.Guns[Primary].Weapon && w.reachesPickup(pos, i) {
			return TakeGun, i
		}
	}
	truck, core := w.truckToBoard(pos, p.Team), w.Bodies.Get(w.Core().Body)
	drag := core != nil && p.Team == arena.Resistance && w.Core().Dragger == Nobody &&
		pos.Within(core.Pos, DragReach) && w.unobstructed(pos, core.Pos)
	switch {
	case truck != NoTruck && (!drag || gapTo(w.TruckBody(truck), pos) < gapTo(core, pos)):
		return Board, int(truck)
	case drag:
		return DragCore, 0
	}
	return NoAction, 0
}

func (w *World) unobstructed(from, to fixed.Vec) bool {
	return w.Setup.Scene.Clear(from, to, arena.LayerTall|arena.LayerLow)
}

func (w *World) useThings() {
	for i := range w.Players() {
		id, p := PlayerID(i), w.players.Get(i)
		// Nobody crosses a pickup in four ticks, so each tick looks at a quarter of the players.
		if p.Status == Walking && (w.Tick()+Tick(i))%4 == 0 {
			w.collect(id)
		}
		if p.Status == Riding && w.pressed[i]&Dash != 0 && w.trucks.Get(int(p.Truck)).Riders[0] == Nobody {
			w.sit(id, p.Truck)
		}
		if w.pressed[i]&Use != 0 {
			w.use(id)
		}
	}
}

func (w *World) use(id PlayerID) {
	switch action, target := w.UseOf(id); action {
	case GetOut:
		w.getOut(id)
	case LetGo:
		w.core.Edit(0).Dragger = Nobody
	case TakeGun:
		p := w.players.Edit(int(id))
		p.Guns[Primary] = w.Setup.Tuning.newGun(GunOf(w.Setup.Pickups[target].Kind))
		w.draw(p, Primary)
		w.consume(id, target)
	case DragCore:
		w.core.Edit(0).Dragger = id
		w.emitFor(id, Event{Kind: CoreTaken})
	case Board:
		w.sit(id, TruckID(target))
	case NoAction:
	}
}
