package rules

import (
	"slices"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// order gives an order, and lets go of it.
func (y *yard) order(id PlayerID, o Order) {
	y.frame.Inputs[id].Order = o
	y.run(2)
	y.frame.Inputs[id].Order = NoOrder
	y.run(1)
}

func (y *yard) carried(id PlayerID) (weapons []Weapon) {
	for _, item := range y.Inventory(id) {
		if item.Weapon != NoWeapon {
			weapons = append(weapons, item.Weapon)
		}
	}
	return weapons
}

func (y *yard) lying() (guns []Weapon) {
	for slot := range y.Drops.Slots() {
		if _, d := y.Drops.At(slot); d != nil {
			guns = append(guns, d.Gun.Weapon)
		}
	}
	return guns
}

func (y *yard) slay(killer, victim PlayerID, weapon Weapon) {
	y.wound(killer, victim, weapon, 1000)
}

func (y *yard) wound(by, victim PlayerID, weapon Weapon, amount int32) {
	y.World.events = y.World.events[:0]
	y.hurt(victim, Event{Player: by, Team: y.Player(by).Team, Weapon: weapon, Amount: amount})
	y.log = append(y.log, y.World.events...)
}

func TestEveryGunKillsAndNoneIsBetterThanAnotherInEveryWay(t *testing.T) {
	if len(allGuns()) < 14 {
		t.Errorf("only %d guns", len(allGuns()))
	}
	merits := func(gun Weapon) []int32 {
		g := weapons[gun].gun
		blow := g.Damage*g.Pellets + g.Blast.Damage
		return []int32{
			blow, blow * max(int32(g.Burst), 1) * 60 / int32(g.Interval), int32(g.Range), g.Magazine, -int32(g.Reload),
			-int32(g.Spread), -int32(g.MoveSpread), int32(g.Pace), int32(g.Pierce), int32(g.Scope),
		}
	}
	for _, gun := range allGuns() {
		y := newYard(t)
		shooter, victim := y.add(arena.Metropolis, at(20, 20)), y.add(arena.Resistance, at(26, 20))
		y.arm(shooter, gun)
		for y.hold(shooter, 0, 0, Fire); y.Player(victim).Alive() && y.Tick() < 8*Second; y.run(1) {
			y.aim(shooter, y.pos(victim))
		}
		if y.KillsBy(gun) != 1 {
			t.Errorf("the %s left its victim %d health", gun, y.Player(victim).Health)
		}
		for _, other := range allGuns() {
			better, theirs := other == gun || other.Slot() != gun.Slot(), merits(other)
			for i, merit := range merits(gun) {
				better = better || merit > theirs[i]
			}
			if !better {
				t.Errorf("the %s is in no way better than the %s", gun, other)
			}
		}
	}
}

func TestHeavyRoundsPierceThinCoverOnceWithHalfTheirDamage(t *testing.T) {
	for _, c := range []struct {
		gun    Weapon
		cover  []arena.Object
		damage int32
	}{
		{BattleRifle, nil, 37},
		{BattleRifle, []arena.Object{wall(25, 20, 0.6, 8)}, 18},
		{BattleRifle, []arena.Object{thing(arena.Crate, 25, 20)}, 18},
		{BattleRifle, []arena.Object{wall(25, 20, 2, 8)}, 0},
		{BattleRifle, []arena.Object{wall(23, 20, 0.6, 8), wall(26, 20, 0.6, 8)}, 0},
		{BattleRifle, []arena.Object{thing(arena.Truck, 25, 20)}, 0},
		{Revolver, []arena.Object{wall(25, 20, 1, 8)}, 0},
		{Rifle, []arena.Object{wall(25, 20, 0.5, 8)}, 0},
	} {
		y := newYard(t, c.cover...)
		shooter, _ := y.add(arena.Metropolis, at(20, 20)), y.add(arena.Resistance, at(30, 20))
		y.arm(shooter, c.gun)
		y.tap(shooter, Fire)
		y.run(Second)
		var damage int32
		for _, hit := range y.events(Hit) {
			damage += hit.Amount
		}
		if damage != c.damage {
			t.Errorf("the %s did %d damage through %v, want %d", c.gun, damage, c.cover, c.damage)
		}
	}
}

func TestACarbineFiresThreeForOnePull(t *testing.T) {
	y := newYard(t)
	id := y.add(arena.Metropolis, at(20, 20))
	y.arm(id, Carbine)
	y.tap(id, Fire)
	if y.run(Second); len(y.events(Shot)) != 3 || y.Player(id).Gun().Loaded != 21 {
		t.Errorf("%d shots leave %+v", len(y.events(Shot)), *y.Player(id).Gun())
	}
}

func TestAScopeSeesFurtherAndShootsStraightAtTheCostOfSpeed(t *testing.T) {
	y := newYard(t)
	id, far := y.add(arena.Metropolis, at(20, 20)), at(52, 20)
	y.arm(id, Sniper)
	pace := y.Pace(id)
	if y.CanSee(id, far) || y.Spread(id) == 0 {
		t.Error("the scope works without being looked through")
	}
	y.hold(id, 0, 0, Steady)
	if y.run(1); !y.CanSee(id, far) || y.Spread(id) != 0 || y.Pace(id) >= pace {
		t.Errorf("zoom %v, spread %d, pace %v", y.Zoom(id), y.Spread(id), y.Pace(id))
	}
	if y.arm(id, Rifle); y.CanSee(id, far) {
		t.Error("a rifle has a scope")
	}
}

func TestTwoRocketsWreckATruckAndOneABuggy(t *testing.T) {
	for kind, want := range map[arena.Kind]int{arena.Truck: 2, arena.GunTruck: 3, arena.Buggy: 1} {
		y := newYard(t, thing(kind, 40, 20))
		id := y.add(arena.Metropolis, at(20, 20))
		y.arm(id, Launcher)
		for y.hold(id, 0, 0, Fire); y.Trucks()[0].Health > 0 && y.Tick() < 20*Second; y.run(1) {
			y.aim(id, y.TruckBody(0).Pos)
		}
		if rockets := len(y.events(Shot)); rockets != want {
			t.Errorf("a %s took %d rockets, want %d", kind, rockets, want)
		}
	}
}

func TestAKnifeKillsFromBehindAndNotThroughAWall(t *testing.T) {
	for _, c := range []struct {
		name   string
		victim fixed.Vec
		faces  fixed.Vec
		damage int32
	}{
		{"face to face", at(21.5, 20), at(0, 20), 60},
		{"from behind", at(21.5, 20), at(90, 20), 180},
		{"out of reach", at(22.5, 20), at(90, 20), 0},
		{"behind the attacker", at(18.5, 20), at(0, 20), 0},
		{"through a wall", at(21.5, 40), at(90, 40), 0},
	} {
		y := newYard(t, wall(20.75, 40, 0.5, 8))
		id, victim := y.add(arena.Metropolis, fixed.Vec{X: 20 * fixed.Metre, Y: c.victim.Y}), y.add(arena.Resistance, c.victim)
		y.aim(victim, c.faces)
		y.order(id, Draw(KnifeSlot))
		y.run(drawTime)
		y.tap(id, Fire)
		if hits := y.events(Hit); len(y.events(Slashed)) != 1 || (len(hits) == 0) != (c.damage == 0) || len(hits) > 0 && hits[0].Amount != c.damage {
			t.Errorf("%s: %+v", c.name, hits)
		}
	}
}

func TestSlotsAreDrawnByNumberAndByTheWheel(t *testing.T) {
	y := newYard(t)
	id := y.add(arena.Metropolis, at(20, 20))
	y.tap(id, Fire)
	for _, c := range []struct {
		order Order
		want  Weapon
	}{
		{Draw(KnifeSlot), Knife}, {Draw(SmokeSlot), Knife}, {NextItem, Blast}, {NextItem, Rifle}, {PreviousItem, Blast},
		{Draw(Sidearm), Pistol}, {Draw(200), Pistol}, {PreviousItem, Rifle},
	} {
		if y.order(id, c.order); y.Player(id).Gun().Weapon != c.want {
			t.Fatalf("order %d drew the %s, want the %s", c.order, y.Player(id).Gun().Weapon, c.want)
		}
	}
	if !slices.Equal(y.carried(id), []Weapon{Rifle, Pistol, Knife, Blast}) || y.Player(id).Gun().Loaded != 29 {
		t.Errorf("the player has %+v", y.Inventory(id))
	}
}

func TestQueuedOrdersEachActOnceEvenIfInputsAreLost(t *testing.T) {
	y := newYard(t)
	id := y.add(arena.Metropolis, at(20, 20))
	var queue OrderQueue
	for range 7 {
		queue.Push(NextItem)
	}
	for tick := range Second + Second/2 {
		if order := queue.Next(); tick%3 == 0 { // a lost input repeats the last
			y.frame.Inputs[id].Order = order
		}
		y.run(1)
	}
	if swaps := len(y.events(Swapped)); swaps != 7 {
		t.Errorf("7 orders made %d swaps", swaps)
	}
}

func TestALoadoutComesAtOnceOnlyUnderSpawnProtection(t *testing.T) {
	y := newYard(t)
	y.Setup.Tuning.Person.Protection = Second
	id := y.add(arena.Metropolis, at(20, 20))
	for _, weapon := range []Weapon{Sniper, Revolver, Smoke, Turret, Ramming, WeaponCount} {
		y.order(id, Get(weapon))
	}
	y.run(Second)
	y.order(id, Get(Shotgun))
	if got := y.carried(id); !slices.Equal(got, []Weapon{Sniper, Revolver, Knife, Smoke}) {
		t.Fatalf("the first life has %v", got)
	}
	y.slay(Nobody, id, Blast)
	y.order(id, Get(Flash))
	if y.run(y.Setup.Tuning.Round.Respawn); !slices.Equal(y.carried(id), []Weapon{Shotgun, Revolver, Knife, Flash}) {
		t.Errorf("the second life has %v", y.carried(id))
	}
}

func TestTheDeadDropTheirGunsAndSoDoesASwap(t *testing.T) {
	y := newYard(t)
	id, victim := y.add(arena.Metropolis, at(20, 20)), y.add(arena.Resistance, at(30, 20))
	y.give(victim, Gun{Weapon: Sniper, Loaded: 2, Spare: 3})
	y.slay(id, victim, Rifle)
	y.put(id, at(30, 20))
	if y.run(8); !slices.Equal(y.lying(), []Weapon{Sniper}) {
		t.Fatalf("%v lie about", y.lying())
	}
	if y.tap(id, Use); *y.Player(id).Gun() != (Gun{Weapon: Sniper, Loaded: 2, Spare: 3}) || !slices.Equal(y.lying(), []Weapon{Rifle}) {
		t.Fatalf("the player holds %+v, and %v lie about", *y.Player(id).Gun(), y.lying())
	}
	y.put(id, at(50, 20))
	y.order(id, DropItem)
	if y.run(8); y.Player(id).Gun().Weapon != Pistol || len(y.lying()) != 2 {
		t.Fatalf("after throwing a gun away, the player has %v", y.carried(id))
	}
	y.hold(id, 1, 0, 0)
	if y.run(Second); y.Inventory(id)[Primary].Weapon != Sniper {
		t.Errorf("walking over a gun with an empty slot gave %v", y.carried(id))
	}
	if y.run(y.Setup.Tuning.Pickups.DropTime); len(y.lying()) > 0 {
		t.Errorf("%v lie for ever", y.lying())
	}
}

func TestTheOldestDropMakesRoom(t *testing.T) {
	y := newYard(t)
	y.drop(0, Gun{Weapon: Sniper}, at(5, 5))
	y.run(1)
	for range MaxDrops {
		y.drop(0, Gun{Weapon: Rifle}, at(5, 5))
	}
	if guns := y.lying(); len(guns) != MaxDrops || slices.Contains(guns, Sniper) {
		t.Errorf("%v", guns)
	}
}

func TestFootstepsAreHeardUnlessCreeping(t *testing.T) {
	steps := func(buttons Buttons) int {
		y := newYard(t)
		y.hold(y.add(arena.Metropolis, at(20, 20)), 1, 0, buttons)
		y.run(3 * Second)
		return len(y.events(Footstep))
	}
	if walk, sprint, creep := steps(0), steps(Sprint), steps(Steady); walk < 8 || sprint <= walk || creep > 0 {
		t.Errorf("steps in 3 s: %d walking, %d sprinting, %d creeping", walk, sprint, creep)
	}
}

// lob throws a grenade east, and waits until it has gone off.
func (y *yard) lob(id PlayerID, kind Weapon, metres float64) {
	y.addGrenades(id, kind, 1)
	y.order(id, Draw(kind.Slot()))
	y.frame.Inputs[id].Reach = ReachOf(fixed.FromFloat(metres))
	y.tap(id, Fire)
	y.run(y.Setup.Tuning.Grenade.Fuse)
}

func TestAGrenadeGoesAsFarAsTheCursor(t *testing.T) {
	for cursor, want := range map[float64]float64{2: 2, 7.5: 7.5, 14: 14, 22: 22, 60: 22.8} {
		y := newYard(t)
		y.lob(y.add(arena.Metropolis, at(20, 20)), Blast, cursor)
		if bangs := y.events(Explosion); len(bangs) != 1 || !bangs[0].Pos.Within(at(20+want, 20), fixed.Metre/2) {
			t.Errorf("a throw of %.1f m: %+v", cursor, bangs)
		}
	}
}

func TestSmokeStopsSightButNotBulletsAndThenClears(t *testing.T) {
	y := newYard(t)
	id, other := y.add(arena.Metropolis, at(20, 20)), y.add(arena.Resistance, at(36, 20))
	y.lob(id, Smoke, 8)
	y.run(Second)
	if y.CanSee(id, y.pos(other)) || y.TeamSees(arena.Resistance, y.pos(id)) || !y.CanSee(id, at(20, 30)) || !y.Sees(at(28, 20), at(29, 20)) {
		t.Errorf("clouds: %+v", y.Clouds(nil))
	}
	y.tap(id, Fire)
	if y.run(y.Setup.Tuning.Grenade.SmokeTime); len(y.events(Hit)) != 1 || !y.CanSee(id, y.pos(other)) || y.smokes.Len() > 0 {
		t.Errorf("hits: %+v; clouds: %+v", y.events(Hit), y.Clouds(nil))
	}
}

func TestAFlashBlindsEnemiesWhoSeeItAndMostThoseWhoFaceIt(t *testing.T) {
	y := newYard(t, wall(40, 27, 6, 1))
	id, friend := y.add(arena.Metropolis, at(20, 20)), y.add(arena.Metropolis, at(36, 18))
	facing, turned, covered := y.add(arena.Resistance, at(44, 20)), y.add(arena.Resistance, at(40, 16)), y.add(arena.Resistance, at(40, 29))
	y.aim(facing, at(40, 20))
	y.aim(turned, at(40, 0))
	y.lob(id, Flash, 20)
	left := func(id PlayerID) Tick { return max(y.Kit(id).BlindUntil, y.Tick()) - y.Tick() }
	if left(facing) < 3*Second || left(turned) == 0 || left(turned) > left(facing)/2 || left(covered)+left(friend)+left(id) > 0 || y.CanSee(facing, at(45, 20)) {
		t.Errorf("blind ticks: facing %d, turned %d, covered %d, friend %d, thrower %d", left(facing), left(turned), left(covered), left(friend), left(id))
	}
	if y.run(4 * Second); !y.CanSee(facing, at(45, 20)) {
		t.Error("the blindness stays")
	}
}
