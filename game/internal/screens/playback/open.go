package playback

import (
	"context"
	"fmt"
	"path/filepath"

	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// Options say how a recording opens.
type Options struct {
	// At, if set, is the tick to open at, paused.
	At *recording.Tick
	// Review, if set, opens review mode on a player.
	Review *Suspect
	// Anonymous hides the names there, and Target, if set, is kept in the picture with the suspect.
	Anonymous bool
	Target    *rules.PlayerID
	// Exhibit is review mode for a page that presents the case itself. It plays at once, has no panel, and can't be left.
	Exhibit bool
	// Trust, unless zero, is the server that review mode expects to have signed.
	Trust secure.Fingerprint
	// Fatal makes a file that can't be opened the window's error, and not a message in it.
	Fatal bool
}

// Suspect names a player by their key or, if that is zero, by their number.
type Suspect struct {
	Key    secure.Fingerprint
	Number rules.PlayerID
}

func (s Suspect) String() string {
	if s.Key != (secure.Fingerprint{}) {
		return s.Key.String()
	}
	return fmt.Sprint(s.Number)
}

func (s Suspect) is(p detect.Player) bool {
	if s.Key != (secure.Fingerprint{}) {
		return !p.Profile.Bot() && secure.PublicKey(p.Profile.Key).Fingerprint() == s.Key
	}
	return p.ID == s.Number
}

// Open returns a screen that opens a recording and then plays it.
func Open(a *app.App, path string, o Options) window.Screen {
	return a.Await("Opening the recording", filepath.Base(path), "The recording did not open",
		func(ctx context.Context, progress func(done, total int64)) (func() window.Screen, error) {
			file, err := openAt(path, o.At, cancellable(ctx, progress))
			if err != nil && o.Fatal && ctx.Err() == nil {
				return func() window.Screen { a.Fail(err); return nil }, nil
			}
			return func() window.Screen { return newViewer(a, path, file, o) }, err
		})
}

// Watch is Open from the start, in the form that package app asks for.
func Watch(a *app.App, path string) (window.Screen, error) { return Open(a, path, Options{}), nil }

func cancellable(ctx context.Context, progress func(done, total int64)) recording.Progress {
	return func(done, total int64) error {
		progress(done, total)
		return ctx.Err()
	}
}

func openAt(path string, at *recording.Tick, progress recording.Progress) (*recording.File, error) {
	file, err := recording.Open(path, progress)
	if err == nil && at != nil && (*at < file.First || *at > file.Last) {
		_ = file.Close() // it was only read
		return nil, fmt.Errorf("there is no tick %d: the recording runs from %d to %d", *at, file.First, file.Last)
	}
	return file, err
}
