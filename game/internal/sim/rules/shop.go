package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// shopReach is how near one of their team's spawns a player must be to buy.
const shopReach = 12 * fixed.Metre

// Shopping reports whether weapons are bought at present. If not, Get changes the loadout.
func (w *World) Shopping() bool { return w.Setup.info.OneLife && w.Match().Phase != WarmUp }

// MayShop reports whether a player can buy now: early in a round, on foot, and near a spawn of theirs.
func (w *World) MayShop(id PlayerID) bool {
	p := w.Player(id)
	if !w.Shopping() || w.Match().Phase != Playing || p.Status != Walking || w.Tick() >= w.Contest().LiveAt+w.Setup.Tuning.Bomb.BuyTime {
		return false
	}
	pos, _ := w.Place(id)
	for i := range w.Setup.Spawns {
		if spawn := &w.Setup.Spawns[i]; spawn.Team != p.Team.Opponent() && pos.Within(spawn.Pos, shopReach) {
			return true
		}
	}
	return false
}

// Price returns what an order costs, or 0 if it buys nothing.
func (w *World) Price(o Order) int32 {
	switch t := &w.Setup.Tuning; {
	case o == BuyArmour:
		return t.Money.Armour
	case o == BuyDefuser:
		return t.Money.Defuser
	case t.Ruleset.carriable(o.Weapon()):
		return t.Guns[o.Weapon()].Price
	}
	return 0
}

// MayBuy reports whether an order would buy something: the player may shop, can pay, and doesn't have it yet.
func (w *World) MayBuy(id PlayerID, o Order) bool {
	p, kit, t, price := w.Player(id), w.Kit(id), &w.Setup.Tuning, w.Price(o)
	switch weapon := o.Weapon(); {
	case price == 0 || price > kit.Money || !w.MayShop(id):
		return false
	case o == BuyArmour:
		return int32(p.Armour) < t.Person.Armour
	case o == BuyDefuser:
		return kit.Defuser == 0 && p.Team == arena.Metropolis
	case weapon.IsGrenade():
		return int32(w.Inventory(id)[weapon.Slot()].Loaded) < t.Grenade.Most
	default:
		return w.Inventory(id)[weapon.Slot()].Weapon != weapon
	}
}

func (w *World) buy(id PlayerID, o Order) {
	if !w.MayBuy(id, o) {
		return
	}
	kit, t := w.kits.Edit(int(id)), &w.Setup.Tuning
	kit.Money -= w.Price(o)
	switch weapon := o.Weapon(); {
	case o == BuyArmour:
		w.players.Edit(int(id)).Armour = int16(t.Person.Armour)
	case o == BuyDefuser:
		kit.Defuser = 1
	case weapon.IsGrenade():
		w.addGrenades(id, weapon, 1)
	default:
		w.exchange(id, t.newGun(weapon))
	}
	w.emitFor(id, Event{Kind: Bought, Weapon: o.Weapon(), Amount: int32(o), Serial: uint32(kit.Money)})
}

func (w *World) pay(id PlayerID, amount int32) {
	kit := w.kits.Edit(int(id))
	kit.Money = min(max(kit.Money+amount, 0), w.Setup.Tuning.Money.Most)
}

// equip leaves survivors what they had, with full ammunition, and gives the others a pistol.
func (bombMode) equip(w *World, id PlayerID) {
	if !w.Shopping() {
		w.equipLoadout(id)
		return
	}
	items, t := w.Inventory(id), &w.Setup.Tuning
	if items[Sidearm].Weapon == NoWeapon {
		items[Sidearm].Weapon = Pistol
	}
	items[Primary], items[Sidearm] = t.newGun(items[Primary].Weapon), t.newGun(items[Sidearm].Weapon)
	w.rearm(id, items[:]...)
	p, kit := w.players.Edit(int(id)), w.kits.Edit(int(id))
	p.Armour, p.ProtectedTo, kit.keptArmour = kit.keptArmour, w.Contest().LiveAt, 0
}

func (b bombMode) scoreKill(w *World, victim PlayerID, blow Event) {
	b.teamFight.scoreKill(w, victim, blow)
	if w.counts(victim, blow) {
		w.pay(blow.Player, w.Setup.Tuning.Money.Kill)
	}
}

// settle pays both teams. The losers get more for each loss in a row, so that they can come back.
func (bombMode) settle(w *World, winner arena.Team) {
	const longestStreak = 4
	losses, t := &w.contest.Edit(0).losses, &w.Setup.Tuning.Money
	consolation := t.Loss + t.Streak*int32(min(losses[winner.Opponent()], longestStreak))
	losses[winner], losses[winner.Opponent()] = 0, min(losses[winner.Opponent()], longestStreak)+1
	for i := range w.Players() {
		if team := w.players.Get(i).Team; team == winner {
			w.pay(PlayerID(i), t.Win)
		} else if team != arena.NoTeam {
			w.pay(PlayerID(i), consolation)
		}
	}
}
