package scene

import (
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// duel is a client's view of player 0, at (20, 20), and an enemy 10 m to the right. A wall stands below them, a
// truck above, and a crate far away.
type duel struct {
	world, confirmed *rules.World
	stage            *Stage
	frame            rules.Frame
}

func newDuel() *duel { return newDuelOf(rules.Deathmatch) }

func newDuelOf(mode rules.Mode) *duel {
	m := &arena.Map{Terrain: must(terrain.New(300, 64))}
	m.Terrain.Fill(100, terrain.Dirt)
	add := func(kind arena.Kind, team arena.Team, x, y float64) {
		o := arena.NewObject(kind, Vec{x, y}.Fixed())
		o.Team = team
		m.Objects = append(m.Objects, o)
	}
	add(arena.Spawn, arena.Metropolis, 20, 20)
	add(arena.Spawn, arena.Resistance, 30, 20)
	add(arena.Wall, arena.NoTeam, 20, 25)
	add(arena.Truck, arena.NoTeam, 20, 15)
	add(arena.Crate, arena.NoTeam, 280, 20)
	add(arena.BombSite, arena.NoTeam, 30, 20)
	tuning := rules.DefaultTuning()
	tuning.Person.Protection, tuning.Round.WarmUp = 0, 3600
	d := &duel{world: rules.NewWorld(must(rules.NewSetup(m, mode, 1, tuning))), stage: NewStage()}
	rules.Step(d.world, &rules.Frame{Commands: []rules.Command{
		{Kind: rules.Join, Player: 0, Team: arena.Metropolis}, {Kind: rules.Join, Player: 1, Team: arena.Resistance},
	}})
	d.unseen(40)
	d.put(0, Vec{20, 20})
	d.put(1, Vec{30, 20})
	d.confirmed = d.world.Clone()
	d.frame.Inputs[1].Aim = rules.AimAt(fixed.HalfTurn)
	d.step()
	return d
}

func (d *duel) put(id rules.PlayerID, pos Vec) {
	d.world.Bodies.Edit(d.world.Player(id).Body).Pos = pos.Fixed()
}

func (d *duel) truth(id rules.PlayerID) Vec {
	pos, _ := d.world.Place(id)
	return VecOf(pos)
}

// unseen steps without capturing, as a rollback does.
func (d *duel) unseen(ticks int) (events []rules.Event) {
	for range ticks {
		events = append(events, rules.Step(d.world, &d.frame)...)
	}
	return events
}

func (d *duel) capture(events []rules.Event) *Scene {
	d.stage.Capture(Take{World: d.world, Confirmed: d.confirmed, Events: events})
	return d.stage.SceneAt(1)
}

func (d *duel) step() *Scene { return d.capture(d.unseen(1)) }

func near(a, b Vec, slack float64) bool { return a.Sub(b).Len() <= slack }

func TestThereIsNoSceneBeforeACapture(t *testing.T) {
	if s := NewStage().Scene(time.Time{}); s != nil {
		t.Errorf("%+v", s)
	}
}

func TestAWalkerIsShownBetweenTicksAndNeverLags(t *testing.T) {
	d, start := newDuel(), time.Unix(100, 0)
	for tick := range 60 {
		d.frame.Inputs[0].Move = rules.MoveOf(2-tick/30*4, 0)
		before := d.truth(0)
		d.unseen(1)
		d.stage.Capture(Take{World: d.world, Confirmed: d.confirmed, At: start})
		if got, want := d.stage.Scene(start.Add(time.Second/240)).Eye, before.Towards(d.truth(0), 0.25); !near(got, want, 1e-6) {
			t.Fatalf("tick %d: a quarter of a tick on, at %v, want %v", tick, got, want)
		}
		if got := d.stage.Scene(start.Add(time.Hour)).Eye; !near(got, d.truth(0), 1e-9) {
			t.Fatalf("tick %d: when the simulation stalls, at %v, want %v", tick, got, d.truth(0))
		}
	}
}

func TestACorrectionIsEasedInButARespawnIsNot(t *testing.T) {
	d := newDuel()
	d.put(1, Vec{30, 21})
	before := Vec{30, 20}
	for range 30 {
		now := d.step().Person(1).Pos
		if !near(now, before, 0.25) {
			t.Fatalf("jumped from %v to %v", before, now)
		}
		before = now
	}
	if !near(before, Vec{30, 21}, 0.01) {
		t.Errorf("after half a second, still at %v", before)
	}
	d.put(1, Vec{50, 21})
	d.step()
	if got := d.stage.SceneAt(0.1).Person(1).Pos; !near(got, Vec{50, 21}, 0.01) {
		t.Errorf("slides through %v", got)
	}
}

func TestARiderStaysInTheSeatThroughTurnsAndCorrections(t *testing.T) {
	d := newDuel()
	d.put(0, Vec{20, 16.8})
	d.frame.Inputs[0].Buttons = rules.Use
	d.step()
	d.frame.Inputs[0] = rules.Input{Move: rules.MoveOf(1, -2)}
	var s *Scene
	for tick := range 120 {
		if tick%20 == 0 {
			body := d.world.Bodies.Edit(d.world.Trucks()[0].Body)
			body.Pos.X, body.Angle = body.Pos.X+fixed.Metre, body.Angle-fixed.Degrees(15)
		}
		d.step()
		s = d.stage.SceneAt(float64(tick%7) / 7)
		if me := s.Person(0); !me.Driving() || me.Pos != s.Trucks[0].At(VecOf(s.Setup.Vehicle(0).SeatOffsets[0])) {
			t.Fatalf("tick %d: %+v is out of the seat of %+v", tick, me, s.Trucks[0])
		}
	}
	if s.Trucks[0].Vel.Len() < 5 || len(s.Marks) == 0 {
		t.Errorf("at %v the truck has left %d marks in the dirt", s.Trucks[0].Vel, len(s.Marks))
	}
}

func TestAPredictedDeathWaitsForTheServer(t *testing.T) {
	d := newDuel()
	d.frame.Inputs[1].Buttons = rules.Fire
	for tick := 0; d.world.Player(0).Alive(); tick++ {
		if d.step(); tick > 600 {
			t.Fatal("nobody died")
		}
	}
	if d.step().Person(0) == nil {
		t.Error("the player fell on a prediction")
	}
	d.confirmed.CopyFrom(d.world.Cosmos)
	if s := d.step(); s.Person(0) != nil || !s.HasEye {
		t.Error("the player outlived a confirmed death, or lost the camera")
	}
}

// However late a shot is learnt of, even after it has hit, its tracer covers the way from muzzle to victim.
func TestALateShotIsDrawnFromItsMuzzle(t *testing.T) {
	for late := 1; late < 20; late++ {
		d := newDuel()
		d.frame.Inputs[1].Buttons = rules.Fire
		events := d.unseen(1)
		d.frame.Inputs[1].Buttons = 0
		d.capture(append(events, d.unseen(late)...))
		from, to, frames := math.Inf(-1), math.Inf(1), 0
		for range 40 {
			for _, share := range []float64{0.25, 0.5, 0.75, 1} {
				s := d.stage.SceneAt(share)
				if len(s.Tracers) > 1 {
					t.Fatalf("%d ticks late: %d tracers", late, len(s.Tracers))
				}
				for _, tracer := range s.Tracers {
					from, to, frames = max(from, tracer.Tail.X), min(to, tracer.Head.X), frames+1
				}
			}
			d.step()
		}
		if from < 29 || to > 20.5 || frames < 4*6 || len(d.stage.SceneAt(1).Tracers) != 0 {
			t.Errorf("%d ticks late: drawn from %.1f to %.1f in %d quarter ticks", late, from, to, frames)
		}
	}
}

func TestALateTracerCatchesUpWithItsBullet(t *testing.T) {
	d := newDuel()
	d.frame.Inputs[1] = rules.Input{Buttons: rules.Fire}
	d.unseen(1)
	d.frame.Inputs[1].Buttons = 0
	d.capture(d.unseen(8))
	var s *Scene
	for range 5 {
		s = d.step()
	}
	if _, bullet := d.world.Bullets.At(0); !near(s.Tracers[0].Head, VecOf(bullet.At(d.world.Tick())), 0.01) {
		t.Errorf("the tracer is at %v and the bullet at %v", s.Tracers[0].Head, VecOf(bullet.At(d.world.Tick())))
	}
}

func TestOnlyEnemiesBehindWallsAreHidden(t *testing.T) {
	d := newDuel()
	if d.step().Person(1).Hidden {
		t.Error("hidden in the open")
	}
	d.put(1, Vec{20, 30})
	if s := d.step(); !s.Person(1).Hidden || s.Person(0).Hidden {
		t.Error("the wall hides the wrong people")
	}
	d.stage.Capture(Take{World: d.world, Viewer: rules.Nobody})
	if s := d.stage.SceneAt(1); s.HasEye || s.Person(1).Hidden {
		t.Error("hidden from a spectator")
	}
}

func TestOnlyWhatIsWatchedIsCaptured(t *testing.T) {
	d := newDuel()
	s := d.step()
	if len(s.Props) != 0 {
		t.Errorf("captured %v from 260 m away", s.Props)
	}
	s.Watch(Around(Vec{280, 20}, 1e12))
	if s = d.capture(nil); len(s.Props) != 1 || s.Props[0].Kind != arena.Crate {
		t.Errorf("a paused game shows %v", s.Props)
	}
}

func TestSeekingBackForgetsWhatHasNotHappenedYet(t *testing.T) {
	d := newDuel()
	earlier := d.world.Clone()
	d.frame.Inputs[1].Buttons = rules.Fire
	shot := func(e Effect) bool { return e.Kind == rules.Shot }
	for range 5 {
		d.step()
	}
	if !slices.ContainsFunc(d.step().Effects, shot) {
		t.Fatal("no shot")
	}
	d.world = earlier
	if s := d.capture(nil); slices.ContainsFunc(s.Effects, shot) || len(s.Tracers) > 0 {
		t.Errorf("%v and %v come from the future", s.Effects, s.Tracers)
	}
}

func TestAGhostShowsWhereAnotherWorldHasThePlayer(t *testing.T) {
	d := newDuel()
	d.put(0, Vec{23, 20})
	d.unseen(1)
	ghost, alive := GhostOf(d.confirmed, 0, "server")
	d.stage.Capture(Take{World: d.world, Confirmed: d.confirmed, Ghosts: []Ghost{ghost}})
	if got := d.stage.SceneAt(0.5).Ghosts; !alive || len(got) != 1 || got[0].Label != "server" || !near(got[0].Pos, Vec{20, 20}, 0.01) {
		t.Errorf("%+v", got)
	}
	if _, alive := GhostOf(d.confirmed, 9, ""); alive {
		t.Error("an empty slot has a ghost")
	}
}

func TestOneGoroutineCapturesWhileAnotherDraws(t *testing.T) {
	d := newDuel()
	d.frame.Inputs[1] = rules.Input{Buttons: rules.Fire}
	var simulating sync.WaitGroup
	simulating.Go(func() {
		for range 300 {
			d.stage.Capture(Take{World: d.world, Events: d.unseen(1)})
		}
	})
	for range 300 {
		s := d.stage.SceneAt(0.5)
		if s.Watch(Around(s.Eye, 20)); len(s.People) != 2 {
			t.Errorf("%d people", len(s.People))
		}
	}
	simulating.Wait()
}

func TestAFrameAllocatesNothing(t *testing.T) {
	d := newDuel()
	d.frame.Inputs[1] = rules.Input{Buttons: rules.Fire}
	frame := func() {
		d.stage.Capture(Take{World: d.world, Events: rules.Step(d.world, &d.frame)})
		d.stage.SceneAt(0.5)
	}
	for range 600 {
		frame()
	}
	if n := testing.AllocsPerRun(200, frame); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
