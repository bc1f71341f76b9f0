package scenario

import (
	"cmp"
	"slices"
	"time"

	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/linkspec"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

const (
	// smallMatch is the most players who are given the tight arena, and not the town.
	smallMatch = 8
	// leastPlayed is the played share that a run demands, unless it has a budget of its own for that.
	leastPlayed = 0.5
)

// Scenario is one run. An empty name stands for the default.
type Scenario struct {
	About                       string
	Map, Mode, Skill, Transport string
	SyncState                   bool
	Seed                        uint64
	Clients, Bots               int
	Duration                    time.Duration

	// Link is every client's at the start.
	Link    linkspec.Change
	Events  []lab.Event
	Scripts map[int]lab.Script
	Expect  []lab.Budget
}

// Config returns the lab's configuration, all but its Match.
func (s *Scenario) Config() (lab.Config, error) {
	c := lab.Config{
		Transport: cmp.Or(lab.Transport(s.Transport), lab.Virtual), Seed: s.Seed, Clients: s.Clients, Bots: s.Bots, SyncState: s.SyncState,
		Path: s.Link.Apply(link.Path{}), Ticks: match.Ticks(s.Duration), Events: inOrder(s.Events), Scripts: s.Scripts, Budgets: s.Expect,
	}
	if !slices.ContainsFunc(s.Expect, func(b lab.Budget) bool { return b.Key == "played_share" }) {
		c.LeastPlayed = leastPlayed
	}
	var err error
	c.Skill, err = bot.ParseSkill(cmp.Or(s.Skill, "normal"))
	return c, err
}

func inOrder(events []lab.Event) []lab.Event {
	return slices.SortedStableFunc(slices.Values(events), func(a, b lab.Event) int { return cmp.Compare(a.At, b.At) })
}

// Match loads the map: the one that is named, or one that suits the mode and the players.
func (s *Scenario) Match() (*match.Match, error) {
	mode, err := rules.ParseMode(cmp.Or(s.Mode, rules.Deathmatch.String()))
	if err != nil {
		return nil, err
	}
	suited := mode.Info().Map
	if mode == rules.Deathmatch && s.Clients+s.Bots <= smallMatch {
		suited = "arena"
	}
	return match.Load(cmp.Or(s.Map, suited), mode, s.Seed)
}

// Traces lists the trace files that the scenario has read.
func (s *Scenario) Traces() []string {
	paths := s.Link.Traces()
	for _, e := range s.Events {
		paths = append(paths, e.Link.Traces()...)
	}
	return paths
}

// With returns the scenario as it was really played, up to the end of a journal.
func (s Scenario) With(j lab.Journal) Scenario {
	s.Events = slices.DeleteFunc(inOrder(slices.Concat(s.Events, j.Events)), func(e lab.Event) bool { return !fits(e, j.Ticks) })
	s.Scripts, s.Duration = j.Scripts, lab.Duration(j.Ticks)
	return s
}

// fits reports whether an event happens, and is judged, in a run of some length.
func fits(e lab.Event, ticks rules.Tick) bool {
	return e.At <= ticks && (len(e.Expect) == 0 || e.At+e.For <= ticks)
}
