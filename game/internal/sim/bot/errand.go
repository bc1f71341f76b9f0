package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot/nav"
	"hypersomnia/game/internal/sim/rules"
)

// purpose says why a bot is going somewhere.
type purpose uint8

const (
	undecided purpose = iota
	roam
	flank  // a place to one side of the straight way to the core
	hunt   // where an enemy was seen or heard
	fetch  // a pickup
	loot   // a dropped gun
	board  // a truck
	guard  // a post near an objective, or one with a view
	seize  // the core or the bomb, wherever it is
	haul   // the core, to the extraction point
	plant  // the bomb
	defuse // likewise
	escape // from the bomb
)

// planPeriod is the time between thoughts about what to do next. It is a multiple of keyPeriod.
const planPeriod = 4 * keyPeriod

type errand struct {
	purpose purpose
	place   fixed.Vec
	reach   fixed.Metres
	index   int // of the pickup or truck
	expires rules.Tick
	arrived bool
	// After a failure the bot just roams for a while, and leaves pickups and trucks alone.
	sulksUntil rules.Tick
}

// urgent errands go on through a fight.
func (e *errand) urgent() bool { return e.purpose == haul || e.purpose == escape }

// set changes the errand, but not the deadline of one that has only moved.
func (b *Bot) set(p purpose, place fixed.Vec, reach fixed.Metres, index int) {
	e := &b.errand
	if e.purpose != p || e.index != index || p == roam || p == guard {
		e.expires = b.now + 8*rules.Second + rules.Tick(distance(b.pos, place)/metre)*rules.Second/2
		b.route.valid = false
	}
	e.purpose, e.place, e.reach, e.index = p, place, reach, index
}

func (b *Bot) plan() {
	e := &b.errand
	overdue := b.now > e.expires && (e.purpose == fetch || e.purpose == loot || e.purpose == board)
	if overdue || e.purpose != undecided && !e.arrived && b.hopeless() {
		if e.purpose != flank {
			e.sulksUntil = b.now + 6*rules.Second
		}
		e.purpose, b.flanks = undecided, false
	}
	if b.now%planPeriod == 0 || e.purpose == undecided {
		b.chooseErrand()
	}
	if e.purpose == board {
		e.place = b.w.TruckBody(rules.TruckID(e.index)).Pos
	}
	from := b.pos
	if b.status == rules.Riding {
		from = b.w.TruckBody(b.me.Truck).Pos
	}
	e.arrived = from.Within(e.place, e.reach) && b.w.Setup.Scene.Clear(from, e.place, anyWalls)
	if b.status == rules.Walking && b.wantsUse() {
		b.tap(rules.Use)
	}
}

func (b *Bot) chooseErrand() {
	raid, walking := b.w.Setup.Mode == rules.Raid, b.status == rules.Walking
	switch {
	case b.now < b.errand.sulksUntil:
		b.wander()
	case raid && b.bearCore():
	case b.w.Shopping() && b.w.Match().Phase == rules.Playing:
		b.playBomb()
	case walking && (b.chooseTruck() || b.chooseDrop() || b.choosePickup()):
	case raid && b.me.Team == arena.Resistance:
		b.attack()
	case raid:
		b.defend()
	case walking && b.gun().Scope > fixed.One:
		b.snipe()
	case !b.chase(45 * metre):
		b.wander()
	}
}

// wantsUse reports whether the Use button would now do what the errand is for.
func (b *Bot) wantsUse() bool {
	e := &b.errand
	if e.purpose != haul && b.w.Core().Dragger == b.id {
		return true
	}
	if !b.pos.Within(e.place, 6*metre) {
		return false
	}
	switch action, index := b.w.UseOf(b.id); action {
	case rules.TakeGun:
		return e.purpose == fetch && e.index == index
	case rules.TakeDrop:
		return e.purpose == loot && e.index == index
	case rules.Board:
		return e.purpose == board
	case rules.DragCore:
		return e.purpose == seize && b.w.Core().Winched == 0
	default:
		return false
	}
}

// chase makes for the last news of an enemy, if there is any within reach.
func (b *Bot) chase(reach fixed.Metres) bool {
	c := b.suspect()
	if c == nil || !c.pos.Within(b.pos, reach) {
		return false
	}
	at, near := c.pos, 3*metre
	if b.status == rules.Riding {
		near = 9 * metre
	}
	switch e := &b.errand; {
	case b.atlas.grid.Room(at) == nav.Blocked || e.purpose == hunt && e.place.Within(at, 6*metre) && !e.arrived:
		return e.purpose == hunt && !e.arrived
	case b.pos.Within(at, near) && !c.visible:
		c.at = 0
		return false
	case b.status == rules.Riding && b.atlas.grid.Room(at) < nav.Road:
		return false
	}
	b.set(hunt, at, near, 0)
	return true
}

