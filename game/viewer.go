package game

import (
	"context"

	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/playback"
	"hypersomnia/game/internal/sim/rules"
)

// WatchOptions say how the replay viewer opens a recording.
type WatchOptions struct {
	File string
	// At, if set, is the tick to open at, paused.
	At *uint32
	// Review, if set, opens review mode on that player.
	Review *uint8
	// ReviewKey, unless zero, does so on the player with that key.
	ReviewKey Fingerprint
	// Trust, unless zero, is the server that review mode expects to have signed.
	Trust Fingerprint
}

// Watch opens the replay viewer, and returns when it is closed. It sends no packet and records nothing.
func Watch(ctx context.Context, o WatchOptions, w WindowOptions) error {
	options := playback.Options{At: (*recording.Tick)(o.At), Trust: o.Trust, Fatal: true}
	if o.ReviewKey != (Fingerprint{}) {
		options.Review = &playback.Suspect{Key: o.ReviewKey}
	} else if o.Review != nil {
		options.Review = &playback.Suspect{Number: rules.PlayerID(*o.Review)}
	}
	return openWindow(ctx, w, func(a *app.App) (window.Screen, error) {
		return playback.Open(a, o.File, options), nil
	})
}
