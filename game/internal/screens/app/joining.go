package app

import (
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/present/window"
)

// joiningScreen waits until the player has a place in a match, and then gives way to it.
type joiningScreen struct {
	match *matchScreen
	title string
	// address is shown, but kept out of recordings.
	address string
	// failed is called, after the screen has been popped, if the match cannot be joined.
	failed func(error)
	joined bool
}

func (*joiningScreen) Name() string { return "joining" }

func (j *joiningScreen) Update(f *window.Frame) {
	m := j.match
	m.refresh(f)
	title, share := joinProgress(&m.state, j.title)
	cancelled := drawWaiting(f, title, j.address, share)
	switch {
	case m.connection.running.finished():
		f.Pop()
		if err := m.connection.running.err; err != nil {
			j.failed(err)
		}
	case cancelled:
		f.Pop()
	case m.state.seated:
		j.joined = true
		f.Replace(m)
		if m.askTeam {
			f.Push(&teamScreen{m})
		}
		if m.resumed {
			f.Push(&pauseScreen{match: m})
		}
		if m.invitation != nil {
			f.Push(&inviteScreen{m})
		}
	}
}

func (j *joiningScreen) Close() {
	if !j.joined {
		j.match.Close()
	}
}

// joinProgress says how far a join has got. The share is negative where it is unknown.
func joinProgress(state *feedState, otherwise string) (title string, share float32) {
	if state.status == client.Downloading {
		return "Downloading " + state.mapName, float32(state.progress)
	}
	return otherwise, -1
}
