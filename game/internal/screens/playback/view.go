package playback

import (
	"time"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/present/overlay"
	"hypersomnia/game/internal/present/ui/display"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/viewport"
	"hypersomnia/game/internal/sim/rules"
)

// view is the row of panes that shows the playhead's tick.
type view struct {
	*app.App
	replay *replayer
	review *review
	camera camera

	layouts    []layout
	layout     int
	panes      []*pane
	share      float64 // of the way from the frame before
	scoreboard bool
	filming    bool // a film has the best quality, however long it takes
	figures    overlay.Profile

	// These are the recorded screen's name and menu.
	screen    string
	menu      *display.List
	menuBytes []byte
}

func newView(a *app.App, r *replayer, q *review) *view {
	v := &view{App: a, replay: r, review: q, camera: camera{zoom: 1}, layouts: layoutsFor(r.file), figures: overlay.Profile{Title: "Replay"}}
	v.chooseLayout(0)
	return v
}

// asSeen reports whether the layout is the one that shows a session's menus and cursor.
func (v *view) asSeen() bool { return v.replay.session() && v.layout == 0 }

func (v *view) chooseLayout(index int) {
	v.closePanes()
	v.layout = index
	for _, s := range v.layouts[index].sources {
		v.panes = append(v.panes, &pane{source: s, viewport: viewport.New(v.App), figures: overlay.Profile{Title: v.titleOf(s)}})
	}
}

func (v *view) nameOf(id rules.PlayerID) string {
	if v.replay.frame == nil || v.replay.frame.Truth == nil || v.review.anonymous {
		return alias(id)
	}
	return sanitize.Line(v.replay.frame.Truth.Profile(id).Name.String(), sanitize.MaxBytes)
}

// seek brings every pane to the playhead.
func (v *view) seek() {
	began, steps, before := time.Now(), v.replay.player.Simulated(), recording.Tick(0)
	if v.replay.frame != nil {
		before = v.replay.frame.At
	}
	frame, err := v.replay.player.Seek(v.replay.head.tick())
	if err == nil {
		v.chooseFollowed(frame)
		for _, p := range v.panes {
			if err = v.capture(p, frame); err != nil {
				break
			}
		}
	}
	if v.replay.frame, v.replay.trouble = frame, ""; err != nil {
		v.replay.frame, v.replay.trouble, v.replay.head.playing = nil, "This part can't be played: "+err.Error(), false
		for _, p := range v.panes {
			p.live = false
		}
		return
	}
	// Only neighbouring ticks can be blended.
	if v.share = v.replay.head.share(); frame.At > before+1 {
		v.share = 1
	}
	if frame.HasView && frame.View.Screen != v.screen {
		v.screen = frame.View.Screen
		v.Log.Debug("replayed screen", "shown", v.screen, "tick", frame.At)
	}
	if frame.At != before && !v.replay.head.playing {
		var hash uint64
		if frame.Truth != nil {
			hash = frame.Truth.Hash()
		}
		v.Log.Debug("replay paused", "tick", frame.At, "hash", hash)
	}
	v.figures.AddTime("seek", time.Since(began))
	v.figures.Add("simulated", "ticks", float64(v.replay.player.Simulated()-steps))
}

// chooseFollowed keeps the server's pane on the player of the client beside it, or else on somebody who plays.
func (v *view) chooseFollowed(frame *replay.Frame) {
	if frame.Truth == nil || v.review.on {
		return
	}
	if first := v.panes[0]; first.source >= 0 && first.live && (len(v.panes) == 1 || !v.camera.picked) {
		v.camera.followed = first.viewer
	}
	v.camera.followNext(frame.Truth, 0)
}

func (v *view) closePanes() {
	for _, p := range v.panes {
		p.viewport.Close()
	}
	v.panes = nil
}
