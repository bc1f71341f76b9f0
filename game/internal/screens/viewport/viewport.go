package viewport

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/sim/arena"
)

// Viewport shows one point of view in one rectangle: the world, and the HUD over
// it. Capture is for the goroutine that simulates, and the rest for the window's.
type Viewport struct {
	Stage *scene.Stage
	HUD   hud.HUD
	// Follow gives the camera of play.
	Follow render.Follow
	// Stats is what the last frame cost.
	Stats render.Stats

	app     *app.App
	pane    *render.Pane
	mapped  *arena.Map
	minimap *ebiten.Image
}

// New returns a viewport that has captured nothing. Close it when done.
func New(a *app.App) *Viewport {
	return &Viewport{Stage: scene.NewStage(), app: a, pane: a.View().NewPane()}
}

// Capture copies what there is to show, after a tick.
func (m *Viewport) Capture(t scene.Take) {
	m.Stage.Capture(t)
	m.HUD.Capture(t)
}

// DrawWorld draws a scene of the viewport's stage.
func (m *Viewport) DrawWorld(dst *ebiten.Image, camera render.Camera, s *scene.Scene, o render.Options) {
	m.Stats = m.pane.Draw(dst, camera, s, o)
	if o.Quality == m.app.Quality() {
		m.app.DrewWorld()
	}
}

// DrawHUD draws the HUD over what DrawWorld drew. It fills in the scene, area, projection, palette and map image of h.
func (m *Viewport) DrawHUD(f *window.Frame, camera render.Camera, s *scene.Scene, h hud.Frame) {
	if m.mapped != s.Setup.Map {
		m.Close()
		const pixelsAMetre, fewest, most = 2, 768, 2048
		size := s.Setup.Map.Size()
		m.mapped, m.minimap = s.Setup.Map, render.Minimap(s.Setup.Map, min(max(pixelsAMetre*int(max(size.X, size.Y).Float()), fewest), most))
		f.Painter.SetImage(m.minimapName(), m.minimap)
	}
	r := camera.Rect
	h.Scene, h.Palette, h.MapImage = s, m.app.Palette(), m.minimapName()
	h.Area = ui.Rect{X: float32(r.Min.X) / f.Scale, Y: float32(r.Min.Y) / f.Scale, W: float32(r.Dx()) / f.Scale, H: float32(r.Dy()) / f.Scale}
	h.Project = func(place scene.Vec) ui.Point { return project(f, camera, place) }
	if h.Map == hud.SmallMap && !f.Settings.Display.Minimap {
		h.Map = hud.NoMap
	}
	m.HUD.Draw(f.HUD, h)
}

func (m *Viewport) minimapName() string { return fmt.Sprintf("chart %p", m) }

// Close releases the minimap.
func (m *Viewport) Close() {
	if m.minimap != nil {
		m.app.Painter.SetImage(m.minimapName(), nil)
		m.minimap.Deallocate()
		m.mapped, m.minimap = nil, nil
	}
}

func project(f *window.Frame, camera render.Camera, place scene.Vec) ui.Point {
	pixel := camera.ToScreen(place)
	return ui.Point{X: float32(pixel.X) / f.Scale, Y: float32(pixel.Y) / f.Scale}
}
