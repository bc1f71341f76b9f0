package lab

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

func TestABadLinkCostsRollbacksAndNothingElse(t *testing.T) {
	const roundTrip, jitter = 150 * ms, 20 * ms
	for seed := range uint64(3) {
		r := start(t, byBots, Config{Match: builtin("arena", seed), Seed: seed, Clients: 2, Path: Symmetric(roundTrip, jitter, 0.05)})
		r.run(30 * rules.Second)
		for _, c := range r.mustAgree().Clients {
			mostLead := float64(roundTrip/2+jitter)/float64(match.TickPeriod) + 3
			if c.Rollbacks == 0 || c.StateSnapshots != 1 || c.Malformed > 0 || c.LateInputs*100 >= c.Inputs || c.LeadTicks > mostLead {
				t.Errorf("seed %d: %v", seed, c)
			}
		}
	}
}

func TestAFaultIsCountedAndRepairedWithinASecond(t *testing.T) {
	for seed := range uint64(6) {
		r := start(t, byBots, Config{
			Match: builtin("arena", seed), Seed: seed, Clients: 2, Path: Symmetric(150*ms, 20*ms, 0.05), FaultAt: 300, SyncState: seed%3 == 0,
		})
		for r.Client(0).Report().Desyncs == 0 && r.ticks < 400 {
			r.run(1)
		}
		if !r.config.SyncState && r.Report().Err() == nil {
			t.Errorf("seed %d: the report misses a client that is out of step", seed)
		}
		r.run(2 * rules.Second)
		clients := r.mustAgree().Clients
		if c := clients[0]; c.Desyncs != 1 || c.MaxRepairTicks == 0 || c.MaxRepairTicks > rules.Second || c.Joins != 1 || clients[1].Desyncs != 0 {
			t.Errorf("seed %d: %v", seed, c)
		}
		if !slices.ContainsFunc(r.screens[0].corrections, func(c client.Correction) bool {
			return c.Cause == guess.Desync && c.Field == "match.Stats.TruckMetres"
		}) {
			t.Errorf("seed %d: no correction names the flipped field", seed)
		}
	}
}

func TestARepairWaitsForNoRetransmission(t *testing.T) {
	var slow []uint64
	for seed := range uint64(40) {
		r := start(t, byTest, Config{Match: duel(20, steady()), Seed: seed, Clients: 1, Path: Symmetric(150*ms, 0, 0), FaultAt: 120})
		r.run(100)
		r.SetPath(0, Symmetric(150*ms, 0, 0.15))
		r.run(2 * rules.Second)
		// The round trip is nine ticks, and a retransmission takes more than another.
		c := r.mustAgree().Clients[0]
		if c.StateSnapshots != 2 || r.Server().Stats().States != 2 {
			t.Errorf("seed %d: %d states were sent: %v", seed, r.Server().Stats().States, c)
		}
		if c.MaxRepairTicks > 20 {
			slow = append(slow, seed)
		}
	}
	// One copy alone would be lost about six times. All three are lost once in 300.
	if len(slow) > 1 {
		t.Errorf("the repair waited with the seeds %v", slow)
	}
}

func randomConditions(random *rand.Rand) link.Conditions {
	delay := time.Duration(random.IntN(300)) * ms
	return link.Conditions{
		Delay: delay, Jitter: time.Duration(random.Float64() * float64(delay)),
		Loss: random.Float64() * random.Float64() * 0.6, Duplicate: random.Float64() * 0.2, Outage: random.IntN(6) == 0,
	}
}

// followTurns demands that each client learns exactly the server's turns, with no gaps.
func followTurns(t *testing.T, config *Config) {
	type key struct {
		played [16]byte
		tick   rules.Tick
	}
	truth := map[key]match.Turn{}
	config.Server = func(c *server.Config) {
		var played [16]byte
		c.Observers = []server.Observer{{
			Began: func(m *match.Match, _ *rules.World) { played = m.ID },
			Applied: func(turn *match.Turn, _ *rules.World, _ []rules.Event) {
				kept := *turn
				kept.Frame.Commands = append([]rules.Command(nil), turn.Frame.Commands...)
				truth[key{played, turn.Tick}] = kept
			},
		}}
	}
	config.Client = func(index int, c *client.Config) {
		var last key
		c.Observers = append(c.Observers, client.Observer{
			Began: func(m *match.Match, _ rules.PlayerID, w *rules.World) { last = key{m.ID, w.Tick()} },
			Applied: func(turn *match.Turn, _ *rules.World, _ []rules.Event) {
				got := *turn
				got.Frame.Commands = append([]rules.Command(nil), turn.Frame.Commands...)
				if last.tick++; !reflect.DeepEqual(got, truth[last]) {
					t.Fatalf("seed %d: client %d has\n%+v\nand the server\n%+v", config.Seed, index, got, truth[last])
				}
			},
		})
	}
}

func throttled(s *screen) bool {
	return min(s.view.Figures.UpRate, s.view.Figures.DownRate) < protocol.FullRate
}

