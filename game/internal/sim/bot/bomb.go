package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// Every player's map marks the sites and their own team. Attackers know where their bomb is, and everybody once it is planted.

// playBomb chooses the errand in a round of the bomb mode.
func (b *Bot) playBomb() {
	switch bomb := b.w.Bomb(); {
	case bomb.State == rules.Planted && (b.tooLate() || b.saves()):
		b.evacuate(bomb.Pos)
	case bomb.State == rules.Planted && b.me.Team == arena.Metropolis:
		b.retake(bomb)
	case bomb.State == rules.Planted && bomb.Worker != rules.Nobody && b.pos.Within(bomb.Pos, rules.BombHandled.Earshot()):
		b.set(seize, bomb.Pos, 3*metre, 0)
	case b.status == rules.Walking && bomb.Carrier != b.id && (b.chooseDrop() || b.chooseTruck()):
	case bomb.State == rules.Planted:
		b.watchOver(bomb.Pos, 4*metre, 11*metre, bomb.Pos)
	case b.me.Team == arena.Metropolis:
		b.guardSite()
	default:
		b.assault(bomb)
	}
}

// timeLeft is that of the round, or of the fuse.
func (b *Bot) timeLeft() rules.Tick { return max(b.w.Match().PhaseEnds, b.w.Tick()) - b.w.Tick() }

// tooLate reports whether the bomb can no longer be defused, by a defender's own reckoning or by an attacker's.
func (b *Bot) tooLate() bool {
	t, worker := &b.w.Setup.Tuning.Bomb, b.w.Bomb().Worker
	if b.me.Team == arena.Metropolis && b.w.Kit(b.id).Defuser == 0 {
		return worker != b.id && b.timeLeft() < t.Defuse
	}
	return b.timeLeft() < t.QuickDefuse && (worker == rules.Nobody || worker != b.id && b.me.Team == arena.Metropolis)
}

// saves reports whether a defender gives the round up, to keep their gun for the next. The scoreboard says who is alive.
func (b *Bot) saves() bool {
	var alive [3]int
	for i := range b.w.Players() {
		if p := &b.w.Players()[i]; p.Alive() {
			alive[p.Team]++
		}
	}
	return b.me.Team == arena.Metropolis && alive[arena.Resistance] > 3*alive[arena.Metropolis] &&
		b.w.Inventory(b.id)[rules.Primary].Weapon != rules.NoWeapon && b.w.Bomb().Worker != b.id
}

func (b *Bot) evacuate(bomb fixed.Vec) {
	if b.errand.purpose != escape {
		radius := b.w.Setup.Tuning.Bomb.Blast.Radius
		b.set(escape, b.placeNear(bomb.Add(b.pos.Sub(bomb).WithLen(radius*3/2)), 0, radius/2), 2*metre, 0)
	}
}

// assault goes to the site that the team has picked for this round, or to the one that a person is taking the bomb to.
func (b *Bot) assault(bomb *rules.BombState) {
	sites := b.w.Setup.Sites
	plan := fixed.Rand(b.w.Setup.Seed ^ uint64(b.w.Match().Round)<<32)
	site := &sites[plan.Uint64()%uint64(len(sites))]
	at, _ := b.w.BombPlace()
	if near := &sites[b.siteNear(at)]; at.Within(near.Pos, 3*near.Radius()) {
		site = near
	}
	switch {
	case bomb.Carrier == b.id:
		b.set(plant, site.Pos, site.Radius()*2/3, 0)
	case bomb.State == rules.Lying && b.nearestOfTeam(at):
		b.set(seize, at, rules.PickupReach/2, 0)
	case b.pos.Within(site.Pos, 25*metre) && b.chase(12*metre):
	case b.goRound(site.Pos):
	default:
		b.watchOver(site.Pos, 0, site.Radius()+4*metre, b.atlas.bases[arena.Metropolis])
	}
}

func (b *Bot) siteNear(at fixed.Vec) (nearest int) {
	for i, site := range b.w.Setup.Sites {
		if distance(at, site.Pos) < distance(at, b.w.Setup.Sites[nearest].Pos) {
			nearest = i
		}
	}
	return nearest
}

