package determinism

import (
	"context"
	"errors"
	"fmt"

	"hypersomnia/game/internal/base/progress"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// Run takes a Test through a new match or a recording, up to the first divergence.
type Run struct {
	Cosmoi int
	// Ticks, unless it is 0, is the most steps to take. It and FaultAt count through a whole recording.
	Ticks, FaultAt rules.Tick
	// Agreed, if set, is called after each step on which every cosmos agrees.
	Agreed func(*Test)

	match      *match.Match
	test       *Test
	reached    rules.Tick
	divergence *Divergence
}

// errOver ends a walk through a recording.
var errOver = errors.New("the run is over")

// Play tests a new match of bots and, if person is set, a player 0 with those inputs.
func (r *Run) Play(ctx context.Context, match *match.Match, bots int, person func() rules.Input) error {
	if err := r.begin(match, rules.NewWorld(match.Setup)); err != nil {
		return err
	}
	players := newPlayers(match.Setup, bots, person)
	for ctx.Err() == nil {
		progress.Report(ctx, "stepping", int64(r.reached), int64(r.Ticks))
		if !r.step(r.reached+1, players.frame(r.test.World())) {
			break
		}
	}
	return nil
}

// Replay tests every match of a recording. Cosmos 0 must also have the recorded hashes.
func (r *Run) Replay(ctx context.Context, file *recording.File) error {
	var loaded *match.Match
	err := replay.Walk(ctx, file, replay.Visitor{
		Began: func(_ *recording.MatchTrack, m *match.Match, _ *rules.World) error {
			loaded = m
			return nil
		},
		Opened: func(s *recording.Segment, keyframe *rules.World) error {
			if s.Break {
				return r.begin(loaded, keyframe)
			}
			return nil
		},
		Stepped: func(s *recording.Segment, turn *recording.Turn, _ *rules.World, _ []rules.Event) error {
			goOn := r.step(rules.Tick(s.Match.At(turn.Tick)), &turn.Frame)
			if hash := uint32(r.test.World().Hash()); r.divergence == nil && hash != turn.Hash {
				r.divergence = &Divergence{Tick: r.reached, Treatment: r.test.replicas[0].treatment(), Problem: driftOf(file, hash, turn.Hash)}
			}
			if !goOn || r.divergence != nil {
				return errOver
			}
			return nil
		},
	})
	switch {
	case errors.Is(err, errOver) || errors.Is(err, context.Canceled):
		return nil
	case err == nil && r.test == nil:
		return errors.Join(errors.New("the recording holds no match"), file.Damage)
	default:
		return errors.Join(err, file.Damage)
	}
}

func driftOf(file *recording.File, got, recorded uint32) string {
	problem := fmt.Sprintf("its hash ends in %08x, and the recorded one in %08x", got, recorded)
	if replay.OtherPhysics(file) {
		problem += "; the recording comes from another build of Chipmunk"
	}
	return problem
}

func (r *Run) begin(match *match.Match, start *rules.World) (err error) {
	r.match = match
	r.test, err = New(start, r.Cosmoi)
	return err
}

// step applies the frame of a tick of the run, and reports whether to go on.
func (r *Run) step(tick rules.Tick, frame *rules.Frame) bool {
	if r.reached < r.FaultAt && r.FaultAt <= tick {
		r.test.FaultAt = r.test.World().Tick() + 1
	}
	r.reached = tick
	if r.divergence = r.test.Step(frame); r.divergence != nil {
		r.divergence.Tick = tick
		return false
	}
	if r.Agreed != nil {
		r.Agreed(r.test)
	}
	return r.Ticks == 0 || tick < r.Ticks
}