func TestClientsConvergeOnceARandomlyBadLinkHeals(t *testing.T) {
	for seed := range effort[uint64](8, 150) {
		random := rand.New(rand.NewPCG(seed, 1))
		config := Config{Match: builtin("arena", seed), Seed: seed, Clients: 2, Bots: 1, Skill: bot.Hard, SyncState: seed%4 == 3}
		followTurns(t, &config)
		r := start(t, byBots, config)
		for range 10 {
			index := random.IntN(len(r.screens))
			r.SetPath(index, link.Path{Up: randomConditions(random), Down: randomConditions(random)})
			switch random.IntN(12) {
			case 0:
				r.Server().ChangeMatch(builtin("arena", random.Uint64()))
			case 1:
				must(r.AddClient())
			}
			r.run(rules.Tick(random.IntN(150)))
		}
		for index := range len(r.screens) {
			r.SetPath(index, Symmetric(60*ms, 0, 0))
		}
		// A send rate that has dropped is given time to climb back.
		r.run(14 * rules.Second)
		for waited := 0; waited < 50 && slices.ContainsFunc(r.screens, throttled); waited++ {
			r.run(rules.Second)
		}
		r.run(4 * rules.Second)
		before := r.mustAgree()
		r.run(rules.Second)
		for index, c := range r.mustAgree().Clients {
			if v := r.screens[index].view; v.Status != client.Playing || v.Figures.Lag > 8 || c.LateInputs != before.Clients[index].LateInputs || c.Malformed > 0 {
				t.Errorf("seed %d: client %d is %v with a lag of %d: %v", seed, index, v.Status, v.Figures.Lag, c)
			}
		}
	}
}

func TestTheSameSeedGivesTheSameRun(t *testing.T) {
	run := func(seed uint64) Report {
		r := start(t, byBots, Config{Match: builtin("arena", 1), Seed: seed, Clients: 2, Bots: 2, SyncState: true, Path: Symmetric(100*ms, 30*ms, 0.1)})
		r.run(5 * rules.Second)
		return r.Report()
	}
	if a, b := run(1), run(1); !reflect.DeepEqual(a, b) || reflect.DeepEqual(a, run(2)) {
		t.Errorf("one seed must give one run, and another seed another:\n%v\n%v", a, b)
	}
}

func TestClientsAgreeOverENet(t *testing.T) {
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	var l *Lab
	stopOnceRepaired := server.Observer{Applied: func(*match.Turn, *rules.World, []rules.Event) {
		if r := l.Report(); r.Err() == nil && min(r.Clients[0].Inputs, r.Clients[1].Inputs) > 60 && min(r.Clients[0].Rollbacks, r.Clients[1].Rollbacks) > 0 {
			stop()
		}
	}}
	l = must(New(Config{
		Match: builtin("arena", 1), Transport: ENet, Clients: 2, Bots: 2, Path: Symmetric(40*ms, 10*ms, 0.05), FaultAt: 30,
		Server: func(c *server.Config) { c.Observers = append(c.Observers, stopOnceRepaired) },
	}))
	defer l.Close()
	l.Run(ctx)
	if r := l.Report(); r.Err() != nil || r.Clients[0].MaxRepairTicks == 0 || r.Clients[1].DownKbit == 0 || l.SetPaused(true) {
		t.Errorf("%v\n%v", r.Err(), r)
	}
}

func TestAPausedLabMovesOnlyByItsSteps(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	r := start(t, byBots, Config{Match: builtin("arena", 1), Clients: 2, Path: Symmetric(100*ms, 0, 0), FaultAt: 100})
	r.PauseOn(1 << 30)
	done := make(chan struct{})
	go func() {
		defer close(done)
		r.Run(ctx)
	}()
	defer func() { stop(); <-done }()
	look := func() (tick rules.Tick, resting bool) {
		seen := make(chan struct{})
		r.Post(func(l *Lab) {
			tick, resting = l.Server().World().Tick(), l.Paused() && l.steps == 0
			close(seen)
		})
		<-seen
		return tick, resting
	}
	rest := func() rules.Tick {
		for {
			if tick, resting := look(); resting || tick > 1000 {
				return tick
			}
		}
	}
	paused := rest()
	r.Post((*Lab).SingleStep)
	if stepped := rest(); paused < 100 || paused > 130 || stepped != paused+1 {
		t.Errorf("the desync of tick 100 paused it at %d, and a step led to %d", paused, stepped)
	}
}

func TestASavedLocalMatchGivesThePlayerTheirBodyBack(t *testing.T) {
	player := secure.IdentityFromSeed([32]byte{1})
	first := start(t, byTest, Local(duel(30, steady()), 0, bot.Easy, player)).settle()
	first.screens[0].input = rules.Input{Aim: south, Move: rules.MoveOf(0, rules.FullTilt), Buttons: rules.Fire}
	first.run(rules.Second)
	first.screens[0].input = rules.Input{}
	first.run(rules.Second)
	first.Server().SetBots(1)
	first.run(2)
	game, want := first.Save(), first.Server().World()

	second := start(t, byTest, Resume(game, player))
	if got := second.Server().World().Hash(); got != want.Hash() {
		t.Fatalf("resumed to hash %x, want %x", got, want.Hash())
	}
	second.run(rules.Second / 2)
	second.mustAgree()
	got := second.screens[0].view.Confirmed
	if got.Player(0).Body != want.Player(0).Body || got.Player(0).Guns != want.Player(0).Guns || !got.Profile(1).Bot() || len(second.Server().Players()) != 2 {
		t.Errorf("got %+v, want %+v", got.Player(0), want.Player(0))
	}
}
