package rules

import (
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

func TestTheSecondRiderOfAGunTruckGetsTheTurretAndGivesItBack(t *testing.T) {
	y := newYard(t, thing(arena.GunTruck, 20, 50))
	riders := y.crew(arena.Metropolis, 0, 4)
	driver, gunner, enemy := riders[0], riders[1], y.add(arena.Resistance, at(19, 70))
	if y.Trucks()[0].Aboard() != 3 || y.Player(driver).Gun().Weapon != Rifle || y.Player(riders[2]).Gun().Weapon != Rifle {
		t.Fatalf("riders: %v", y.Trucks()[0].Riders)
	}
	y.order(gunner, Draw(Sidearm))
	y.order(gunner, DropItem)
	y.aim(gunner, y.pos(enemy))
	y.hold(gunner, 0, 0, Fire)
	if y.run(2 * Second); y.KillsBy(Turret) != 1 || y.Trucks()[0].Health != y.Setup.Tuning.GunTruck.Health {
		t.Fatalf("the gunner holds the %s, and hit %+v", y.Player(gunner).Gun().Weapon, y.events(Hit))
	}
	y.hold(gunner, 0, 0, 0)
	if y.tap(gunner, Use); *y.Player(gunner).Gun() != y.Setup.Tuning.newGun(Rifle) {
		t.Errorf("the gunner got out with %+v", *y.Player(gunner).Gun())
	}
	if y.tap(driver, Dash); y.Player(driver).Gun().Weapon != Turret || y.Trucks()[0].Riders[0] != Nobody {
		t.Errorf("the driver didn't move to the turret: %v", y.Trucks()[0].Riders)
	}
	if y.slay(enemy, driver, Rifle); y.validate() != nil || y.Drops.Len() != 2 {
		t.Errorf("a gunner's death leaves %v: %v", y.lying(), y.validate())
	}
}

func TestChangingSeatsReloadsNoTurret(t *testing.T) {
	y := newYard(t, thing(arena.GunTruck, 20, 50))
	id := y.crew(arena.Metropolis, 0, 1)[0]
	y.tap(id, Dash)
	for range 20 {
		y.hold(id, 0, 0, Fire)
		y.run(2 * Second)
		y.tap(id, Dash)
		y.tap(id, Dash)
	}
	turret := &y.Setup.Tuning.Guns[Turret]
	magazines := int32(y.Tick()/(Tick(turret.Magazine)*turret.Interval+turret.Reload)) + 1
	if shots := int32(len(y.events(Shot))); shots == 0 || shots > magazines*turret.Magazine {
		t.Errorf("%d shots in the time of %d magazines", shots, magazines)
	}
}

func TestABuggyIsFasterAndFrailerThanATruckAndSeatsTwo(t *testing.T) {
	try := func(kind arena.Kind) (aboard int, speed fixed.Metres, shots int) {
		y := newYard(t, thing(kind, 10, 50))
		driver := y.crew(arena.Metropolis, 0, 3)[0]
		aboard = y.Trucks()[0].Aboard()
		y.hold(driver, 0, -1, 0)
		y.run(4 * Second)
		speed = y.TruckBody(0).Vel.Len()
		for ; y.Trucks()[0].Health > 0; shots++ {
			y.damageTruck(0, Event{Player: Nobody, Amount: y.Setup.Tuning.Guns[Rifle].Damage})
		}
		return aboard, speed, shots
	}
	_, truckSpeed, truckShots := try(arena.Truck)
	if aboard, speed, shots := try(arena.Buggy); aboard != 2 || speed < truckSpeed*5/4 || shots > truckShots/2 {
		t.Errorf("%d aboard at %.0f m/s, wrecked by %d shots; a truck does %.0f m/s and takes %d", aboard, speed.Float(), shots, truckSpeed.Float(), truckShots)
	}
}

func TestABuggyAtFullSpeedStaysOnItsSideOfAThinWall(t *testing.T) {
	for degrees := -60; degrees <= 60; degrees += 3 {
		y := newYard(t, thing(arena.Buggy, 10, 10), wall(100, 50, 0.5, 100))
		y.Setup.Tuning.Buggy.CrashDamage = 0
		y.hold(y.crew(arena.Metropolis, 0, 1)[0], 0, -1, 0)
		y.teleport(y.Trucks()[0].Body, at(92+float64(degrees)/100, 50), fixed.Degrees(degrees))
		y.Bodies.Edit(y.Trucks()[0].Body).Vel = fixed.Polar(fixed.Degrees(degrees), y.Setup.Tuning.Buggy.Top)
		if y.run(Second + Second/2); y.TruckBody(0).Pos.X > 100*fixed.Metre || len(y.events(Crash)) == 0 {
			t.Errorf("at %d degrees it ends at %v", degrees, y.TruckBody(0).Pos)
		}
	}
}

func TestOnlyATruckLoadsTheCoreAndOnlyModesWithLoadoutsHaveTurrets(t *testing.T) {
	for _, kind := range []arena.Kind{arena.Truck, arena.GunTruck, arena.Buggy} {
		m := yardMap(t, thing(kind, 20, 50), thing(arena.Core, 25, 50), thing(arena.Extraction, 150, 20), thing(arena.BombSite, 100, 20))
		y := playOn(t, m, Raid)
		y.crew(arena.Resistance, 0, 1)
		if y.run(y.Setup.Tuning.Raid.Winch + 1); (y.Core().Truck == 0) != (kind == arena.Truck) {
			t.Errorf("a %s: %+v", kind, *y.Core())
		}
		for _, mode := range []Mode{Bomb, GunGame} {
			if there := len(playOn(t, m, mode).Trucks()) == 1; there == (kind == arena.GunTruck) {
				t.Errorf("a %s is in %s: %v", kind, mode, there)
			}
		}
	}
}
