package rules

import (
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

func TestFourRideAndShootAndAFifthIsLeft(t *testing.T) {
	y := newYard(t, thing(arena.Truck, 10, 50))
	riders := y.crew(arena.Metropolis, 0, 5)
	if y.Trucks()[0].Aboard() != Seats || y.Player(riders[4]).Status != Walking {
		t.Fatalf("riders: %v", y.Trucks()[0].Riders)
	}
	y.hold(riders[0], 0, -1, 0)
	y.hold(riders[2], 0, 0, Fire)
	y.run(6 * Second)
	if speed := y.TruckBody(0).Vel.Len(); speed < 24*fixed.Metre || speed > y.Setup.Tuning.Truck.Top {
		t.Errorf("top speed %.1f m/s", speed.Float())
	}
	stats := y.Match().Stats
	if stats.MaxRiders != Seats || stats.Shots < 30 || y.Trucks()[0].Health != y.Setup.Tuning.Truck.Health {
		t.Errorf("%+v, %+v", stats, y.Trucks()[0])
	}
	if miss := fixed.Metres(stats.TruckMetres+10)*fixed.Metre - y.TruckBody(0).Pos.X; miss.Abs() > 2*fixed.Metre {
		t.Errorf("%d m driven, but the truck is at %v", stats.TruckMetres, y.TruckBody(0).Pos)
	}
}

func TestTheHandbrakeMakesATruckDriftAndItCanReverse(t *testing.T) {
	slip := func(buttons Buttons) (most fixed.Metres) {
		y := newYard(t, thing(arena.Truck, 30, 40))
		driver := y.crew(arena.Metropolis, 0, 1)[0]
		y.hold(driver, 0, -1, 0)
		y.run(3 * Second)
		y.hold(driver, 1, -1, buttons)
		for range Second {
			y.run(1)
			most = max(most, y.TruckBody(0).Vel.Rotate(-y.TruckBody(0).Angle).Y.Abs())
		}
		y.hold(driver, 0, 1, 0)
		y.run(4 * Second)
		if back := y.TruckBody(0).Vel.Rotate(-y.TruckBody(0).Angle).X; back > -6*fixed.Metre {
			t.Errorf("reversing at %.1f m/s", back.Float())
		}
		return most
	}
	if gripping, drifting := slip(0), slip(Sprint); drifting < 2*gripping || drifting < 8*fixed.Metre {
		t.Errorf("sideways speed: %.1f m/s gripping, %.1f drifting", gripping.Float(), drifting.Float())
	}
}

func TestPassengersCanLeaveAfterTheDriverDisconnects(t *testing.T) {
	y := newYard(t, thing(arena.Truck, 10, 50))
	riders := y.crew(arena.Metropolis, 0, 4)
	y.hold(riders[0], 0, -1, 0)
	y.run(3 * Second)
	y.command(Command{Kind: Leave, Player: riders[0]})
	before := y.TruckBody(0).Vel.X
	y.run(Second / 2)
	if now := y.TruckBody(0).Vel.X; now >= before || now < before/2 || y.Trucks()[0].Riders[0] != Nobody {
		t.Fatalf("speed went from %d to %d, riders %v", before, now, y.Trucks()[0].Riders)
	}
	y.tap(riders[3], Dash)
	if y.Trucks()[0].Riders[0] != riders[3] {
		t.Errorf("nobody took the wheel: %v", y.Trucks()[0].Riders)
	}
	for _, id := range riders[1:] {
		if y.tap(id, Use); y.Player(id).Status != Walking {
			t.Errorf("player %d is still aboard", id)
		}
	}
	if y.run(10 * Second); y.TruckBody(0).Vel != (fixed.Vec{}) || len(y.events(Hit)) > 0 {
		t.Errorf("the truck ends at speed %v, after hits %+v", y.TruckBody(0).Vel, y.events(Hit))
	}
}

func TestRidersNeverGetOutInOrBeyondAWall(t *testing.T) {
	for gap := 0.0; gap < 1.2; gap += 0.1 {
		y := newYard(t, thing(arena.Truck, 20, 20), wall(50, 48.55-gap, 20, 0.5), wall(50, 51.45+gap/2, 20, 0.5), wall(52.8, 50, 0.5, 6))
		riders := y.crew(arena.Metropolis, 0, 4)
		y.teleport(y.Trucks()[0].Body, at(50, 50), 0)
		for _, id := range riders {
			y.use(id)
			if pos := y.pos(id); y.Player(id).Status != Walking || !y.Setup.Scene.Free(pos, PersonRadius) || !y.unobstructed(at(50, 50), pos) {
				t.Fatalf("gap %.1f: player %d has status %d at %v", gap, id, y.Player(id).Status, pos)
			}
		}
	}
}

func TestRammingKillsEnemiesOnly(t *testing.T) {
	y := newYard(t, thing(arena.Truck, 10, 50))
	driver := y.crew(arena.Metropolis, 0, 1)[0]
	enemy, friend := y.add(arena.Resistance, at(50, 50)), y.add(arena.Metropolis, at(70, 50))
	y.hold(driver, 0, -1, 0)
	y.run(5 * Second)
	if kills := y.events(Kill); len(kills) != 1 || kills[0].Victim != enemy || kills[0].Player != driver || kills[0].Weapon != Ramming {
		t.Errorf("kills: %+v", kills)
	}
	if y.Player(friend).Health != 100 || y.pos(friend) == at(70, 50) {
		t.Errorf("the friend should be shoved and unhurt: %+v", y.Player(friend))
	}
}

func TestAWreckKillsItsCrewAndComesBackNew(t *testing.T) {
	y := newYard(t, thing(arena.Truck, 10, 50))
	driver := y.crew(arena.Metropolis, 0, 1)[0]
	y.teleport(y.Trucks()[0].Body, at(50, 50), 0)
	y.trucks.Edit(0).Health = 10
	enemy := y.add(arena.Resistance, at(48, 65))
	y.aim(enemy, at(48, 50))
	y.tap(enemy, Fire)
	y.run(Second)
	if len(y.events(Wrecked)) != 1 || len(y.events(Explosion)) != 1 || y.Player(driver).Killer != enemy || y.MayBoard(0, arena.Resistance) {
		t.Fatalf("events: %+v", y.log)
	}
	y.run(y.Setup.Tuning.Truck.WreckTime)
	if y.Trucks()[0].Health != y.Setup.Tuning.Truck.Health || y.TruckBody(0).Pos != at(10, 50) {
		t.Errorf("%+v at %v", y.Trucks()[0], y.TruckBody(0).Pos)
	}
}

// The pen is a corner of two 0.5 m walls, square or sharp. The truck arrives at
// its top speed and keeps pushing, and nothing may end up outside.
func TestATruckAtFullSpeedPushesNothingThroughWallsOrCorners(t *testing.T) {
	corner := at(100, 50)
	for seed := range 200 {
		random := fixed.Rand(seed)
		between := func(lo, hi int) int { return int(random.Between(int32(lo), int32(hi))) }
		facing, half := fixed.Angle(random.Uint64()), []int{45, 45, 30, 90}[seed%4]
		var objects []arena.Object
		for _, side := range []int{-half, half} {
			arm := wall(0, 0, 40.5, 0.5)
			arm.Angle = facing + fixed.Degrees(side)
			arm.Pos = corner.Add(fixed.Polar(arm.Angle, 20*fixed.Metre))
			objects = append(objects, arm)
		}
		inPen := func(i int) fixed.Vec {
			return corner.Add(fixed.Vec{X: fixed.Centimetres(200 + 125*i), Y: fixed.Centimetres(between(-15, 15) * (i + 1))}.Rotate(facing))
		}
		people := between(1, 3)
		for i := people; i < 7; i++ {
			objects = append(objects, arena.NewObject(arena.Crate+arena.Kind(between(0, 3)/2), inPen(i)))
		}
		y := newYard(t, append(objects, thing(arena.Truck, 10, 10))...)
		driver := y.crew(arena.Metropolis, 0, 1)[0]
		for i := range people {
			y.add(arena.Metropolis, inPen(i)) // team-mates, so that they survive to be squeezed
		}
		heading := facing + fixed.Degrees(between(-half/4, half/4))
		y.teleport(y.Trucks()[0].Body, corner.Add(fixed.Polar(heading, 15*fixed.Metre)), heading+fixed.HalfTurn)
		y.Bodies.Edit(y.Trucks()[0].Body).Vel = fixed.Polar(heading, -y.Setup.Tuning.Truck.Top)
		y.hold(driver, 0, -1, 0)
		inside := corner.Add(fixed.Polar(facing, 10*fixed.Metre))
		for range 3 * Second {
			y.run(1)
			for _, id := range y.bodiesNear(corner, 18*fixed.Metre) {
				if body := y.Bodies.Get(id); !y.unobstructed(inside, body.Pos) {
					t.Fatalf("seed %d, tick %d: body %+v is outside", seed, y.Tick(), body)
				}
			}
		}
		if len(y.events(Crash)) == 0 || !y.TruckBody(0).Pos.Within(corner, 14*fixed.Metre) {
			t.Fatalf("seed %d: the truck never arrived", seed)
		}
	}
}
