package physics_test

import (
	"math"
	"slices"
	"testing"

	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/physics"
)

func TestAFreeBodyKeepsItsVelocityInEveryDirection(t *testing.T) {
	for _, vel := range []fixed.Vec{{X: 30, Y: 5130}, {X: -30, Y: -5130}} {
		w := newWorld(t, at(40, 40))
		id := w.add(person, at(20, 20), vel)
		w.run(60)
		if body := w.Get(id); body.Vel != vel || !near(body.Pos, at(20, 20).Add(vel), 0.05) {
			t.Errorf("at %v it became %+v", vel, *body)
		}
	}
}

func TestAHitConservesMomentumAndIsReportedOnce(t *testing.T) {
	w := newWorld(t, at(60, 20))
	a, b := w.add(truck, at(10, 10), at(21, 0)), w.add(person, at(15, 10), fixed.Vec{})
	contacts := w.run(20)
	if !near(w.Get(a).Vel, at(20, 0), 0.02) || !near(w.Get(b).Vel, at(20, 0), 0.02) {
		t.Errorf("the truck leaves at %v and the person at %v, want 20 m/s", w.Get(a).Vel, w.Get(b).Vel)
	}
	if len(contacts) != 1 || contacts[0].A != a || contacts[0].B != b || contacts[0].Speed != 21*metre || !near(contacts[0].Point, at(14.7, 10), 0.3) {
		t.Errorf("contacts: %+v", contacts)
	}
}

func TestAFastPelletBouncesFromTheFaceOfAThinWall(t *testing.T) {
	for _, speed := range []float64{3, 30, 120} {
		w := newWorld(t, at(400, 20), wall(at(300, 10), 0.1, 20))
		id, furthest := w.add(pellet, at(297, 10), at(speed, 0)), fixed.Metres(0)
		var contacts []physics.Contact
		for range 90 {
			contacts = append(contacts, w.run(1)...)
			furthest = max(furthest, w.Get(id).Pos.X)
		}
		if math.Abs(furthest.Float()-299.85) > 0.04 || !near(w.Get(id).Vel, at(-speed/2, 0), 0.01) {
			t.Errorf("at %g m/s it reached %g and left at %v", speed, furthest.Float(), w.Get(id).Vel)
		}
		if len(contacts) != 1 || contacts[0].B != (cosmos.ID{}) {
			t.Errorf("at %g m/s, contacts: %+v", speed, contacts)
		}
	}
}

func TestFrictionSpinsWhatIsNotUpright(t *testing.T) {
	w := newWorld(t, at(40, 10))
	rolls, slides := w.add(barrel, at(5, 1), at(8, -8)), w.add(person, at(20, 1), at(8, -8))
	w.run(10)
	if w.Get(rolls).Spin >= 0 || w.Get(slides).Spin != 0 || w.Get(slides).Vel != at(8, 0) {
		t.Errorf("barrel %+v, person %+v", *w.Get(rolls), *w.Get(slides))
	}
}

func TestBodiesSlideOverTheJointsOfAWall(t *testing.T) {
	var walls []physics.Wall
	for i := range 20 {
		walls = append(walls, wall(at(float64(2+4*i), 5), 4, 1))
	}
	for _, c := range []struct {
		kind         uint16
		reach, speed float64
	}{{person, 0.4, 7}, {truck, 1.2, 25}} {
		w := newWorld(t, at(80, 20), walls...)
		id := w.add(c.kind, at(5.1, 5.5+c.reach-0.005), at(c.speed, 0))
		if w.run(120); !near(w.Get(id).Vel, at(c.speed, 0), 0.5) {
			t.Errorf("kind %d caught on a joint: %+v", c.kind, *w.Get(id))
		}
	}
}

func TestLayersChooseWhoCollidesButEveryoneHitsWalls(t *testing.T) {
	w := newWorld(t, at(20, 20), wall(at(15, 10), 1, 20))
	passer, bystander := w.add(ghost, at(5, 10), at(10, 0)), w.add(person, at(10, 10), fixed.Vec{})
	w.run(90)
	if !near(w.Get(passer).Pos, at(14.1, 10), 0.04) || w.Get(bystander).Pos != at(10, 10) {
		t.Errorf("ghost at %v, person at %v", w.Get(passer).Pos, w.Get(bystander).Pos)
	}
}

