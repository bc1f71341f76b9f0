package rules

import (
	"errors"
	"fmt"

	"hypersomnia/cosmos"
	"hypersomnia/game/internal/sim/arena"
)

// validate runs on every state that comes from outside. It demands all that
// Step and the accessors rely on to index safely, not that the state is fair.
func (w *World) validate() error {
	if w.match.Len() != 1 || w.core.Len() != 1 || w.profiles.Len() != w.players.Len() ||
		w.trucks.Len() != len(w.Setup.Trucks) || w.pickups.Len() != len(w.Setup.Pickups) {
		return errors.New("the state's tables don't fit its map")
	}
	if m := w.Match(); m.Phase > Results || m.Winner > arena.Resistance {
		return errors.New("the match has an unknown phase or winner")
	}
	for i := range w.Players() {
		if !w.validPlayer(PlayerID(i)) {
			return fmt.Errorf("player %d is in an impossible state", i)
		}
	}
	for i := range w.Trucks() {
		if !w.validTruck(TruckID(i)) {
			return fmt.Errorf("truck %d is in an impossible state", i)
		}
	}
	for slot := range max(w.Bodies.Slots(), len(w.Setup.props)) {
		if !w.validBody(slot) {
			return fmt.Errorf("body %d is not its owner's", slot)
		}
	}
	if !w.validCore() {
		return errors.New("the core is in an impossible state")
	}
	return w.validateProjectiles()
}

func (w *World) validPlayer(id PlayerID) bool {
	p, ruleset := w.Player(id), w.Setup.Tuning.Ruleset
	if p.Status > Riding || p.Team > arena.Resistance || (p.Status >= Dead) != (p.Team != arena.NoTeam) ||
		p.Slot > Sidearm || !ruleset.holdable(p.Guns[Primary].Weapon) || !ruleset.holdable(p.Guns[Sidearm].Weapon) {
		return false
	}
	if p.Status == Walking {
		body := w.Bodies.Get(p.Body)
		return body != nil && isPerson(body) && body.Owner == uint32(id)
	}
	seated := int(p.Truck) < w.trucks.Len() && p.Seat < Seats && w.trucks.Get(int(p.Truck)).Riders[p.Seat] == id
	return p.Body == noBody && (p.Status != Riding || seated)
}

func (w *World) validTruck(id TruckID) bool {
	truck := w.trucks.Get(int(id))
	for seat, rider := range truck.Riders {
		p := w.Player(rider)
		if rider != Nobody && (p.Status != Riding || p.Truck != id || int(p.Seat) != seat || truck.Health <= 0) {
			return false
		}
	}
	body := w.Bodies.Get(truck.Body)
	return body != nil && body.Kind == TruckBody && body.Owner == uint32(id)
}

func (w *World) validBody(slot int) bool {
	switch id, body := w.Bodies.At(slot); {
	case slot < len(w.Setup.props):
		return body != nil && body.Kind <= BlockBody
	case body == nil:
		return true
	case isPerson(body):
		return body.Owner < MaxPlayers && w.Player(PlayerID(body.Owner)).Body == id
	case body.Kind == TruckBody:
		return uint64(body.Owner) < uint64(w.trucks.Len()) && w.trucks.Get(int(body.Owner)).Body == id
	default:
		return body.Kind > BlockBody && body.Kind < bodyKindCount
	}
}

func (w *World) validCore() bool {
	core := w.Core()
	return w.noneOr(core.Body, CoreBody) && w.truckOrNone(core.Truck) &&
		(core.Dragger == Nobody || w.Player(core.Dragger).Status == Walking)
}

func (w *World) validateProjectiles() error {
	for slot := range w.Bullets.Slots() {
		_, b := w.Bullets.At(slot)
		if b != nil && (!w.Setup.Tuning.Ruleset.holdable(b.Weapon) || b.Team > arena.Resistance || b.Shooter >= MaxPlayers || !w.truckOrNone(b.Truck)) {
			return fmt.Errorf("bullet %d is in an impossible state", slot)
		}
	}
	for slot := range w.Grenades.Slots() {
		_, g := w.Grenades.At(slot)
		if g != nil && (g.Team > arena.Resistance || g.Thrower >= MaxPlayers || !w.noneOr(g.Body, GrenadeBody)) {
			return fmt.Errorf("grenade %d is in an impossible state", slot)
		}
	}
	return nil
}

func (w *World) truckOrNone(id TruckID) bool { return id == NoTruck || int(id) < w.trucks.Len() }

func (w *World) noneOr(id cosmos.ID, kind uint16) bool {
	body := w.Bodies.Get(id)
	return id == noBody || body != nil && body.Kind == kind
}
