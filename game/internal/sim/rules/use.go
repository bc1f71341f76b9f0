package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// Action is what the Use button would do.
type Action uint8

// The actions.
const (
	NoAction Action = iota
	GetOut
	LetGo // of the core
	TakeGun
	DragCore
	Board
	TakeDrop
	Plant  // the bomb, while Use is held
	Defuse // likewise
	BreakGlass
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
// index into Setup.Pickups for TakeGun, a slot of Drops for TakeDrop, a TruckID for Board,
// or an index into Setup.Openings for BreakGlass.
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
	if action := w.bombAction(id, pos); action != NoAction {
		return action, 0
	}
	for i := range w.Setup.Pickups {
		if gun := GunOf(w.Setup.Pickups[i].Kind); gun != NoWeapon && w.reachesPickup(pos, i) && gun != w.Inventory(id)[Primary].Weapon {
			return TakeGun, i
		}
	}
	truck, core := w.truckToBoard(pos, p.Team), w.Bodies.Get(w.Core().Body)
	drag := core != nil && p.Team == arena.Resistance && w.Core().Dragger == Nobody &&
		pos.Within(core.Pos, DragReach) && w.unobstructed(pos, core.Pos)
	switch {
	case truck != NoTruck && !w.Frozen() && (!drag || gapTo(w.TruckBody(truck), pos) < gapTo(core, pos)):
		return Board, int(truck)
	case drag:
		return DragCore, 0
	}
	if slot := w.dropToTake(id, pos); slot >= 0 {
		return TakeDrop, slot
	}
	if pane := w.paneToBreak(pos); pane >= 0 && !w.Frozen() {
		return BreakGlass, pane
	}
	return NoAction, 0
}

func (w *World) unobstructed(from, to fixed.Vec) bool {
	return w.Bodies.Clear(from, to, arena.LayerTall|arena.LayerLow)
}

func (w *World) useThings() {
	if w.Tick()%(Second/4) == 0 {
		w.expireDrops()
	}
	for i := range w.Players() {
		id, p := PlayerID(i), w.players.Get(i)
		// Nobody crosses a pickup in four ticks, so each tick looks at a quarter of the players.
		if p.Status == Walking && (w.Tick()+Tick(i))%4 == 0 {
			w.collect(id)
		}
		if p.Status == Riding && w.pressed[i]&Dash != 0 {
			w.changeSeat(id)
		}
		if w.ordered[i] != NoOrder {
			w.obey(id, w.ordered[i])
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
		if gun := w.Setup.Tuning.newGun(GunOf(w.Setup.Pickups[target].Kind)); w.Has(Arsenal) {
			w.exchange(id, gun)
		} else {
			p := w.players.Edit(int(id))
			p.Guns[Primary], p.Slot = gun, Primary
			w.raise(id)
		}
		w.consume(id, target)
	case TakeDrop:
		w.takeDrop(id, target)
	case DragCore:
		w.core.Edit(0).Dragger = id
		w.emitFor(id, Event{Kind: CoreTaken})
	case BreakGlass:
		w.shatter(id, uint16(target))
	case Board:
		w.sit(id, TruckID(target))
	case NoAction, Plant, Defuse:
	}
}
