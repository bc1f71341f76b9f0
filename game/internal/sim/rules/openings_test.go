package rules

import (
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// partition is a wall down x = 50, with an opening at y = 50 and some other things.
func partition(t *testing.T, kind arena.Kind, width float64, more ...arena.Object) *yard {
	t.Helper()
	gap := thing(kind, 50, 50)
	gap.Angle, gap.Size.X = fixed.QuarterTurn, fixed.FromFloat(width)
	return newYard(t, append(more, gap, wall(50, 40-width/2, 0.6, 20), wall(50, 60+width/2, 0.6, 20))...)
}

func (y *yard) harm(id PlayerID) (sum int32) {
	for _, e := range y.events(Hit) {
		if e.Victim == id {
			sum += e.Amount
		}
	}
	return sum
}

func (y *yard) fireAt(id, victim PlayerID) {
	y.aim(id, y.pos(victim))
	y.tap(id, Fire)
	y.run(Second / 2)
}

func TestADoorStopsSightAndBulletsUntilSomebodyComesAndShutsBehindThem(t *testing.T) {
	y := partition(t, arena.Door, 2)
	ann, bob := y.add(arena.Metropolis, at(44, 50)), y.add(arena.Resistance, at(62, 50))
	y.fireAt(ann, bob)
	if y.CanSee(ann, y.pos(bob)) || y.CanSee(bob, y.pos(ann)) || y.harm(bob) > 0 || y.Openness(0) != 0 {
		t.Fatalf("a shut door let through sight, or %d damage", y.harm(bob))
	}
	y.hold(ann, 1, 0, Sprint)
	for y.pos(ann).X < 52*fixed.Metre && y.Tick() < 5*Second {
		y.run(1)
		if _, vel := y.Place(ann); y.pos(ann).X > 47*fixed.Metre && vel.X < 7*fixed.Metre || y.CanSee(bob, at(44, 50)) != (y.Openness(0) > 0) {
			t.Fatalf("at %v the runner's speed is %v, and the door is %v open", y.pos(ann), vel, y.Openness(0))
		}
	}
	y.hold(ann, 0, 0, 0)
	y.run(doorWait + Second)
	if len(y.events(DoorOpened)) != 1 || len(y.events(DoorShut)) != 1 || y.Openness(0) != 0 || y.pos(ann).X < 52*fixed.Metre {
		t.Fatalf("the runner is at %v, after %+v and %+v", y.pos(ann), y.events(DoorOpened), y.events(DoorShut))
	}
}

func TestHuggingTheWallLeavesADoorShutAndACrateWedgesItOpen(t *testing.T) {
	y := partition(t, arena.Door, 2, thing(arena.Crate, 30, 30))
	ann := y.add(arena.Metropolis, at(49.29, 48.2))
	if y.run(Second); y.Openness(0) != 0 {
		t.Fatal("somebody beside the door opened it")
	}
	y.put(ann, at(49, 50))
	y.run(Second)
	crate, _ := y.Bodies.At(0)
	y.put(ann, at(40, 50))
	y.teleport(crate, at(50, 50), 0)
	if y.run(4 * Second); y.Openness(0) != fixed.One || y.Bodies.Get(crate).Pos != at(50, 50) {
		t.Fatalf("the door is %v open, and the crate at %v", y.Openness(0), y.Bodies.Get(crate).Pos)
	}
}

func TestGlassStopsPeopleButNotSightAndIsMendedForANewRound(t *testing.T) {
	y := partition(t, arena.Glass, 2)
	ann, bob := y.add(arena.Metropolis, at(47, 50)), y.add(arena.Resistance, at(60, 50))
	y.hold(ann, 1, 0, Sprint)
	if y.run(2 * Second); y.pos(ann).X > 50*fixed.Metre || !y.CanSee(ann, y.pos(bob)) {
		t.Fatalf("the runner is at %v, or can't see through", y.pos(ann))
	}
	y.hold(ann, 0, 0, 0)
	y.fireAt(ann, bob)
	y.hold(ann, 1, 0, 0)
	if y.run(Second); y.harm(bob) != y.Setup.Tuning.Guns[Rifle].Damage || y.pos(ann).X < 52*fixed.Metre || len(y.events(Shattered)) != 1 {
		t.Fatalf("a shot did %d, and the walker is at %v", y.harm(bob), y.pos(ann))
	}
	if y.command(Command{Kind: Restart}); y.Openness(0) != 0 {
		t.Fatal("the pane is still broken")
	}
}

func TestWhatBreaksGlass(t *testing.T) {
	for name, deed := range map[string]func(y *yard, id PlayerID){
		"a hand":    func(y *yard, id PlayerID) { y.tap(id, Use) },
		"a knife":   func(y *yard, id PlayerID) { y.arm(id, Knife); y.tap(id, Fire) },
		"a shotgun": func(y *yard, id PlayerID) { y.arm(id, Shotgun); y.tap(id, Fire) },
		"a dash":    func(y *yard, id PlayerID) { y.tap(id, Dash) },
		"a grenade": func(y *yard, id PlayerID) { y.tap(id, Throw) },
		"a blast": func(y *yard, _ PlayerID) {
			y.blasts = append(y.blasts, blast{cause: Event{Player: Nobody, Pos: at(55, 50)}, tuning: y.Setup.Tuning.Grenade.Blast})
		},
	} {
		y := partition(t, arena.Glass, 2)
		id := y.add(arena.Metropolis, at(49.2, 50))
		y.run(Second)
		before := len(y.events(Shattered))
		deed(y, id)
		if y.run(Second / 2); before != 0 || len(y.events(Shattered)) != 1 || len(y.events(Crash)) != 0 || y.Openness(0) != fixed.One {
			t.Errorf("%s gave %+v and %+v", name, y.events(Shattered), y.events(Crash))
		}
	}
}

func TestATruckGoesThroughADoorOrAWindowWithoutAScratch(t *testing.T) {
	for _, kind := range []arena.Kind{arena.Door, arena.Glass} {
		y := partition(t, kind, 5, thing(arena.Truck, 10, 50))
		y.hold(y.crew(arena.Metropolis, 0, 1)[0], 0, -1, 0)
		if y.run(4 * Second); y.TruckBody(0).Pos.X < 60*fixed.Metre || len(y.events(Crash)) > 0 {
			t.Errorf("%v: the truck is at %v after %+v", kind, y.TruckBody(0).Pos, y.events(Crash))
		}
	}
}

func TestAFenceStopsPeopleButNotBulletsAndSandbagsHalveThem(t *testing.T) {
	full := DefaultTuning().Guns[Rifle].Damage
	for _, c := range []struct {
		kind arena.Kind
		x    float64
		want int32
	}{{arena.Fence, 51, full}, {arena.Sandbags, 51, full - full/2}, {arena.Sandbags, 53, full}} {
		y := partition(t, c.kind, 4)
		ann, bob := y.add(arena.Metropolis, at(42, 50)), y.add(arena.Resistance, at(c.x, 50))
		y.fireAt(ann, bob)
		y.fireAt(bob, ann)
		y.hold(ann, 1, 0, Dash)
		if y.run(3 * Second); y.harm(bob) != c.want || y.harm(ann) != full || y.pos(ann).X > 50*fixed.Metre {
			t.Errorf("%+v: they took %d and %d, and the walker is at %v", c, y.harm(bob), y.harm(ann), y.pos(ann))
		}
	}
}

func TestABushHidesOnlyTheQuietAndOnlyFromAfar(t *testing.T) {
	y := newYard(t, thing(arena.Bush, 50, 50))
	ann, bob := y.add(arena.Metropolis, at(50, 50)), y.add(arena.Resistance, at(60, 50))
	expect := func(when string, seen bool) {
		t.Helper()
		if y.CanSee(bob, y.pos(ann)) != seen || !y.CanSee(ann, y.pos(bob)) {
			t.Fatalf("%s: seen is %v, and seeing out %v", when, !seen, y.CanSee(ann, y.pos(bob)))
		}
	}
	y.run(2 * Second)
	expect("standing", false)
	y.fireAt(bob, ann)
	if y.harm(ann) == 0 {
		t.Fatal("the bush stopped a bullet")
	}
	y.tap(ann, Fire)
	expect("firing", true)
	y.run(2 * Second)
	y.hold(ann, 0, 1, Steady)
	y.run(10)
	expect("creeping", false)
	y.hold(ann, 0, -1, 0)
	y.run(15)
	expect("walking", true)
	y.hold(ann, 0, 0, 0)
	y.run(Second)
	expect("standing again", false)
	y.put(bob, at(52, 50))
	expect("from nearby", true)
}

func TestOpeningsRollBackAndForgedOnesAreRefused(t *testing.T) {
	pane := thing(arena.Glass, 55, 50)
	pane.Angle = fixed.QuarterTurn
	y := partition(t, arena.Door, 2, pane)
	ann := y.add(arena.Metropolis, at(46, 50))
	start := y.Clone()
	y.hold(ann, 1, 0, Fire)
	y.run(3 * Second)
	want, opened := y.Hash(), len(y.events(DoorOpened))+len(y.events(Shattered))
	y.CopyFrom(start.Cosmos)
	if y.Sees(at(46, 50), at(52, 50)) {
		t.Fatal("the door stayed open through a rollback")
	}
	if y.run(3 * Second); y.Hash() != want || opened != 2 {
		t.Fatalf("%d things opened, and a second run differs: %v", opened, y.Hash() != want)
	}

	for name, forge := range map[string]func(w *World){
		"too few":       func(w *World) { w.openings.Resize(1) },
		"a pane ajar":   func(w *World) { w.openings.Edit(0).Until = 5 },
		"a broken door": func(w *World) { w.openings.Edit(1).Until = never },
		"shut too soon": func(w *World) { *w.openings.Edit(1) = opening{Since: 9, Until: 5} },
	} {
		forged := start.Clone()
		forge(forged)
		if err := start.Clone().ApplyDelta(forged.AppendDelta(nil, start.Cosmos)); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}
