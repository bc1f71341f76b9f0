package evidence

import (
	"context"
	"errors"

	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/detect/track"
	"hypersomnia/game/internal/record/recording"
)

// Detect runs the detectors over what the verdict on that same File lets them believe: the
// segments that the server sealed, and the arrivals that it signed itself. They stop at a damaged chunk.
func Detect(ctx context.Context, file *recording.File, verdict *Verdict) ([]detect.Player, error) {
	players, err := track.ReviewPart(ctx, file, func(s *recording.Segment) (turns, arrivals bool) {
		return verdict.sealed[s], verdict.serversWord[s]
	})
	if errors.Is(err, recording.ErrDamaged) {
		err = nil // the verdict names it
	}
	return players, err
}
