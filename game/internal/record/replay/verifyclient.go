package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"hypersomnia/game/internal/base/progress"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/rules"
)

// runsAPiece of a client's steps are worth the simulation from a keyframe that each piece starts with.
const runsAPiece = 16

var errDiverged = errors.New("the track has diverged")

func verifyClient(ctx context.Context, file *recording.File, t *Track) error {
	if views := file.Views(); views != nil && *t.Client == 0 {
		if err := views.Check(); err != nil {
			return err
		}
	}
	for _, m := range file.Matches {
		pieces := slices.Collect(slices.Chunk(m.StepRuns(*t.Client), runsAPiece))
		if len(pieces) == 0 {
			continue
		}
		loaded, err := m.Load()
		if err != nil {
			return err
		}
		if err := spread(ctx, len(pieces), func() *screen { return newScreen(newLoadedMatch(m, loaded), *t.Client) }, func(i int) task[*screen] {
			var part Track
			return task[*screen]{
				work: func(ctx context.Context, s *screen) error { return verifyRuns(ctx, file, s, pieces[i], i > 0, &part) },
				collect: func() error {
					if t.Hashes += part.Hashes; part.problem != "" {
						t.diverge(*part.divergedAt, part.problem)
					}
					progress.Report(ctx, fmt.Sprint("simulating client ", *t.Client), int64(m.At(pieces[i][0])-file.First), int64(file.Last-file.First))
					return nil
				},
			}
		}); err != nil {
			return err
		}
	}
	return nil
}

// verifyRuns stops after the first run that has a problem. If there is a step before them, it plays on from that, as the client did.
func verifyRuns(ctx context.Context, file *recording.File, s *screen, runs []rules.Tick, playsOn bool, t *Track) error {
	if s.valid = false; playsOn {
		_, _ = s.seek(runs[0] - 1) // the piece before judges it
	}
	for _, first := range runs {
		if err := errors.Join(ctx.Err(), verifyRun(s, first, t, file.Truncated || file.Damage != nil)); err != nil {
			return err
		}
		if t.problem != "" {
			return errDiverged
		}
	}
	return nil
}

func verifyRun(s *screen, first rules.Tick, t *Track, cutShort bool) error {
	steps, err := s.track.Steps(s.number, first)
	if err != nil {
		return err
	}
	for _, step := range steps {
		p, err := s.seek(step.Tick)
		switch {
		case err != nil || p == nil && cutShort:
			return err
		case p == nil:
			return s.missing("the state", step.Basis)
		case !p.Exact:
			at := s.track.At(step.Tick)
			t.diverge(at, fmt.Sprintf("client %d's prediction of tick %d doesn't have the recorded hash", s.number, at))
		}
		t.Hashes++
	}
	return nil
}
