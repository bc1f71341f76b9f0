package playback

import (
	"image"
	"math"

	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// Limits of the zoom, as a factor on that of play.
const furthest, nearest = 1.0 / 64, 4

// camera is where the panes look: at a player, or wherever the user moves it.
type camera struct {
	followed rules.PlayerID
	picked   bool // by the user, and not by the layout
	free     bool
	centre   scene.Vec // while free
	zoom     float64
	grabbed  ui.Point
}

// of returns the camera of one pane.
func (c *camera) of(p *pane, s *scene.Scene, rect image.Rectangle, lean scene.Vec) render.Camera {
	own := p.viewport.Follow.Camera(s, rect, lean)
	if c.free {
		own.Centre, own.Zoom = c.centre, render.PlayZoom(rect)
	}
	own.Zoom *= c.zoom
	return own
}

// followNext follows the nearest player in a direction through the slots, 0 meaning the present one if they play.
func (c *camera) followNext(w *rules.World, direction int) {
	for i := range rules.MaxPlayers {
		offset := direction + i*(direction|1)
		id := rules.PlayerID((int(c.followed) + offset + 2*rules.MaxPlayers) % rules.MaxPlayers)
		if w.Player(id).Team != arena.NoTeam {
			c.followed = id
			return
		}
	}
}

// setFree frees the camera where it is in a pane, or makes it follow again.
func (c *camera) setFree(p *pane, on bool) {
	if on && !c.free {
		c.centre = p.camera.Centre
	}
	c.free = on
}

// steer pans with the keys or by dragging, which frees the camera, and zooms with the wheel.
func (c *camera) steer(f *window.Frame, p *pane, frame *replay.Frame) {
	const screensASecond, notch = 0.7, 1.2
	in, shown := f.In, p.camera
	if !p.live || shown.Zoom == 0 {
		return
	}
	axis := func(less, more input.Key) (sum float64) {
		if in.Held(less) {
			sum--
		}
		if in.Held(more) {
			sum++
		}
		return sum
	}
	pixels := scene.Vec{X: axis("A", "D"), Y: axis("W", "S")}.Scale(screensASecond * float64(shown.Rect.Dx()) * f.Elapsed.Seconds())
	cursor := ui.Point{X: in.X, Y: in.Y}
	if !f.UI.WantsPointer() {
		c.zoom = min(max(c.zoom*math.Pow(notch, float64(in.Wheel)), furthest), nearest)
		if in.Held(input.MouseLeft, input.MouseMiddle) && !in.Pressed(input.MouseLeft, input.MouseMiddle) {
			pixels = scene.Vec{X: float64(c.grabbed.X - cursor.X), Y: float64(c.grabbed.Y - cursor.Y)}.Scale(float64(f.Scale))
		}
	}
	if c.grabbed = cursor; pixels != (scene.Vec{}) {
		c.setFree(p, true)
		size, to := scene.VecOf(frame.Truth.Setup.Map.Size()), c.centre.Add(pixels.Scale(1/shown.Zoom))
		c.centre = scene.Vec{X: min(max(to.X, 0), size.X), Y: min(max(to.Y, 0), size.Y)}
	}
}