func TestAPileFallsAsleepAndThenNothingChanges(t *testing.T) {
	w := newWorld(t, at(30, 30))
	for i := range 60 {
		w.add(uint16(crate+i%3), at(10+float64(i%8), 10+float64(i/8)), at(float64(4-i%8), float64(4-i/8)))
	}
	w.run(400)
	hash := w.cosmos.Hash()
	if w.run(5); len(w.Awake(nil)) != 0 || w.cosmos.Rehash() != hash {
		t.Errorf("%d bodies are still awake", len(w.Awake(nil)))
	}
}

func TestASleeperWakesWhenHitButNotWhenPassed(t *testing.T) {
	w := newWorld(t, at(30, 30))
	passed, _ := w.AddAsleep(physics.Body{Kind: crate, Pos: at(8, 10.95)})
	hit, _ := w.AddAsleep(physics.Body{Kind: crate, Pos: at(12, 10)})
	walker := w.add(person, at(5, 10), at(8, 0))
	w.run(50)
	if !slices.Equal(w.Awake(nil), []cosmos.ID{hit, walker}) || w.Get(hit).Pos.X <= 12*metre || w.Get(passed).Pos != at(8, 10.95) {
		t.Errorf("awake: %v", w.Awake(nil))
	}
}

func TestAPushOffCentreSpins(t *testing.T) {
	w := newWorld(t, at(10, 10))
	id, _ := w.AddAsleep(physics.Body{Kind: crate, Pos: at(5, 5)})
	w.Push(id, at(0, 160), at(5.5, 5))
	// A square's moment of inertia is a sixth of its mass times its area.
	if body := w.Get(id); body.Vel != at(0, 2) || math.Abs(float64(body.Spin)*2*math.Pi/65536-6) > 0.01 || len(w.Awake(nil)) != 1 {
		t.Errorf("%+v", *body)
	}
}

func TestBodiesInOneSpotOrInsideAWallComeApart(t *testing.T) {
	for kind := range uint16(truck + 1) {
		w := newWorld(t, at(60, 60), wall(at(10, 10), 2, 2))
		a, b := w.add(kind, at(30, 30), fixed.Vec{}), w.add(kind, at(30, 30), fixed.Vec{})
		buried := w.add(kind, at(10, 10), fixed.Vec{})
		w.run(90)
		if near(w.Get(a).Pos, w.Get(b).Pos, 0.75) || !w.scene.Free(w.Get(buried).Pos, fixed.Centimetres(35)) {
			t.Errorf("kind %d: %v, %v and %v", kind, w.Get(a).Pos, w.Get(b).Pos, w.Get(buried).Pos)
		}
	}
}

func TestATruckPushesNothingThroughAWallOrACorner(t *testing.T) {
	centre := at(50, 50)
	for seed := range 200 {
		// A pen of walls 0.5 m thick, which meet only along their inner edges' ends.
		random := fixed.Rand(seed)
		turn := fixed.Angle(seed % 2 * int(random.Between(0, 16383)))
		var walls []physics.Wall
		for side := range fixed.Angle(4) {
			facing := turn + side*fixed.QuarterTurn
			pen := wall(centre.Add(fixed.Polar(facing, fixed.FromFloat(12.25))), 0.5, 24.01)
			pen.Angle = facing
			walls = append(walls, pen)
		}
		w := newWorld(t, at(100, 100), walls...)
		goal := at(11.4, 11.4*float64(seed/2%2))
		for i := range random.Between(1, 9) {
			pos := goal.Sub(at(1.1*float64(i%3), 1.1*float64(i/3))).Rotate(turn)
			w.AddAsleep(physics.Body{Kind: uint16(random.Between(person, barrel)), Pos: centre.Add(pos), Angle: turn})
		}
		heading := goal.Angle() + turn + fixed.Angle(random.Between(-700, 700))
		rammer, _ := w.Add(physics.Body{Kind: truck, Pos: centre, Angle: heading, Vel: fixed.Polar(heading, 25*metre)})
		for tick := range 90 {
			// Odd pairs of seeds hold full speed, which no engine could.
			if body := w.Edit(rammer); seed/4%2 == 1 {
				body.Vel = fixed.Polar(heading, 25*metre)
			} else {
				body.Vel = body.Vel.Add(fixed.Polar(heading, metre/4)).Limit(25 * metre)
			}
			w.run(1)
			for slot := range w.Slots() {
				_, body := w.At(slot)
				if p := body.Pos.Sub(centre).Rotate(-turn); max(p.X.Abs(), p.Y.Abs()) > 12*metre {
					t.Fatalf("seed %d, tick %d: a body of kind %d is at %v in the pen", seed, tick, body.Kind, p)
				}
			}
		}
	}
}

