package lab

import (
	"slices"
	"testing"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

const ms = time.Millisecond

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func at(x, y int) fixed.Vec {
	return fixed.Vec{X: fixed.Metres(x) * fixed.Metre, Y: fixed.Metres(y) * fixed.Metre}
}

func spawn(team arena.Team, x, y int) arena.Object {
	o := arena.NewObject(arena.Spawn, at(x, y))
	o.Team = team
	return o
}

// steady is the default tuning with a round that starts at once, lasts, and protects nobody.
func steady() rules.Tuning {
	tuning := rules.DefaultTuning()
	tuning.Round.WarmUp, tuning.Round.Deathmatch, tuning.Round.MinKills, tuning.Person.Protection = 1, 1<<20, 1<<20, 0
	return tuning
}

// field returns a match on flat, open ground.
func field(side int, tuning rules.Tuning, objects ...arena.Object) *match.Match {
	file := must(arena.Encode(&arena.Map{Name: "field", Terrain: must(terrain.New(side, side)), Objects: objects}))
	return &match.Match{Setup: must(rules.NewSetup(must(arena.Decode(file)), rules.Deathmatch, 1, tuning)), MapFile: file}
}

// duel puts player 0 at (40, 50), and player 1 some metres to the east.
func duel(metres int, tuning rules.Tuning) *match.Match {
	return field(128, tuning, spawn(arena.Metropolis, 40, 50), spawn(arena.Resistance, 40+metres, 50))
}

func builtin(name string, seed uint64) *match.Match {
	return must(match.Load(name, rules.Deathmatch, seed))
}

// rig is a virtual lab whose clients the test watches and, unless they are bots, steers.
type rig struct {
	*Lab
	t       *testing.T
	screens []*screen
}

// screen is one client's controls, and all that it was shown.
type screen struct {
	input       rules.Input
	pilot       func(w *rules.World) rules.Input // replaces input
	view        client.View
	shown       []rules.Event
	corrections []client.Correction
	frame       func(*client.View)
}

type hands bool

const (
	byTest hands = true
	byBots hands = false
)

func start(t *testing.T, steered hands, config Config) *rig {
	t.Helper()
	r := &rig{t: t}
	more := config.Client
	config.Transport, config.Explain = Virtual, true
	config.Client = func(index int, c *client.Config) {
		s := &screen{}
		r.screens = append(r.screens, s)
		if steered {
			c.Pilot = func(*match.Match, rules.PlayerID) client.Pilot { return s }
		}
		c.Observers = append(c.Observers, client.Observer{
			Frame:     s.show,
			Corrected: func(c *client.Correction) { s.corrections = append(s.corrections, *c) },
		})
		if more != nil {
			more(index, c)
		}
	}
	r.Lab = must(New(config))
	t.Cleanup(r.Close)
	return r
}

func (s *screen) Input(w *rules.World) rules.Input {
	if s.pilot != nil {
		return s.pilot(w)
	}
	return s.input
}

func (s *screen) show(v *client.View) {
	s.view, s.shown = *v, append(s.shown, v.Events...)
	if s.frame != nil && v.Status == client.Playing {
		s.frame(v)
	}
}

func (s *screen) count(kind rules.EventKind, by rules.PlayerID) (n int) {
	for _, e := range s.shown {
		if e.Kind == kind && e.Player == by {
			n++
		}
	}
	return n
}

func (r *rig) run(ticks rules.Tick) {
	for range ticks {
		r.Step()
	}
}

// settle runs until everybody has joined and spawned, and the clocks have found their lead.
func (r *rig) settle() *rig {
	for r.run(rules.Second); r.ticks < 30*rules.Second && slices.ContainsFunc(r.screens, func(s *screen) bool { return s.view.Status != client.Playing }); {
		r.run(rules.Second)
	}
	r.run(4 * rules.Second)
	for _, s := range r.screens {
		s.shown, s.corrections = nil, nil
	}
	return r
}

// mustAgree demands that every client is within a second of the server, and has its hash.
func (r *rig) mustAgree() Report {
	r.t.Helper()
	report := r.Report()
	if err := report.Err(); err != nil {
		r.t.Fatalf("seed %d: %v\n%v", r.config.Seed, err, report)
	}
	for _, c := range report.Clients {
		if c.ConfirmedTick+rules.Second < report.Ticks {
			r.t.Fatalf("seed %d: %s is at tick %d of %d", r.config.Seed, c.Name, c.ConfirmedTick, report.Ticks)
		}
	}
	return report
}
