package playback

import (
	"fmt"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/overlay"
	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/screens/viewport"
	"hypersomnia/game/internal/sim/rules"
)

// pane shows one source.
type pane struct {
	source   source
	viewport *viewport.Viewport
	figures  overlay.Profile

	// These describe the last capture.
	live    bool // whether there was a world to show
	viewer  rules.PlayerID
	own     bool // whether the viewer is a client's own player, and not one whom it watches
	caption string
	camera  render.Camera
	framing framing
}

func (v *view) titleOf(s source) string {
	switch {
	case s == serverWorld:
		return "Server"
	case s == rebuilt:
		return "Their screen"
	case v.replay.session():
		return "Your screen"
	default:
		return fmt.Sprint("Client ", s)
	}
}

// capture gives a pane the world of its source at the present frame.
func (v *view) capture(p *pane, f *replay.Frame) (err error) {
	if p.live = f.Match != nil; !p.live {
		return nil
	}
	began := time.Now()
	take := scene.Take{World: f.Truth, Viewer: v.camera.followed, Events: f.Events}
	switch p.source {
	case serverWorld:
		p.caption = fmt.Sprint("tick ", f.At)
		if v.camera.free {
			take.Viewer = rules.Nobody
		}
	case rebuilt:
		take.World, take.Confirmed, err = v.replay.rebuilder.Screen(f, v.camera.followed)
		if err == nil {
			p.caption = "rebuilt from " + ui.Counted(int(take.World.Tick()-take.Confirmed.Tick()), "tick") + " of lag"
		}
	default:
		take, err = v.predicted(p)
	}
	if p.live = err == nil && take.World != nil; p.live {
		p.viewer = take.Viewer
		p.viewport.Capture(take)
		p.figures.AddTime("capture", time.Since(began))
	}
	return err
}

// predicted returns what a client showed, with no world if it wasn't playing.
func (v *view) predicted(p *pane) (scene.Take, error) {
	shown, err := v.replay.player.Client(int(p.source))
	if err != nil || shown == nil {
		return scene.Take{}, err
	}
	take := scene.Take{World: shown.World, Confirmed: shown.Settled, Viewer: shown.Player, Events: shown.Events}
	if p.own = shown.Settled.Player(shown.Player).Status != rules.Spectating; !p.own {
		take.Viewer = v.camera.followed
	}
	if ghost, ok := scene.GhostOf(shown.Settled, shown.Player, "server"); ok && len(v.panes) > 1 {
		take.Ghosts = []scene.Ghost{ghost}
	}
	p.caption = ui.Counted(int(shown.Predicted-shown.Basis), "tick") + " predicted"
	if !shown.Exact {
		p.caption += ", not exact"
	}
	p.figures.Add("prediction", "ticks", float64(shown.Predicted-shown.Basis))
	p.figures.Add("correction", "cm", 100*shown.Correction.Float())
	return take, nil
}

// drawPane draws a pane's world and HUD in area, and returns its scene, or nil.
func (v *view) drawPane(dst *ebiten.Image, f *window.Frame, p *pane, area ui.Rect, shown hud.Frame) *scene.Scene {
	if !p.live {
		return nil
	}
	began := time.Now()
	s := p.viewport.Stage.SceneAt(v.share)
	var lean scene.Vec
	if cursor := shown.Crosshair; cursor != nil {
		lean = scene.Vec{X: float64(2 * (cursor.X - area.Centre().X) / area.W), Y: float64(2 * (cursor.Y - area.Centre().Y) / area.H)}
	}
	p.camera = v.camera.of(p, s, f.Pixels(area), lean)
	options := v.PlayOptions()
	if v.filming {
		options.Quality = render.Quality{}
	}
	options.Shadows = p.source != serverWorld
	if v.review.on {
		options.OutlineHidden = true
		v.review.disguise(s)
		v.frame(p, s, f.Elapsed)
	}
	p.viewport.DrawWorld(dst, p.camera, s, options)
	if v.review.on {
		f.HUD.Clipped(area, func() { annotate(f, v.replay, v.camera.followed, v.review.targetAt(v.replay.frame.At), p, s, area) })
	} else {
		shown.Scoreboard = shown.Scoreboard || v.scoreboard
		p.viewport.DrawHUD(f, p.camera, s, shown)
	}
	p.figures.AddTime("draw", time.Since(began))
	p.figures.Add("draw calls", "", float64(p.viewport.Stats.DrawCalls))
	return s
}

func (v *view) drawCaption(c *ui.Canvas, r ui.Rect, p *pane) {
	colour := ui.Cyan
	if p.source == serverWorld {
		colour = ui.Green
	}
	c.Fill(r, ui.Night)
	c.Sweep(r, colour.Fade(0.3), colour.Fade(0.03))
	r = r.Inset(10, 0)
	c.Span(&r, strings.ToUpper(v.titleOf(p.source))+"  ", ui.Text(ui.Small, ui.White).Bold())
	if p.live {
		// The lab names a client's player after the client.
		if p.viewer != rules.Nobody && v.nameOf(p.viewer) != v.titleOf(p.source) {
			c.Span(&r, v.nameOf(p.viewer)+"  ", ui.Text(ui.Small, colour).Bold())
		}
		c.Label(r, p.caption, ui.Text(ui.Tiny, ui.Ink).Mono().Right())
	}
}