// wander goes to the front.
func (b *Bot) wander() {
	e := &b.errand
	if (e.purpose == roam || e.purpose == hunt) && !e.arrived && b.now < e.expires {
		return
	}
	centre, spread := b.front()
	if b.now < e.sulksUntil {
		centre, spread = b.pos, 16*metre
	}
	b.set(roam, b.placeNear(centre, 0, spread), 4*metre, 0)
}

// front returns a place where enemies are likely: on the ground between the bases, or where a team-mate is shooting.
func (b *Bot) front() (centre fixed.Vec, spread fixed.Metres) {
	if mate := rules.PlayerID(b.dice.Between(0, int32(len(b.w.Players())-1))); mate != b.id && b.friend(mate) && b.w.Player(mate).Recoil > 0 {
		centre, _ = b.w.Place(mate)
		return centre, 10 * metre
	}
	home, away := b.atlas.bases[b.me.Team], b.atlas.bases[b.me.Team.Opponent()]
	return home.Add(away.Sub(home).MulDiv(int64(b.dice.Between(35, 80)), 100)), min(max(distance(home, away)/3, 20*metre), 45*metre)
}

// friend reports whether a player is on the bot's side, or is the bot.
func (b *Bot) friend(id rules.PlayerID) bool {
	return b.w.Player(id).Team == b.me.Team && !b.w.Hostile(b.id, id)
}

// snipe looks for high ground with a view of the fighting, and waits there a while.
func (b *Bot) snipe() {
	if b.keepsPost(b.errand.place, 0, 90) {
		return
	}
	watched, _ := b.front()
	if c := b.suspect(); c != nil {
		watched = c.pos
	}
	b.takePost(b.vantage(watched, 6*metre, 22*metre, watched))
}

// placeNear picks a random place with room for the bot, or its truck.
func (b *Bot) placeNear(centre fixed.Vec, near, far fixed.Metres) fixed.Vec {
	room := nav.Ample
	if b.status == rules.Riding {
		room = nav.Road
	}
	for range 24 {
		if at := b.dice.around(centre, near, far); b.atlas.grid.Room(at) >= room && b.atlas.grid.Easy(at) && !at.Within(b.pos, 5*metre) {
			return at
		}
	}
	return centre
}

// choosePickup goes for the thing in sight that is most worth its distance, if any is.
func (b *Bot) choosePickup() bool {
	best, most := -1, fixed.Metres(0)
	for i := range b.w.Setup.Pickups {
		o, kept := &b.w.Setup.Pickups[i], b.errand.purpose == fetch && b.errand.index == i
		if !rules.OnScreen(b.pos, o.Pos) && !kept || !b.w.PickupReady(i) {
			continue
		}
		worth := b.worth(o.Kind)
		if kept {
			worth *= 2
		}
		if worth -= distance(b.pos, o.Pos); worth > most && (kept || b.sees(o.Pos)) {
			best, most = i, worth
		}
	}
	if best >= 0 {
		b.set(fetch, b.w.Setup.Pickups[best].Pos, metre/2, best)
	}
	return best >= 0
}

// worth returns how far the bot would walk for a kind of pickup.
func (b *Bot) worth(kind arena.Kind) fixed.Metres {
	t, me := &b.w.Setup.Tuning, b.me
	items := b.w.Inventory(b.id)
	held := &items[rules.Primary]
	switch gun := rules.GunOf(kind); {
	case kind == arena.Health:
		return fixed.Metres(t.Person.Health-int32(me.Health)) * metre / 3
	case kind == arena.Armour:
		return fixed.Metres(t.Person.Armour-int32(me.Armour)) * metre / 7
	case kind == arena.Grenades:
		return fixed.Metres(t.Grenade.Most-int32(items[b.w.LoadoutOf(b.id).Grenade.Slot()].Loaded)) * 4 * metre
	case held.Weapon == rules.NoWeapon || int32(held.Spare) < t.Guns[held.Weapon].Spare/8+1 && t.Guns[held.Weapon].Spare > 0:
		return 22 * metre
	case !b.w.Has(rules.Arsenal) && gun != held.Weapon && gun == rules.Rifle+rules.Weapon(b.id/2%3): // its favourite
		return 18 * metre
	default:
		return 0
	}
}
