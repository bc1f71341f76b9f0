package game

import (
	"context"
	"errors"
	"io"

	"hypersomnia/game/internal/app"
	"hypersomnia/game/internal/home"
	"hypersomnia/game/internal/recording"
	"hypersomnia/game/internal/review"
	"hypersomnia/game/internal/rules"
	"hypersomnia/game/internal/viewer"
	"hypersomnia/game/internal/window"
)

// WatchOptions say how the replay viewer opens a recording.
type WatchOptions struct {
	File string
	// At, if set, is the tick to open at, paused.
	At *uint32
	// Review, if set, opens review mode on that player.
	Review *uint8
	// Trust, unless zero, is the server that review mode expects to have signed.
	Trust Fingerprint
}

// Watch opens the replay viewer, and returns when it is closed. It sends no packet and records nothing.
func Watch(ctx context.Context, o WatchOptions, w WindowOptions) error {
	return openWindow(ctx, w, func(a *app.App) (window.Screen, error) {
		return viewer.Open(a, o.File, viewer.Options{
			At: (*recording.Tick)(o.At), Review: (*rules.PlayerID)(o.Review), Trust: o.Trust, Fatal: true,
		}), nil
	})
}

// Review is a Verdict with the players, most suspect first, and what the detectors found of each.
type Review = review.Summary

// ReviewEvidence verifies a recording as VerifyEvidence does, and runs the
// detectors over what is signed. Page, unless empty, is an HTML file to write.
func ReviewEvidence(ctx context.Context, r Recording, trust Fingerprint, page string) (*Review, error) {
	var examined *review.Case
	switch file, err := r.open(ctx, recording.OpenChecked); {
	case errors.Is(err, recording.ErrDamaged):
		examined = review.Unreadable(err)
	case err != nil:
		return nil, err
	default:
		defer file.Close()
		if examined, err = review.Examine(ctx, file, trust); err != nil {
			return nil, err
		}
	}
	if page == "" {
		return examined.Summary(), nil
	}
	return examined.Summary(), home.Replace(page, 0o644, func(w io.Writer) error { return examined.WriteHTML(w, r.File) })
}
