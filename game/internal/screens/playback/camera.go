package playback

import (
	"image"
	"math"

	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// Limits of the zoom, as a factor on that of play.
const furthest, nearest = 1.0 / 64, 4

// gaze is where the panes look: at a player, or wherever the viewer roams.
type gaze struct {
	followed rules.PlayerID
	picked   bool // by the viewer, and not by the layout
	roaming  bool
	centre   scene.Vec // while roaming
	zoom     float64
	grabbed  ui.Point
}

func (t *theatre) cameraFor(p *pane, s *scene.Scene, rect image.Rectangle, lean scene.Vec) render.Camera {
	camera := p.monitor.Follow.Camera(s, rect, lean)
	if t.roaming {
		camera.Centre, camera.Zoom = t.centre, render.PlayZoom(rect)
	}
	camera.Zoom *= t.zoom
	return camera
}

// followNext follows the nearest player in a direction through the slots, 0 meaning the present one if they play.
func (g *gaze) followNext(w *rules.World, direction int) {
	for i := range rules.MaxPlayers {
		offset := direction + i*(direction|1)
		id := rules.PlayerID((int(g.followed) + offset + 2*rules.MaxPlayers) % rules.MaxPlayers)
		if w.Player(id).Team != arena.NoTeam {
			g.followed = id
			return
		}
	}
}

// follow changes whom the camera follows. A client's own pane can't, so alone it gives way to the server's.
func (t *theatre) follow(direction int) {
	if t.frame == nil || t.frame.Truth == nil {
		return
	}
	if q := t.inquiry; q != nil {
		t.accuse((q.suspect + direction + len(q.Players)) % len(q.Players))
		return
	}
	if t.asSeen() {
		t.chooseLayout(len(t.layouts) - 2)
	}
	t.roaming, t.picked = false, true
	t.followNext(t.frame.Truth, direction)
}

func (t *theatre) setRoaming(on bool) {
	if on && !t.roaming {
		t.centre = t.panes[0].camera.Centre
	}
	t.roaming = on
}

// steer pans with the keys or by dragging, which frees the camera, and zooms with the wheel.
func (t *theatre) steer(f *window.Frame) {
	const screensASecond, notch = 0.7, 1.2
	in, camera := f.In, t.panes[0].camera
	if !t.panes[0].live || camera.Zoom == 0 {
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
	pixels := scene.Vec{X: axis("A", "D"), Y: axis("W", "S")}.Scale(screensASecond * float64(camera.Rect.Dx()) * f.Elapsed.Seconds())
	cursor := ui.Point{X: in.X, Y: in.Y}
	if !f.UI.WantsPointer() {
		t.zoom = min(max(t.zoom*math.Pow(notch, float64(in.Wheel)), furthest), nearest)
		if in.Held(input.MouseLeft, input.MouseMiddle) && !in.Pressed(input.MouseLeft, input.MouseMiddle) {
			pixels = scene.Vec{X: float64(t.grabbed.X - cursor.X), Y: float64(t.grabbed.Y - cursor.Y)}.Scale(float64(f.Scale))
		}
	}
	if t.grabbed = cursor; pixels != (scene.Vec{}) {
		t.setRoaming(true)
		size, to := scene.VecOf(t.frame.Truth.Setup.Map.Size()), t.centre.Add(pixels.Scale(1/camera.Zoom))
		t.centre = scene.Vec{X: min(max(to.X, 0), size.X), Y: min(max(to.Y, 0), size.Y)}
	}
}
