package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/linkspec"
	"hypersomnia/game/internal/run/lab/scenario"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// After the healing, a client has recovery to notice a dead connection, join again and set its clock. Then it is watched.
const recovery, watched = 25 * rules.Second, 3 * rules.Second

// plan is a scenario without its ending, so that shrinking leaves that alone. Its events are the faults.
type plan struct {
	scenario.Scenario
	healAt rules.Tick
}

func (p plan) length() time.Duration { return lab.Duration(p.healAt + recovery + watched) }

func linkOf(format string, args ...any) linkspec.Change {
	return capturetest.Must(linkspec.Parse(fmt.Sprintf(format, args...)))
}

func budgets(texts ...string) (all []lab.Budget) {
	for _, text := range texts {
		all = append(all, capturetest.Must(lab.ParseBudget(text)))
	}
	return all
}

func (p plan) scenario() *scenario.Scenario {
	s := p.Scenario
	s.Duration, s.Expect = p.length(), budgets("behind_ticks<=12", "unrepaired==0", "malformed==0", "played_share>0")
	s.Events = append(slices.Clone(s.Events),
		lab.Event{At: p.healAt, Client: lab.Everybody, Link: linkOf("perfect,rtt=40ms"), Do: lab.Join},
		lab.Event{At: p.healAt + recovery, For: watched, Client: lab.Everybody, Expect: budgets("late_inputs==0", "inputs>=170")})
	return &s
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// draw returns the plan of a seed.
func draw(seed uint64) plan {
	random := rand.New(rand.NewPCG(seed, 0))
	mode := rules.Mode(seed % uint64(rules.ModeCount))
	p := plan{healAt: rules.Tick(15+random.IntN(75)) * rules.Second, Scenario: scenario.Scenario{
		Mode: mode.String(), Seed: seed, Clients: 1 + random.IntN(4), Bots: random.IntN(7), SyncState: random.IntN(8) == 0,
		Skill: pick(random, "easy", "normal", "hard"), Link: linkOf("%s", pick(random, linkspec.Presets...).Name),
	}}
	for fits := false; !fits; {
		p.Map = pick(random, arena.BuiltinNames()...)
		_, err := match.Load(p.Map, mode, seed)
		fits = err == nil
	}
	for range 2 + random.IntN(12) {
		p.Events = append(p.Events, p.fault(random))
	}
	return p
}

func (p plan) fault(random *rand.Rand) lab.Event {
	e := lab.Event{At: rules.Tick(random.IntN(int(p.healAt))), Client: random.IntN(p.Clients+1) - 1}
	// Short troubles are the commonest, and the longest outlast a connection's patience.
	length := min(1+rules.Tick(random.IntN(pick(random, 1, 3, 14)*int(rules.Second))), p.healAt-e.At)
	if random.IntN(2) == 0 {
		switch e.Do = pick(random, lab.Actions...); e.Do {
		case lab.Stall:
			e.For = length
		case lab.StallServer:
			e.Client, e.For = lab.Everybody, length
		case lab.NextMatch:
			e.Client = lab.Everybody
		}
		return e
	}
	way := pick(random, "", "up_", "down_")
	e.For, e.Over = length, pick(random, 0, 0, length/2)
	e.Link = pick(random,
		linkOf("%soutage=on", way),
		linkOf("%sloss=%d%%,%sburst=%dms", way, random.IntN(70), way, pick(random, 0, 50, 400)),
		linkOf("%sdelay=%dms,%sjitter=%dms", way, random.IntN(900), way, random.IntN(200)),
		linkOf("%sduplicate=%d%%,%sjitter=%dms", way, random.IntN(100), way, random.IntN(80)),
		linkOf("%sbandwidth=%d,%squeue=%d", way, 8+random.IntN(120), way, pick(random, 2000, 30000, 200000)),
		linkOf("%smtu=%d", way, 600+random.IntN(800)),
	)
	return e
}
