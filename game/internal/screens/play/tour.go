package play

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// tour takes a match against bots from map to map: through the built-in ones that suit its mode, and back to the first.
type tour struct {
	first *match.Match
	// next is chosen when a match ends, and name then holds the name of its map.
	next *match.Match
	name *atomic.Pointer[string]
}

// follow is called after each of the server's ticks.
func (t *tour) follow(l *lab.Lab, w *rules.World) {
	// The change comes just before the rules would start another match on the same map.
	const early = rules.Second / 4
	switch {
	case !w.MatchOver():
	case t.next == nil:
		t.next = t.after(w.Setup)
		t.name.Store(&t.next.Setup.Map.Name)
	case w.Tick()+early == w.Match().PhaseEnds:
		l.Post(func(l *lab.Lab) {
			l.Server().ChangeMatch(t.next)
			t.next = nil
			t.name.Store(nil)
		})
	}
}

func (t *tour) after(played *rules.Setup) *match.Match {
	names, home := arena.BuiltinNames(), t.first.Setup.Map
	start := slices.Index(names, home.Name) + 1
	names = slices.DeleteFunc(slices.Concat(names[start:], names[:start]), func(name string) bool { return name == home.Name })
	for _, name := range names[slices.Index(names, played.Map.Name)+1:] {
		if next, err := match.Load(name, played.Mode, rand.Uint64()); err == nil {
			return next
		}
	}
	again, err := rules.NewSetup(home, played.Mode, rand.Uint64(), t.first.Setup.Tuning)
	if err != nil {
		again = t.first.Setup
	}
	return &match.Match{Setup: again, MapFile: t.first.MapFile}
}
