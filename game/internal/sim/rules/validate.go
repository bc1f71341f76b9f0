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
	if err := w.validateProjectiles(); err != nil {
		return err
	}
	if err := w.validateOpenings(); err != nil {
		return err
	}
	return w.validateAdditions()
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
	seated := int(p.Truck) < w.trucks.Len() && p.Seat < w.Setup.Vehicle(p.Truck).Seats && w.trucks.Get(int(p.Truck)).Riders[p.Seat] == id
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
	return body != nil && body.Kind == w.Setup.Vehicle(id).body && body.Owner == uint32(id)
}

func (w *World) validBody(slot int) bool {
	switch id, body := w.Bodies.At(slot); {
	case slot < len(w.Setup.props):
		return body != nil && body.Kind <= BlockBody
	case body == nil:
		return true
	case isPerson(body):
		return body.Owner < MaxPlayers && w.Player(PlayerID(body.Owner)).Body == id
	case IsVehicle(body):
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

// validateAdditions checks the stores of ruleset 2, which are empty in ruleset 1.
func (w *World) validateAdditions() error {
	if !w.Has(Matches) {
		if w.kits.Len()+w.contest.Len()+w.bomb.Len()+w.weaponKills.Len()+w.Drops.Len()+w.smokes.Len() > 0 {
			return errors.New("the state has stores of a later ruleset")
		}
		return nil
	}
	if w.kits.Len() != w.players.Len() || w.contest.Len() != 1 || w.bomb.Len() != 1 || w.weaponKills.Len() != MaxWeapons {
		return errors.New("the state's tables don't fit its ruleset")
	}
	for i := range w.Players() {
		if !w.validKit(PlayerID(i)) {
			return fmt.Errorf("the kit of player %d is in an impossible state", i)
		}
	}
	for slot := range w.Drops.Slots() {
		if _, d := w.Drops.At(slot); d != nil && (!w.Setup.Tuning.Ruleset.carriable(d.Gun.Weapon) || !d.Gun.Weapon.IsGun()) {
			return fmt.Errorf("drop %d is no gun", slot)
		}
	}
	slotOrNobody := func(id PlayerID) bool { return id < MaxPlayers || id == Nobody }
	if c := w.Contest(); c.Ending >= endingCount || c.Winner > arena.Resistance || !slotOrNobody(c.Champion) || !slotOrNobody(c.Best) {
		return errors.New("the contest has an unknown ending or winner")
	}
	if !w.validBomb() {
		return errors.New("the bomb is in an impossible state")
	}
	return nil
}

func (w *World) validKit(id PlayerID) bool {
	p, kit, ruleset := w.Player(id), w.Kit(id), w.Setup.Tuning.Ruleset
	taken := 1 << w.HandSlot(id)
	for _, item := range kit.pack.Items() {
		if !ruleset.carriable(item.Weapon) || taken&(1<<item.Weapon.Slot()) != 0 {
			return false
		}
		taken |= 1 << item.Weapon.Slot()
	}
	for _, chosen := range [...]Weapon{kit.Loadout.Primary, kit.Loadout.Sidearm, kit.Loadout.Grenade} {
		if !ruleset.holdable(chosen) {
			return false
		}
	}
	return p.Slot == 0 && int(kit.Level) <= len(ladder) && kit.order < OrderCount && (p.Gun().Weapon != Turret || p.Status == Riding)
}

func (w *World) validBomb() bool {
	b := w.Bomb()
	carried := b.State == Carried && w.Player(b.Carrier).Alive() || b.State != Carried && b.Carrier == Nobody
	return carried && b.State <= Exploded && (b.Worker == Nobody || int(b.Worker) < w.players.Len()) &&
		(b.State == NoBomb && b.Site == 0 || int(b.Site) < len(w.Setup.Sites))
}

func (w *World) truckOrNone(id TruckID) bool { return id == NoTruck || int(id) < w.trucks.Len() }

func (w *World) noneOr(id cosmos.ID, kind uint16) bool {
	body := w.Bodies.Get(id)
	return id == noBody || body != nil && body.Kind == kind
}
