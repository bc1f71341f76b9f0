package rules

import (
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

func TestBulletsTakeTimeAndKillAndTheDeadRespawn(t *testing.T) {
	y := newYard(t)
	shooter, victim := y.add(arena.Metropolis, at(20, 20)), y.add(arena.Resistance, at(31, 20))
	y.command(Command{Kind: Restart})
	y.put(shooter, at(20, 20))
	y.put(victim, at(31, 20))
	for range 20 {
		y.aim(shooter, y.pos(victim))
		y.tap(shooter, Fire)
		y.run(10)
	}
	shots, hits, kills := y.events(Shot), y.events(Hit), y.events(Kill)
	if len(kills) != 1 || kills[0].Player != shooter || kills[0].Victim != victim {
		t.Fatalf("kills: %+v", kills)
	}
	if flight := hits[0].Tick - shots[0].Tick; flight != 9 {
		t.Errorf("10.6 m at 66 m/s took %d ticks after that of the shot", flight)
	}
	if y.Match().Points[arena.Metropolis] != 1 || y.Player(shooter).Score.Kills != 1 || y.Player(victim).Score.Deaths != 1 {
		t.Errorf("scores: %+v, %+v", y.Match(), y.Player(shooter).Score)
	}
	y.run(y.Setup.Tuning.Round.Respawn)
	if p := y.Player(victim); p.Status != Walking || p.Health != 100 || y.pos(victim).X < 180*fixed.Metre {
		t.Errorf("after the wait: %+v", p)
	}
}

func allGuns() (guns []Weapon) {
	for w := range WeaponCount {
		if w.IsGun() && w != Turret {
			guns = append(guns, w)
		}
	}
	return guns
}

func TestNoBulletTunnelsEvenFromAGunPressedToTheWall(t *testing.T) {
	for _, gun := range allGuns() {
		for centimetres := 66; centimetres < 400; centimetres += 67 {
			y := newYard(t, wall(30, 20, 0.5, 30))
			y.Setup.Tuning.Guns[gun].Pierce, y.Setup.Tuning.Guns[gun].Blast = 0, BlastTuning{}
			shooter := y.add(arena.Metropolis, at(30-float64(centimetres)/100, 20))
			y.add(arena.Resistance, at(30.7, 20))
			y.arm(shooter, gun)
			y.hold(shooter, 0, 0, Fire)
			y.run(30)
			if len(y.events(Hit)) > 0 || len(y.events(Impact)) == 0 {
				t.Fatalf("%s from %d cm: %+v", gun, centimetres, y.log)
			}
		}
	}
}

func TestBulletsRicochetOnlyAtShallowAngles(t *testing.T) {
	for degrees, want := range map[int]int{10: 1, 45: 0} {
		y := newYard(t, wall(40, 22, 60, 1))
		shooter := y.add(arena.Metropolis, at(20, 20))
		y.frame.Inputs[shooter].Aim = AimAt(fixed.Degrees(degrees))
		y.tap(shooter, Fire)
		y.run(12)
		if got := len(y.events(Ricochet)); got != want || y.Bullets.Len() != want {
			t.Fatalf("at %d degrees: %d ricochets, %d bullets", degrees, got, y.Bullets.Len())
		}
		if _, b := y.Bullets.At(0); want == 1 && (b.Vel.Y >= 0 || b.Vel.X <= 0) {
			t.Errorf("it flies on at %v", b.Vel)
		}
	}
}

func TestBulletsPassFriendsAndLowBarriersAndPushCrates(t *testing.T) {
	y := newYard(t, thing(arena.Crate, 30, 20), thing(arena.Barrier, 26, 20))
	shooter, friend := y.add(arena.Metropolis, at(20, 20)), y.add(arena.Metropolis, at(22, 20))
	y.arm(shooter, Marksman)
	y.tap(shooter, Fire)
	y.run(Second)
	if _, crate := y.Bodies.At(0); crate.Pos.X < fixed.FromFloat(30.3) || y.Player(friend).Health != 100 {
		t.Errorf("crate at %v, friend's health %d", crate.Pos, y.Player(friend).Health)
	}
}

func TestNoInputFiresFasterThanTheGun(t *testing.T) {
	for _, gun := range allGuns() {
		y := newYard(t)
		id := y.add(arena.Metropolis, at(100, 20))
		y.arm(id, gun)
		random := fixed.Rand(gun)
		for range 20 * Second {
			y.frame.Inputs[id].Buttons = Fire*Buttons(random.Between(0, 1)) | Swap*Buttons(random.Between(0, 31)/31)
			y.run(1)
		}
		shots := y.events(Shot)
		if len(shots) < 5 {
			t.Fatalf("%s: only %d shots", gun, len(shots))
		}
		for i, shot := range shots {
			// Of a burst's rounds and the one after them, one is followed by the whole interval.
			tuning := y.Setup.Tuning.Guns[shot.Weapon]
			if next := i + int(max(tuning.Burst, 1)); next < len(shots) && shots[next].Tick-shot.Tick < tuning.Interval {
				t.Fatalf("%s: shots at %d and %d", shot.Weapon, shot.Tick, shots[next].Tick)
			}
		}
	}
}

func TestNoInputThrowsGrenadesFasterThanTheirInterval(t *testing.T) {
	y := newYard(t)
	id := y.add(arena.Metropolis, at(100, 20))
	y.addGrenades(id, Blast, 2)
	for range Second {
		y.tap(id, Throw)
	}
	throws := y.events(Thrown)
	if interval := y.Setup.Tuning.Grenade.Interval; len(throws) != 3 || throws[1].Tick-throws[0].Tick != interval || throws[2].Tick-throws[1].Tick != interval {
		t.Errorf("the throws are %+v", throws)
	}
}

func TestWalkingOutWhenNearlyDeadDeniesNoPoint(t *testing.T) {
	for _, kind := range []CommandKind{Spectate, Leave} {
		for health, want := range map[int16]int{10: 1, 90: 0} {
			y := newYard(t)
			id := y.add(arena.Metropolis, at(100, 20))
			y.command(Command{Kind: Restart})
			y.players.Edit(int(id)).Health = health
			if y.command(Command{Kind: kind, Player: id}); int(y.Match().Points[arena.Resistance]) != want {
				t.Errorf("command %d at %d health: the points are %v", kind, health, y.Match().Points)
			}
		}
	}
}

func TestRejoiningIsNoQuickerThanRespawning(t *testing.T) {
	y := newYard(t)
	id := y.add(arena.Metropolis, at(100, 20))
	y.command(Command{Kind: Restart})
	back := joining(id, arena.Metropolis, 0)
	back.Score.Deaths = 1
	y.command(Command{Kind: Leave, Player: id}, back)
	if y.run(y.Setup.Tuning.Round.Respawn - 2); y.Player(id).Alive() {
		t.Error("the player is back early")
	}
	if y.run(4); !y.Player(id).Alive() {
		t.Error("the player is not back")
	}
}

func TestAmmunitionRunsOutAndPickupsBringItBack(t *testing.T) {
	y := newYard(t, thing(arena.Rifle, 50, 50), thing(arena.Shotgun, 60, 50), thing(arena.Health, 70, 50))
	id := y.add(arena.Metropolis, at(100, 20))
	y.hold(id, 0, 0, Fire)
	y.run(40 * Second)
	if shots, reloads := len(y.events(Shot)), len(y.events(Reloading)); shots != 150 || reloads != 4 {
		t.Fatalf("%d shots and %d reloads", shots, reloads)
	}
	y.hold(id, 0, 0, 0)
	for _, x := range []float64{50, 60, 70} {
		y.put(id, at(x, 50))
		y.run(2 * Second)
	}
	if gun := y.Player(id).Gun(); *gun != (Gun{Rifle, 30, 90}) || y.PickupReady(0) || !y.PickupReady(1) || !y.PickupReady(2) {
		t.Fatalf("only the rifle's ammunition was needed, but the gun is %+v after %+v", gun, y.events(PickedUp))
	}
	y.put(id, at(60, 50))
	y.tap(id, Use)
	if gun := y.Player(id).Gun(); gun.Weapon != Shotgun {
		t.Errorf("Use left %s in hand", gun.Weapon)
	}
}

func TestExplosionsThrowCratesAndRespectCover(t *testing.T) {
	y := newYard(t, thing(arena.Crate, 50, 52), wall(52, 50, 0.5, 2))
	thrower := y.add(arena.Metropolis, at(20, 20))
	open, walled, crated := y.add(arena.Resistance, at(47, 50)), y.add(arena.Resistance, at(53, 50)), y.add(arena.Resistance, at(50, 53.5))
	y.tap(thrower, Throw)
	_, g := y.Grenades.At(0)
	y.teleport(g.Body, at(50, 50), 0)
	y.run(y.Setup.Tuning.Grenade.Fuse + Second)
	if hits := y.events(Hit); len(hits) != 1 || hits[0].Victim != open || y.Player(walled).Health != 100 || y.Player(crated).Health != 100 {
		t.Errorf("hits: %+v", hits)
	}
	if _, crate := y.Bodies.At(0); crate.Pos.Within(at(50, 52), fixed.Metre) {
		t.Errorf("the crate is still at %v", crate.Pos)
	}
}

func TestArmourTakesItsShare(t *testing.T) {
	y := newYard(t)
	id := y.add(arena.Resistance, at(50, 50))
	y.hurt(id, Event{Player: Nobody, Amount: 30})
	y.hurt(id, Event{Player: Nobody, Amount: 30})
	if p := y.Player(id); p.Armour != 0 || p.Health != 65 {
		t.Errorf("60 damage left %d health and %d armour of 100 and 25", p.Health, p.Armour)
	}
}

func TestAShotWithNoRoomIsSpent(t *testing.T) {
	y := newYard(t)
	id := y.add(arena.Metropolis, at(100, 20))
	for range MaxBullets {
		y.Bullets.Add(Bullet{From: at(5, 5), Vel: at(1, 0), Expires: 100, Truck: NoTruck})
	}
	y.tap(id, Fire)
	if y.Bullets.Len() != MaxBullets || y.Player(id).Gun().Loaded != 29 || len(y.events(Shot)) != 1 {
		t.Errorf("%d bullets, %+v", y.Bullets.Len(), y.Player(id).Gun())
	}
}

func TestAShotKeepsItsIdentityWhenOtherEventsComeFirst(t *testing.T) {
	fire := func(noisy bool) Event {
		y := newYard(t)
		other, id := y.add(arena.Resistance, at(100, 60)), y.add(arena.Metropolis, at(100, 20))
		if noisy {
			y.hold(other, 0, 0, Fire)
			y.tap(id, Dash)
		}
		y.tap(id, Fire)
		shots := y.events(Shot)
		return shots[len(shots)-1]
	}
	if quiet, noisy := fire(false), fire(true); quiet.ID() != noisy.ID() || quiet.Tick == noisy.Tick {
		t.Errorf("%+v and %+v should be one shot at two times", quiet, noisy)
	}
}
