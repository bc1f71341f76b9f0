package replay

import (
	"cmp"
	"fmt"
	"slices"

	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/prediction"
)

// Prediction is what a client showed at one tick. It and its worlds are for reading, until the next Seek.
type Prediction struct {
	recording.Step
	// World is the predicted one. Settled is the server's at the step's Basis, from which deaths and scores are read.
	World, Settled *rules.World
	// Events are those that the client showed since the last Prediction.
	Events []rules.Event
	// Exact says whether World has the recorded hash.
	Exact bool
}

// screen follows one client's track.
type screen struct {
	track  *loadedMatch
	number int
	basis  *cursor
	ledger *prediction.Ledger[uint64]
	runs   [][]recording.Step // the latest that were read

	shown Prediction
	valid bool // whether shown holds
}

func newScreen(r *loadedMatch, number int) *screen {
	return &screen{track: r, number: number, basis: r.newCursor(), shown: Prediction{World: rules.NewWorld(r.loaded.Setup)}}
}

// step returns the latest step at or before a tick, or nil.
func (s *screen) step(tick rules.Tick) (*recording.Step, error) {
	const kept = 8
	i := slices.IndexFunc(s.runs, func(run []recording.Step) bool { return tick-run[0].Tick < rules.Tick(len(run)) })
	if i >= 0 {
		return &s.runs[i][tick-s.runs[i][0].Tick], nil
	}
	run, err := s.track.Steps(s.number, tick)
	if run == nil {
		return nil, err
	}
	s.runs = append(s.runs[max(len(s.runs)-kept+1, 0):], run)
	return &run[min(int(tick-run[0].Tick), len(run)-1)], nil
}

func (s *screen) seek(tick rules.Tick) (*Prediction, error) {
	step, err := s.step(tick)
	// A file that was cut short may have a step without the turns that it rests on.
	if step == nil || step.Basis > s.track.Last || step.Basis < s.track.First {
		s.valid = false
		return nil, err
	}
	p, before, follows := &s.shown, s.shown.Tick, s.valid
	p.Events = p.Events[:0]
	if follows && step.Tick == before {
		return p, nil
	}
	if follows = follows && step.Tick > before && step.Tick-before <= reach; !follows {
		s.ledger = prediction.NewLedger[uint64](guess.EventSlack)
	}
	s.valid = false
	if _, err := s.basis.seek(step.Basis, func(events []rules.Event) { s.show(events, true) }); err != nil {
		return nil, err
	}
	if !follows || step.Tick != before+1 || step.RolledBack {
		err = s.rollBack(step)
	}
	if err == nil {
		err = s.predict(step)
	}
	if err != nil {
		return nil, err
	}
	if !follows {
		p.Events = p.Events[:0]
	}
	s.ledger.Forget(prediction.Tick(step.Basis))
	p.Step, p.Settled, p.Exact, s.valid = *step, s.basis.world, uint32(p.World.Hash()) == step.Hash, true
	return p, nil
}

func (s *screen) rollBack(step *recording.Step) error {
	if step.Astray {
		return s.track.Detour(s.number, step, s.shown.World, s.track.initial)
	}
	if s.basis.world.Tick() != step.Basis {
		return s.missing("the state", step.Basis)
	}
	s.shown.World.Rollback(s.basis.world.Cosmos)
	return nil
}

func (s *screen) predict(step *recording.Step) error {
	return guess.Predict(s.shown.World, step.Player, step.Predicted, s.input, func(events []rules.Event) {
		s.track.steps++
		s.show(events, false)
	})
}

// input returns the client's own input of a tick.
func (s *screen) input(tick rules.Tick) (rules.Input, error) {
	step, err := s.step(tick)
	if step == nil || step.Tick != tick {
		return rules.Input{}, cmp.Or(err, s.missing("the input", tick))
	}
	return step.Input, nil
}

func (s *screen) missing(what string, tick rules.Tick) error {
	return fmt.Errorf("client %d's track is %w: %s of tick %d is missing", s.number, recording.ErrDamaged, what, s.track.At(tick))
}

// show lets each event through once, as the client did.
func (s *screen) show(events []rules.Event, confirmed bool) {
	for i := range events {
		if e := &events[i]; (confirmed || !e.Kind.NeedsConfirmation()) && s.ledger.Fresh(e.ID(), prediction.Tick(e.Tick)) {
			s.shown.Events = append(s.shown.Events, *e)
		}
	}
}
