package lab

import (
	"slices"
	"strings"
	"testing"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

const (
	east  rules.Aim = 0
	south rules.Aim = rules.AimSteps / 4
	west  rules.Aim = rules.AimSteps / 2
)

func TestAnInputMovesTheLocalPlayerOnTheVeryNextTick(t *testing.T) {
	r := start(t, byTest, Config{Match: duel(20, steady()), Clients: 2, Path: Symmetric(200*ms, 0, 0)}).settle()
	me := r.screens[0]
	before, _ := me.view.Predicted.Place(0)
	tick := me.view.Predicted.Tick()

	me.input.Move = rules.MoveOf(rules.FullTilt, 0)
	r.run(1)
	after, _ := me.view.Predicted.Place(0)
	if me.view.Predicted.Tick() != tick+1 || after.X <= before.X {
		t.Errorf("from tick %d to %d the player went from %v to %v", tick, me.view.Predicted.Tick(), before, after)
	}
	if truth, _ := r.Server().World().Place(0); truth != before {
		t.Error("the server knew already, so the test proves nothing")
	}
	r.run(rules.Second)
	if len(me.corrections) > 0 {
		t.Errorf("the player's own walk was corrected: %v", &me.corrections[0])
	}
}

// The ticks between a client's first state and its first input are predicted as the server will run them.
func TestJoiningWithAKeyHeldIsNotCorrected(t *testing.T) {
	for _, roundTrip := range []time.Duration{20 * ms, 150 * ms, 300 * ms} {
		r := start(t, byTest, Config{Match: duel(20, steady()), Clients: 1, Path: Symmetric(roundTrip, 0, 0)})
		me := r.screens[0]
		me.input = rules.Input{Move: rules.MoveOf(rules.FullTilt, 0), Aim: south}
		r.run(4 * rules.Second)
		if place, _ := r.Server().World().Place(0); place.X < at(42, 0).X {
			t.Fatalf("%v: the player has only come to %v", roundTrip, place)
		}
		for _, c := range me.corrections {
			if c.Late > 0 {
				t.Errorf("%v: %v", roundTrip, &c)
			}
		}
	}
}

func TestCorrectionsNameTheirCauseEntityFieldAndValues(t *testing.T) {
	r := start(t, byTest, Config{Match: duel(20, steady()), Clients: 2, Path: Symmetric(100*ms, 0, 0)}).settle()
	me := r.screens[0]
	mustExplain := func(cause guess.Cause, entity, field string) {
		t.Helper()
		r.run(rules.Second)
		if len(me.corrections) == 0 {
			t.Fatalf("no correction for %v", cause)
		}
		if c := me.corrections[0]; c.Cause != cause || c.Entity != entity || c.Field != field || c.Predicted == c.Confirmed || c.Depth == 0 ||
			!strings.Contains(c.String(), entity+" moved 0.") {
			t.Errorf("got %v, want a %v in %s %s", &c, cause, entity, field)
		}
		me.corrections = nil
	}
	r.screens[1].input.Move = rules.MoveOf(0, rules.FullTilt)
	mustExplain(guess.RemoteInput, "player 1", "bodies.Pos.Y")

	r.SetPath(0, link.Path{Up: link.Conditions{Outage: true}, Down: r.Path(0).Down})
	me.input.Move = rules.MoveOf(rules.FullTilt, 0)
	mustExplain(guess.LateInput, "player 0", "bodies.Pos.X")
	if late := r.Client(0).Report().LateInputs; late < 40 {
		t.Errorf("%d late inputs in a second's outage", late)
	}
}

// Player 0 is predicted to fire at once. Player 1's earlier shot is learnt of later, and comes before it in the rollback.
func TestAnExtraEventBeforeAPredictedShotMakesNoSecondBang(t *testing.T) {
	r := start(t, byTest, Config{Match: duel(20, steady()), Clients: 2, Path: Symmetric(200*ms, 0, 0)}).settle()
	for _, player := range []int{1, 0} {
		r.screens[player].input = rules.Input{Aim: south, Buttons: rules.Fire}
		r.run(2)
		r.screens[player].input.Buttons = 0
	}
	if me := r.screens[0]; me.count(rules.Shot, 0) != 1 || me.count(rules.Shot, 1) != 0 {
		t.Fatal("the own shot should have been shown before the other was known")
	}
	r.run(2 * rules.Second)
	if me := r.screens[0]; len(me.corrections) == 0 || me.count(rules.Shot, 0) != 1 {
		t.Errorf("%d bangs after %d rollbacks", me.count(rules.Shot, 0), len(me.corrections))
	}
}

func TestARemoteShotInsideOneRollbackIsShownOnce(t *testing.T) {
	tuning := steady()
	tuning.Person.SpawnGun = rules.Marksman
	r := start(t, byTest, Config{Match: duel(4, tuning), Clients: 2, Path: Symmetric(200*ms, 0, 0)}).settle()
	victim := r.screens[0]
	victim.frame = func(v *client.View) {
		if v.Predicted.Bullets.Len() > 0 {
			t.Error("the bullet outlived the rollback, so the test proves nothing")
		}
	}
	r.screens[1].input = rules.Input{Aim: west, Buttons: rules.Fire}
	r.run(2)
	r.screens[1].input.Buttons = 0
	r.run(2 * rules.Second)
	if shots, hits := victim.count(rules.Shot, 1), victim.count(rules.Hit, 1); shots != 1 || hits != 1 {
		t.Errorf("the victim was shown %d shots and %d hits", shots, hits)
	}
	if hits := r.Client(0).Report().Hits; hits.Taken != 1 || hits.Seen != 0 {
		t.Errorf("%+v, want one hit taken and none seen coming", hits)
	}
}

func TestAPredictedLethalHitThatMissesKillsNobody(t *testing.T) {
	tuning := steady()
	tuning.Person.SpawnGun, tuning.Guns[rules.Marksman].Damage = rules.Marksman, 1000
	r := start(t, byTest, Config{Match: duel(6, tuning), Clients: 2, Path: Symmetric(400*ms, 0, 0)}).settle()
	shooter, predictedDead := r.screens[0], false
	shooter.frame = func(v *client.View) {
		predictedDead = predictedDead || v.Predicted.Player(1).Status == rules.Dead
		if v.Confirmed.Player(1).Status == rules.Dead || v.Confirmed.Player(0).Score != (rules.Score{}) {
			t.Fatal("the confirmed world has the death")
		}
	}
	r.screens[1].input.Move = rules.MoveOf(0, rules.FullTilt)
	r.run(15)
	shooter.input = rules.Input{Aim: east, Buttons: rules.Fire}
	r.run(2)
	shooter.input.Buttons = 0
	r.run(2 * rules.Second)
	hits := r.Client(0).Report().Hits
	if !predictedDead || hits.Predicted != 1 || hits.Confirmed != 0 || shooter.count(rules.Kill, 0) != 0 {
		t.Errorf("predicted dead: %v, %+v, %d kill lines", predictedDead, hits, shooter.count(rules.Kill, 0))
	}
}

func TestFiringAndSwappingWithinARoundTripConverges(t *testing.T) {
	r := start(t, byTest, Config{Match: duel(20, steady()), Clients: 2, Path: Symmetric(300*ms, 30*ms, 0.2)}).settle()
	me := r.screens[0]
	for _, buttons := range []rules.Buttons{rules.Fire, rules.Swap, 0, rules.Fire, 0, rules.Swap, rules.Fire, 0} {
		me.input = rules.Input{Aim: south, Buttons: buttons}
		r.run(4)
	}
	r.run(3 * rules.Second)
	r.mustAgree()
	truth, predicted := r.Server().World(), me.view.Predicted
	if p := truth.Player(0); p.Shots == 0 || p.Guns != predicted.Player(0).Guns || truth.Bullets.Len() != predicted.Bullets.Len() || me.count(rules.Shot, 0) != int(p.Shots) {
		t.Errorf("%d shots and %v on the server; %d shown and %v predicted", p.Shots, p.Guns, me.count(rules.Shot, 0), predicted.Player(0).Guns)
	}
}

func TestARoundTripOfASecondAndAHalfIsBoundedWarnedOfAndSurvived(t *testing.T) {
	r := start(t, byBots, Config{Match: builtin("arena", 1), Clients: 1, Bots: 3, Path: Symmetric(50*ms, 0, 0)}).settle()
	me, replayed := r.screens[0], 0
	me.frame = func(v *client.View) { replayed += v.Figures.RollbackTicks }
	r.SetPath(0, Symmetric(1500*ms, 10*ms, 0))
	r.run(5 * rules.Second)
	late := r.Client(0).Report().LateInputs
	r.run(3 * rules.Second)
	if me.view.Warning == "" || r.Client(0).Report().LateInputs > late+2 {
		t.Errorf("warning %q, and %d inputs still late", me.view.Warning, r.Client(0).Report().LateInputs-late)
	}
	if most := 8*int(rules.Second)*client.ReplayTicks*11/10 + client.MaxDepth; replayed > most || replayed == 0 {
		t.Errorf("%d ticks simulated again, want at most %d", replayed, most)
	}
	r.SetPath(0, Symmetric(50*ms, 0, 0))
	r.run(8 * rules.Second)
	if c := r.mustAgree().Clients[0]; me.view.Warning != "" || me.view.Figures.Lag > 8 || c.Joins != 1 || c.StateSnapshots != 1 {
		t.Errorf("afterwards: warning %q, lag %d, %v", me.view.Warning, me.view.Figures.Lag, c)
	}
}

func TestThreeClientsRideOneTruckAcrossTheMap(t *testing.T) {
	match := field(512, steady(), arena.NewObject(arena.Truck, at(16, 256)),
		spawn(arena.Resistance, 15, 260), spawn(arena.Resistance, 17, 252), spawn(arena.Resistance, 19, 260), spawn(arena.Metropolis, 500, 10))
	// The fourth client joins first, and is somebody for the three friends to be against.
	r := start(t, byTest, Config{
		Match: match, Clients: 4, Path: Symmetric(150*ms, 20*ms, 0.05), Paths: map[int]link.Path{3: {}},
		Client: func(index int, c *client.Config) { c.Party = uint32(1 + index/3) },
	}).settle()
	for index, s := range r.screens[:3] {
		me := rules.PlayerID(index)
		s.pilot = func(w *rules.World) rules.Input { return rideEast(w, me) }
		s.frame = func(v *client.View) {
			truck := v.Predicted.TruckBody(0)
			if p := v.Predicted.Player(me); p.Status == rules.Riding {
				if pos, _ := v.Predicted.Place(me); pos != truck.Pos.Add(v.Predicted.Setup.Vehicle(p.Truck).SeatOffsets[p.Seat].Rotate(truck.Angle)) {
					t.Fatalf("player %d slid off the seat", me)
				}
			} else if truck.Pos.X > 30*fixed.Metre {
				t.Fatalf("player %d was left behind at tick %d", me, v.Predicted.Tick())
			}
		}
	}
	w := r.Server().World()
	for w.TruckBody(0).Pos.X < 490*fixed.Metre {
		if r.run(1); w.Tick() > 60*rules.Second {
			t.Fatalf("the truck got to %v with %d aboard", w.TruckBody(0).Pos, w.Trucks()[0].Aboard())
		}
	}
	if report := r.mustAgree(); report.Match.MaxRiders != 3 || w.Trucks()[0].Aboard() != 3 {
		t.Errorf("%+v", report.Match)
	}
}

// rideEast walks to truck 0 and boards it. Whoever gets the wheel waits for the other two.
func rideEast(w *rules.World, me rules.PlayerID) (in rules.Input) {
	p := w.Player(me)
	if p.Status == rules.Riding {
		if in.Aim = rules.Aim(w.Tick() * 9); p.Seat == 0 && w.Trucks()[0].Aboard() == 3 {
			in.Move = rules.MoveOf(0, -rules.FullTilt)
		}
		return in
	}
	pos, _ := w.Place(me)
	way := w.TruckBody(0).Pos.Sub(pos)
	in.Move = rules.MoveOf(int(way.X/fixed.Metre), int(way.Y/fixed.Metre))
	if action, _ := w.UseOf(me); action == rules.Board && p.Input.Buttons == 0 {
		in.Buttons = rules.Use
	}
	return in
}

// The recording of a client rests on this.
func TestThePredictedWorldFollowsFromItsBasisAndThePlayersOwnInputs(t *testing.T) {
	truths, inputs := map[rules.Tick]*rules.World{}, map[rules.Tick]rules.Input{}
	r := start(t, byBots, Config{
		Match: builtin("arena", 2), Clients: 1, Bots: 3, Path: Symmetric(700*ms, 40*ms, 0.2),
		Server: func(c *server.Config) {
			c.Observers = []server.Observer{{Applied: func(_ *match.Turn, w *rules.World, _ []rules.Event) {
				if w.Tick()%7 == 0 {
					truths[w.Tick()] = w.Clone()
				}
			}}}
		},
		Client: func(_ int, c *client.Config) {
			c.Observers = append(c.Observers, client.Observer{Sent: func(tick rules.Tick, c match.Control) { inputs[tick] = c.Input }})
		},
	})
	var checked []rules.Tick
	r.screens[0].frame = func(v *client.View) {
		if truths[v.Basis] == nil {
			return
		}
		w, frame := truths[v.Basis].Clone(), new(rules.Frame)
		for w.Tick() < v.Predicted.Tick() {
			guess.Frame(frame, w, v.Me, inputs[w.Tick()+1])
			rules.Step(w, frame)
		}
		if checked = append(checked, v.Basis); !w.Equal(v.Predicted.Cosmos) {
			t.Fatalf("tick %d does not follow from tick %d", w.Tick(), v.Basis)
		}
	}
	r.run(30 * rules.Second)
	if bases := len(slices.Compact(checked)); bases < 10 {
		t.Errorf("only %d bases were checked: %v", bases, r.Report())
	}
}