func TestRollbacksOfAnyDepthMatchTheStraightRun(t *testing.T) {
	const ticks = 400
	for seed := range 3 {
		random := fixed.Rand(seed)
		straight := newWorld(t, at(16, 16))
		straight.pile(fixed.Vec{}, &random)
		confirmed, predicted := worldOn(t, straight.scene), worldOn(t, straight.scene)
		confirmed.cosmos.CopyFrom(straight.cosmos)
		hashes := make([]uint64, ticks+20)
		for tick := range hashes {
			straight.stir(tick)
			hashes[tick] = straight.cosmos.Rehash()
		}
		for tick := 0; tick < ticks; {
			predicted.cosmos.Rollback(confirmed.cosmos)
			wrong := int(random.Between(0, 1)) * 1000
			for ahead := range int(random.Between(1, 12)) {
				if predicted.stir(tick + ahead + wrong); wrong == 0 && predicted.cosmos.Hash() != hashes[tick+ahead] {
					t.Fatalf("seed %d: tick %d, predicted from %d, differs", seed, tick+ahead, tick)
				}
			}
			for range random.Between(1, 6) {
				confirmed.stir(tick)
				tick++
			}
			if err := predicted.Validate(); err != nil {
				t.Fatalf("seed %d, tick %d: %v", seed, tick, err)
			}
		}
	}
}

func TestTheFarCornerPlaysExactlyLikeTheNearOne(t *testing.T) {
	var worlds [2]*world
	origins := [2]fixed.Vec{at(8, 8), at(4072, 4072)}
	for i, origin := range origins {
		random := fixed.Rand(7)
		worlds[i] = newWorld(t, at(4096, 4096), room(origin)...)
		worlds[i].pile(origin, &random)
		for tick := range 300 {
			// The index files sleepers in an order that depends on where they are.
			for slot := range worlds[i].Slots() {
				id, body := worlds[i].At(slot)
				*worlds[i].Edit(id) = physics.Body{Pos: body.Pos, Vel: body.Vel, Spin: body.Spin, Angle: body.Angle, Kind: body.Kind}
			}
			worlds[i].stir(tick)
		}
	}
	for slot := range worlds[0].Slots() {
		_, a := worlds[0].At(slot)
		_, b := worlds[1].At(slot)
		if a.Pos.Sub(origins[0]) != b.Pos.Sub(origins[1]) || a.Vel != b.Vel || a.Angle != b.Angle {
			t.Fatalf("body %d: %+v against %+v", slot, *a, *b)
		}
	}
}

func TestStepsAndCastsDoNotAllocate(t *testing.T) {
	random, tick := fixed.Rand(1), 0
	w := newWorld(t, at(16, 16))
	w.pile(fixed.Vec{}, &random)
	rays, found := []physics.Ray{{From: at(1, 1), To: at(20, 15), Mask: solid}}, make([]cosmos.ID, 0, 200)
	work := func() {
		tick++
		w.stir(tick)
		w.stepper.Cast(w.Bodies, rays)
		w.Near(found, at(2, 2), at(9, 9))
		w.scene.Clear(at(1, 1), at(15, 15), solid)
		w.scene.Free(at(1, 1), metre)
	}
	for range 100 {
		work()
	}
	if allocations := testing.AllocsPerRun(100, work); allocations != 0 {
		t.Errorf("%g allocations a tick", allocations)
	}
}

func TestBuildIsStable(t *testing.T) {
	if first := physics.Build(); first == 0 || first != physics.Build() {
		t.Errorf("%08x, then %08x", first, physics.Build())
	}
}

func TestThousandsOfDistantSleepersChangeNothing(t *testing.T) {
	small, large := newWorld(t, at(400, 400)), newWorld(t, at(400, 400))
	large.Bodies = physics.NewBodies(cosmos.New(), large.scene, 8192)
	for _, w := range []*world{small, large} {
		random := fixed.Rand(1)
		w.pile(at(0, 0), &random)
		w.pile(at(22, 27), &random)
		w.AddAsleep(physics.Body{Kind: truck, Pos: at(60, 10)})
		w.add(crate, at(50, 10), at(30, 0))
	}
	for i := range 6000 {
		large.AddAsleep(physics.Body{Kind: crate, Pos: at(200+float64(i%80)*2, 200+float64(i/80)*2)})
	}
	for tick := range 120 {
		if a, b := small.run(1), large.run(1); !slices.Equal(a, b) || !slices.Equal(small.Awake(nil), large.Awake(nil)) {
			t.Fatalf("tick %d differs: %v and %v", tick, a, b)
		}
	}
}
