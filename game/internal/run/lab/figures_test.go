package lab

import (
	"flag"
	"testing"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

var thorough = flag.Bool("thorough", false, "run more seeds, and measure the figures over the longer runs that the documentation quotes")

func effort[T any](quick, long T) T {
	if *thorough {
		return long
	}
	return quick
}

// span returns one of two numbers of seconds, in ticks.
func span(quick, long rules.Tick) rules.Tick { return effort(quick, long) * rules.Second }

// downstream returns client 0's mean rate over whole seconds, on the wire.
func (r *rig) downstream(ticks rules.Tick) (kbit float64) {
	for range ticks / rules.Second {
		r.run(rules.Second)
		kbit += r.screens[0].view.Figures.DownKbit
	}
	return kbit / float64(ticks/rules.Second)
}

// restless is a player at their most expensive: the aim moves in every tick, and the keys often.
func restless(seed uint64) client.Pilot {
	random, in := fixed.Rand(seed), rules.Input{}
	return client.PilotFunc(func(*rules.World) rules.Input {
		in.Aim += rules.Aim(random.Between(-30, 30))
		if random.Between(0, 11) == 0 {
			in.Move, in.Buttons = rules.Move(random.Between(0, rules.MoveCount-1)), rules.Buttons(random.Between(0, 3))
		}
		return in
	})
}

// Everybody is a client on a jittery link, so every player's lag keeps changing as well.
func TestBandwidthOfFightingPlayers(t *testing.T) {
	for _, c := range []struct {
		players int
		most    float64
	}{{2, 36}, {16, 72}, {64, 200}} {
		r := start(t, byBots, Config{
			Match: builtin("arena", 1), Clients: c.players, Path: Symmetric(100*ms, 20*ms, 0),
			Client: func(index int, c *client.Config) {
				if c.Explain = false; index > 0 {
					c.NewReplica = client.Drone
				}
				c.Pilot = func(*match.Match, rules.PlayerID) client.Pilot { return restless(uint64(index)) }
			},
		})
		r.run(3 * rules.Second)
		kbit := r.downstream(span(3, 60))
		t.Logf("%d players: %.1f kbit/s", c.players, kbit)
		if report := r.Report(); kbit > c.most || kbit < 27 || report.Match.Shots == 0 || len(r.Server().Players()) != c.players || report.Clients[0].Desyncs > 0 {
			t.Errorf("%d players take %.1f kbit/s, want at most %.0f", c.players, kbit, c.most)
		}
	}
}

// scatter returns a match whose opening state has props flying in all directions, far from the players.
func scatter(kind arena.Kind, props int) (*match.Match, *rules.World) {
	objects := []arena.Object{spawn(arena.Metropolis, 10, 10), spawn(arena.Resistance, 30, 10)}
	for i := range props {
		objects = append(objects, arena.NewObject(kind, at(80+i%34*26, 80+i/34*26)))
	}
	tuning := steady()
	tuning.Round.WarmUp = 1 << 20 // a round would put the props back
	match := field(1024, tuning, objects...)
	w, random := rules.NewWorld(match.Setup), fixed.Rand(1)
	for slot := range props {
		id, _ := w.Bodies.At(slot)
		body := w.Bodies.Edit(id)
		body.Vel, body.Spin = fixed.Polar(fixed.Angle(random.Uint64()), 27*fixed.Metre), random.Between(1<<17, 1<<18)
	}
	return match, w
}

func TestMovingCratesCostNoBandwidth(t *testing.T) {
	rate := func(crates int) float64 {
		match, world := scatter(arena.Crate, crates+crates/10) // some collide, and stop
		r := start(t, byTest, Config{Match: match, World: world, Clients: 2})
		r.run(rules.Second + rules.Second/2) // the first second has the join in it
		kbit := r.downstream(rules.Second)
		if r.mustAgree(); len(world.Bodies.Awake(nil)) < crates {
			t.Fatalf("only %d bodies are awake", len(world.Bodies.Awake(nil)))
		}
		return kbit
	}
	if none, many := rate(0), rate(1000); many != none {
		t.Errorf("%.2f kbit/s with 1,000 moving crates, and %.2f with none", many, none)
	}
}

func TestStateSyncKeepsToItsBandwidthUnderLoss(t *testing.T) {
	for _, c := range []struct {
		barrels, leastRate, mostRate int
	}{{64, 10, 20}, {600, 1, 8}} {
		match, world := scatter(arena.Barrel, c.barrels)
		r := start(t, byBots, Config{Match: match, World: world, Clients: 1, Bots: 15, SyncState: true})
		r.run(rules.Second / 2)
		r.SetPath(0, Symmetric(100*ms, 10*ms, 0.05))
		r.run(rules.Second)
		states, sent := r.Client(0).Report().StateSnapshots, r.Server().Stats().States
		kbit := r.downstream(3*rules.Second) / 0.95 // as sent
		states, sent = (r.Client(0).Report().StateSnapshots-states)/3, (r.Server().Stats().States-sent)/3
		awake := len(world.Bodies.Awake(nil))
		t.Logf("16 players, %d bodies awake: %.0f kbit/s, %d states a second sent, %d applied", awake, kbit, sent, states)
		if r.mustAgree(); kbit > 256 || states < c.leastRate || states > c.mostRate || awake < min(c.barrels, 500) {
			t.Errorf("%d barrels: want %d to %d states a second in 256 kbit/s", c.barrels, c.leastRate, c.mostRate)
		}
	}
}

// hitsAt has two bots fight in the open, where they strafe all the time.
func hitsAt(t *testing.T, path link.Path, gun rules.Weapon, speedPercent int64, ticks rules.Tick) (sum client.Hits) {
	tuning := steady()
	tuning.Round.Respawn, tuning.Person.SpawnGun = 10, gun
	for i := range tuning.Guns {
		tuning.Guns[i].Speed = fixed.Metres(int64(tuning.Guns[i].Speed) * speedPercent / 100)
	}
	match := field(40, tuning, spawn(arena.Metropolis, 12, 20), spawn(arena.Resistance, 28, 20))
	r := start(t, byBots, Config{Match: match, Clients: 2, Skill: bot.Hard, Path: path, Client: func(_ int, c *client.Config) { c.Explain = false }})
	r.run(ticks)
	for _, c := range r.mustAgree().Clients {
		sum = client.Hits{
			Predicted: sum.Predicted + c.Predicted, Confirmed: sum.Confirmed + c.Confirmed, Dealt: sum.Dealt + c.Dealt,
			Taken: sum.Taken + c.Taken, Seen: sum.Seen + c.Seen,
		}
	}
	return sum
}

func TestMostPredictedHitsAreConfirmed(t *testing.T) {
	for _, roundTrip := range []int{50, 100, 150, 200} {
		if roundTrip != 100 && !*thorough {
			continue
		}
		h := hitsAt(t, Symmetric(time.Duration(roundTrip)*ms, 0, 0), rules.Rifle, 100, span(240, 1800))
		t.Logf("%d ms: %d of %d predicted hits confirmed (%.1f%%), of %d dealt", roundTrip, h.Confirmed, h.Predicted, 100*float64(h.Confirmed)/float64(h.Predicted), h.Dealt)
		if roundTrip <= 100 && (h.Predicted < 100 || h.Confirmed*100 < h.Predicted*90) {
			t.Errorf("%+v, want 90%% confirmed", h)
		}
	}
}

func TestSlowerBulletsAreSeenComingMoreOften(t *testing.T) {
	for _, gun := range effort([]rules.Weapon{rules.Pistol}, []rules.Weapon{rules.Pistol, rules.Rifle}) {
		var seen []float64
		for _, percent := range effort([]int64{50, 200}, []int64{50, 100, 150, 200}) {
			h := hitsAt(t, Symmetric(100*ms, 0, 0), gun, percent, span(60, 600))
			share := 100 * float64(h.Seen) / float64(h.Taken)
			t.Logf("%v, bullets at %d%%: %.1f%% of %d hits seen coming", gun, percent, share, h.Taken)
			seen = append(seen, share)
		}
		if !(seen[0] > seen[len(seen)-1]) {
			t.Errorf("%v: %.1f%% seen, from the slowest bullets to the fastest", gun, seen)
		}
	}
}

func TestATickInSteadyStateAllocatesNothing(t *testing.T) {
	l := must(New(Config{
		Match: duel(10, steady()), Transport: Virtual, Clients: 2, Path: Symmetric(100*ms, 20*ms, 0.05),
		Client: func(index int, c *client.Config) {
			c.Pilot = func(*match.Match, rules.PlayerID) client.Pilot { return restless(uint64(index)) }
		},
	}))
	defer l.Close()
	for range 2 * match.History {
		l.Step()
	}
	// The mean is rounded down, which forgives the pings and signatures of every few seconds.
	if allocations := testing.AllocsPerRun(600, l.Step); allocations > 0 || l.Report().Clients[0].Rollbacks < 600 {
		t.Errorf("%v allocations a tick by the server and two clients: %v", allocations, l.Report())
	}
}