// nearestOfTeam reports whether no living bot of the team is nearer to a place. A person can't be counted on.
func (b *Bot) nearestOfTeam(at fixed.Vec) bool {
	far := distance(b.pos, at)
	for i := range b.w.Players() {
		if id := rules.PlayerID(i); id != b.id && b.w.Player(id).Team == b.me.Team && b.w.Player(id).Alive() && b.w.Profile(id).Bot() {
			if pos, _ := b.w.Place(id); distance(pos, at) < far {
				return false
			}
		}
	}
	return true
}

// guardSite shares the sites out among the team, until team-mates fall at one of them.
func (b *Bot) guardSite() {
	sites := b.w.Setup.Sites
	turn, alarm, fallen := int(b.w.Match().Round), 0, 0
	for i := range b.w.Players() {
		switch p := &b.w.Players()[i]; {
		case p.Team != b.me.Team:
		case !p.Alive() && p.Killer != rules.Nobody:
			alarm, fallen = b.siteNear(p.Fell), fallen+1
			fallthrough
		default:
			if rules.PlayerID(i) < b.id {
				turn++
			}
		}
	}
	site := &sites[turn%len(sites)]
	if fallen > 1 || fallen == 1 && b.flanks {
		site = &sites[alarm]
	}
	if !b.pos.Within(site.Pos, 20*metre) || !b.flanks || !b.chase(10*metre) {
		b.watchOver(site.Pos, 0, site.Radius()+5*metre, b.atlas.bases[arena.Resistance])
	}
}

// retake sends the nearest defender to the bomb, and the others to cover them.
func (b *Bot) retake(bomb *rules.BombState) {
	switch {
	case bomb.Worker == b.id || bomb.Worker == rules.Nobody && b.nearestOfTeam(bomb.Pos):
		b.set(defuse, bomb.Pos, rules.DefuseReach*2/3, 0)
	case !b.pos.Within(bomb.Pos, 15*metre) || !b.chase(12*metre):
		b.post(bomb.Pos, 2*metre, 7*metre)
	}
}

// works reports whether to hold Use at the bomb. An enemy in sight comes first, unless the work is nearly done or time is short.
func (b *Bot) works() bool {
	if p := b.errand.purpose; p != plant && p != defuse || !b.pos.Within(b.errand.place, b.errand.reach+4*metre) || b.lobbing() {
		return false
	}
	if action, _ := b.w.UseOf(b.id); action != rules.Plant && action != rules.Defuse {
		return false
	}
	hurried := b.timeLeft() < b.w.Setup.Tuning.Bomb.Defuse+rules.Second
	return hurried || b.w.Bomb().Worker == b.id && b.w.BombProgress() > fixed.One*3/4 ||
		b.foe() == nil && !b.fleeing() && (b.errand.arrived || b.w.Bomb().Worker == b.id)
}

// screenWanted returns where smoke would help: between a site and the defenders who are coming, or on a bomb that must be defused.
func (b *Bot) screenWanted() (at fixed.Vec, wanted bool) {
	bomb := b.w.Bomb()
	switch {
	case bomb.State == rules.Planted && b.me.Team == arena.Metropolis:
		at = bomb.Pos
	case bomb.State == rules.Carried && b.me.Team == arena.Resistance:
		site := &b.w.Setup.Sites[b.siteNear(b.pos)]
		at = site.Pos.Add(b.atlas.bases[arena.Metropolis].Sub(site.Pos).WithLen(site.Radius()))
	default:
		return at, false
	}
	for slot := range b.w.Grenades.Slots() {
		if _, g := b.w.Grenades.At(slot); g != nil && g.Team == b.me.Team && b.w.GrenadeWeapon(g) == rules.Smoke {
			return at, false
		}
	}
	var room [rules.MaxSmokes]rules.Cloud
	for _, cloud := range b.w.Clouds(room[:0]) {
		if cloud.Pos.Within(at, 8*metre) {
			return at, false
		}
	}
	return at, true
}
