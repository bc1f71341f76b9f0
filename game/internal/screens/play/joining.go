package play

import (
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/viewport"
)

// joiningScreen waits until the player has a place in a match, and then gives way to it.
type joiningScreen struct {
	match *matchScreen
	title string
	// address is shown, but kept out of recordings.
	address string
	// failed is called, after the screen has been popped, if the match can't be joined.
	failed func(error)
	// seated, if set, is called when it has been.
	seated func()
	joined bool
}

func (*joiningScreen) Name() string { return "joining" }

func (j *joiningScreen) Update(f *window.Frame) {
	m := j.match
	m.refresh(f)
	title, share := joinProgress(&m.state, j.title)
	cancelled := app.DrawWaiting(f, title, j.address, share)
	switch {
	case m.connection.running.Finished():
		f.Pop()
		if err := m.connection.running.Err; err != nil {
			j.failed(err)
		}
	case cancelled:
		f.Pop()
	case m.state.Seated:
		j.joined = true
		if j.seated != nil {
			j.seated()
		}
		f.Replace(m)
		if m.askTeam && !m.viewport.HUD.Status().Setup.Mode.Info().Solo {
			f.Push(&teamScreen{m})
		}
		if m.resumed {
			f.Push(&pauseScreen{match: m})
		}
		if m.invite != nil {
			f.Push(m.invite)
		}
	}
}

func (j *joiningScreen) Close() {
	if !j.joined {
		j.match.Close()
	}
}

// joinProgress says how far a join has got. The share is negative where it is unknown.
func joinProgress(state *viewport.ClientState, otherwise string) (title string, share float32) {
	if state.Status == client.Downloading {
		return "Downloading " + state.MapName, float32(state.Progress)
	}
	return otherwise, -1
}
