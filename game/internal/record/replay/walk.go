package replay

import (
	"context"
	"fmt"

	"hypersomnia/cosmos"
	"hypersomnia/game/internal/base/progress"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// Visitor follows a Walk. Any function may be nil, and an error ends the walk.
// The worlds and turns are for reading, until the function returns.
type Visitor struct {
	// Began is called with a match's first state, before its first Opened.
	Began func(*recording.MatchTrack, *match.Match, *rules.World) error
	// Opened is called with each keyframe, and Closed after that segment's turns.
	Opened, Closed func(*recording.Segment, *rules.World) error
	// Stepped is called with each turn, the world that it led to, and its events.
	Stepped func(*recording.Segment, *recording.Turn, *rules.World, []rules.Event) error
	// Diverged is called for the first difference in each segment. The walk goes on from the next keyframe.
	Diverged func(*Divergence)
}

// Divergence is a place where the simulation and the recording differ.
type Divergence struct {
	// Segment's keyframe differs from what the turns before it led to, if Field
	// is set, and otherwise one of its hashes is not the simulation's.
	Segment *recording.Segment
	At      recording.Tick
	Field   *cosmos.Difference
}

// String says what differs.
func (d *Divergence) String() string {
	if d.Field != nil {
		return fmt.Sprintf("the keyframe of tick %d is not what the turns before it lead to (%s)", d.At, d.Field)
	}
	return fmt.Sprintf("the state after tick %d doesn't have the recorded hash", d.At)
}

// Walk simulates every turn of every match, in order.
func Walk(ctx context.Context, file *recording.File, v Visitor) error {
	for _, m := range file.Matches {
		loaded, err := m.Load()
		if err != nil {
			return err
		}
		if err := newWalker(file, loaded).walkPiece(ctx, m.Segments, v); err != nil {
			return err
		}
	}
	return nil
}

type walker struct {
	Visitor
	file                     *recording.File
	loaded                   *match.Match
	initial, world, keyframe *rules.World
	turns                    []recording.Turn
	diverged                 bool // since the last keyframe
}

func newWalker(file *recording.File, loaded *match.Match) *walker {
	initial := rules.NewWorld(loaded.Setup)
	return &walker{file: file, loaded: loaded, initial: initial, world: initial.Clone(), keyframe: initial.Clone()}
}

// walkPiece simulates some segments that follow one another. Each is checked against the keyframe after it.
func (w *walker) walkPiece(ctx context.Context, piece []*recording.Segment, v Visitor) error {
	w.Visitor = v
	for i, s := range piece {
		if err := ctx.Err(); err != nil {
			return err
		}
		progress.Report(ctx, "simulating", int64(s.Match.At(s.First)-w.file.First), int64(w.file.Last-w.file.First))
		if i == 0 {
			if err := s.Keyframe(w.keyframe, w.initial); err != nil {
				return err
			}
		}
		if err := w.walk(s); err != nil {
			return err
		}
		if s.Number+1 == len(s.Match.Segments) {
			break
		}
		next := s.Match.Segments[s.Number+1]
		if err := next.Keyframe(w.keyframe, w.initial); err != nil {
			return err
		}
		if !next.Break && !w.diverged && !w.keyframe.Equal(w.world.Cosmos) {
			w.diverge(next, next.First, &cosmos.Diff(w.keyframe.Cosmos, w.world.Cosmos, 1)[0])
		}
	}
	return nil
}

func (w *walker) open(s *recording.Segment) error {
	w.world.CopyFrom(w.keyframe.Cosmos)
	w.diverged = false
	if s.Number == 0 && w.Began != nil {
		if err := w.Began(s.Match, w.loaded, w.world); err != nil {
			return err
		}
	}
	if w.Opened != nil {
		return w.Opened(s, w.world)
	}
	return nil
}

func (w *walker) walk(s *recording.Segment) error {
	if err := w.open(s); err != nil {
		return err
	}
	var damage error
	w.turns, damage = s.Turns(w.turns[:0])
	for i := range w.turns {
		turn := &w.turns[i]
		events := rules.Step(w.world, &turn.Frame)
		if !w.diverged && uint32(w.world.Hash()) != turn.Hash {
			w.diverge(s, turn.Tick, nil)
		}
		if w.Stepped != nil {
			if err := w.Stepped(s, turn, w.world, events); err != nil {
				return err
			}
		}
	}
	if damage != nil || w.Closed == nil {
		return damage
	}
	return w.Closed(s, w.world)
}

func (w *walker) diverge(s *recording.Segment, tick rules.Tick, field *cosmos.Difference) {
	w.diverged = true
	if w.Diverged != nil {
		w.Diverged(&Divergence{s, s.Match.At(tick), field})
	}
}
