package hosting

import (
	"errors"
	"math/rand/v2"

	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/run/hosting/admin"
	"hypersomnia/game/internal/run/hosting/hostconfig"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// loading is work on maps. A worker does it while the match goes on, and then whatever asked for it is done again.
type loading struct {
	done  chan struct{}
	again func()
	ready bool // again is running

	prepared server.Prepared
	loaded
}

// loaded is the first of some stages that could be played.
type loaded struct {
	match  *match.Match // nil if none could
	stage  hostconfig.Stage
	tried  int
	passed error // of those before it
}

// loadFirst takes the map of kept, unless that is nil. A match that came from a recording has no file.
func loadFirst(stages []hostconfig.Stage, limits hostconfig.Limits, kept *match.Match) (l loaded) {
	for _, l.stage = range stages {
		var (
			m    *arena.Map
			next match.Match
			err  error
		)
		if l.tried++; kept != nil {
			m, next.MapFile = kept.Setup.Map, kept.MapFile
		} else {
			m, next.MapFile, err = arena.Load(l.stage.Map)
		}
		if err == nil {
			next.Setup, err = rules.NewSetup(m, l.stage.Mode, rand.Uint64(), limits.Tuning(l.stage.Mode))
		}
		if err == nil {
			l.match = &next
			break
		}
		l.passed = errors.Join(l.passed, err)
	}
	return l
}

// attempt does something that may load maps. If that gives admin.ErrLater, it does it again once they are there.
func (h *hosting) attempt(do func()) {
	if do(); h.loading != nil && h.loading.again == nil {
		h.loading.again = do
	}
}

// finishLoading is called between ticks.
func (h *hosting) finishLoading() {
	if h.loading == nil {
		return
	}
	select {
	case <-h.loading.done:
		h.loading.ready = true
		h.loading.again()
		h.loading = nil
	default:
	}
}

// load starts the worker and gives admin.ErrLater. The second time, it returns what the work has filled in.
// It must be called within attempt.
func (h *hosting) load(work func(*loading)) (*loading, error) {
	switch {
	case h.loading == nil:
		l := &loading{done: make(chan struct{})}
		h.loading = l
		go func() {
			defer close(l.done)
			work(l)
		}()
		return nil, admin.ErrLater
	case !h.loading.ready:
		return nil, errors.New("another map is being loaded")
	}
	return h.loading, nil
}

// change begins the first of some stages that can be played.
func (h *hosting) change(stages []hostconfig.Stage, kept *match.Match, rotates bool) error {
	limits := h.rotation.limits
	l, err := h.load(func(l *loading) {
		if l.loaded = loadFirst(stages, limits, kept); l.match != nil {
			l.prepared = h.game.Prepare(l.match)
		}
	})
	switch {
	case err != nil:
		return err
	case l.match == nil:
		return l.passed
	case l.passed != nil:
		h.log.Error("a map of the rotation was passed over", "error", l.passed)
	}
	if !rotates {
		l.tried = 0
	}
	h.rotation.enter(l.stage, l.tried)
	h.game.Begin(l.prepared)
	return nil
}

func (h *hosting) Next() error { return h.change(h.rotation.ahead(), nil, true) }

func (h *hosting) Play(mapName, modeName string) (err error) {
	kept := h.game.Match()
	stage := hostconfig.Stage{Map: h.rotation.current.Map, Mode: kept.Setup.Mode}
	if modeName != "" {
		stage.Mode, err = rules.ParseMode(modeName)
	}
	if mapName != "" && err == nil {
		kept = nil
		stage.Map, err = h.rotation.named(mapName)
	}
	if err != nil {
		return err
	}
	return h.change([]hostconfig.Stage{stage}, kept, false)
}
