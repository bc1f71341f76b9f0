package editor

import (
	"math"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
)

const (
	// closestZoom and playZoom are in interface units a metre.
	closestZoom = 120
	playZoom    = 28
	zoomNotch   = 1.2
	// panSpeed is in interface units a second.
	panSpeed = 800
)

// camera is the part of the map that shows between the panels.
type camera struct {
	centre    scene.Vec
	zoom      float64 // interface units a metre
	area      ui.Rect
	farthest  float64 // the least zoom
	showWhole bool    // once the area is known

	panning bool
	grabbed scene.Vec // the place that stays under the cursor while panning
}

// frame gives the camera its area on the screen, and keeps it over the map.
func (c *camera) frame(area ui.Rect, size fixed.Vec) {
	c.area = area
	whole := c.zoomToFit(size)
	if c.showWhole {
		c.centre, c.zoom, c.showWhole = scene.Vec{X: size.X.Float() / 2, Y: size.Y.Float() / 2}, whole, false
	}
	c.farthest = whole / 2
	c.zoom = min(max(c.zoom, c.farthest), closestZoom)
	c.centre = scene.Vec{X: min(max(c.centre.X, 0), size.X.Float()), Y: min(max(c.centre.Y, 0), size.Y.Float())}
}

func (c *camera) zoomToFit(size fixed.Vec) float64 {
	return min(0.94*float64(max(c.area.W, 1))/size.X.Float(), 0.94*float64(max(c.area.H, 1))/size.Y.Float(), playZoom)
}

// show looks at a box, from no nearer than a player would.
func (c *camera) show(centre, size fixed.Vec) {
	c.centre, c.zoom = scene.Vec{X: centre.X.Float(), Y: centre.Y.Float()}, c.zoomToFit(size.MulDiv(3, 2))
}

func (c *camera) inPixels(f *window.Frame) render.Camera {
	return render.Camera{Centre: c.centre, Zoom: c.zoom * float64(f.Scale), Rect: f.Pixels(c.area)}
}

func (c *camera) toScreen(p fixed.Vec) ui.Point {
	middle := c.area.Centre()
	return ui.Point{X: middle.X + float32((p.X.Float()-c.centre.X)*c.zoom), Y: middle.Y + float32((p.Y.Float()-c.centre.Y)*c.zoom)}
}

func (c *camera) under(p ui.Point) scene.Vec {
	middle := c.area.Centre()
	return scene.Vec{X: c.centre.X + float64(p.X-middle.X)/c.zoom, Y: c.centre.Y + float64(p.Y-middle.Y)/c.zoom}
}

func (c *camera) toWorld(p ui.Point) fixed.Vec {
	at := c.under(p)
	return fixed.Vec{X: fixed.FromFloat(at.X), Y: fixed.FromFloat(at.Y)}
}

// metres and units convert lengths between the map and the screen.
func (c *camera) metres(units float64) fixed.Metres { return fixed.FromFloat(units / c.zoom) }
func (c *camera) units(length fixed.Metres) float32 { return float32(length.Float() * c.zoom) }

// pin moves the camera so that a place on the map lies under p.
func (c *camera) pin(place scene.Vec, p ui.Point) {
	now := c.under(p)
	c.centre = scene.Vec{X: c.centre.X + place.X - now.X, Y: c.centre.Y + place.Y - now.Y}
}

func (c *camera) zoomAbout(p ui.Point, notches float64) {
	place := c.under(p)
	c.zoom = min(max(c.zoom*math.Pow(zoomNotch, notches), c.farthest), closestZoom)
	c.pin(place, p)
}

func cursor(in *input.State) ui.Point { return ui.Point{X: in.X, Y: in.Y} }

// pointedAt reports whether the cursor is over the map, and not a panel.
func (c *camera) pointedAt(in *input.State) bool { return c.area.Contains(cursor(in)) }

// steer pans and zooms.
func (e *Editor) steer(f *window.Frame) {
	c, in, overMap := &e.camera, f.In, e.camera.pointedAt(f.In)
	if overMap && in.Wheel != 0 {
		c.zoomAbout(cursor(in), float64(in.Wheel))
	}
	if overMap && (in.Pressed(input.MouseMiddle, input.MouseRight) || in.Held("Space") && in.Take(input.MouseLeft)) {
		c.panning, c.grabbed = true, c.under(cursor(in))
	}
	if c.panning = c.panning && in.Held(input.MouseMiddle, input.MouseRight, input.MouseLeft); c.panning {
		c.pin(c.grabbed, cursor(in))
	}
	if f.UI.WantsKeys() || in.Ctrl() {
		return
	}
	x, y := direction(in.Held, "A", "D"), direction(in.Held, "W", "S")
	if len(e.selected()) == 0 && e.area() == nil {
		x, y = x+direction(in.Held, "ArrowLeft", "ArrowRight"), y+direction(in.Held, "ArrowUp", "ArrowDown")
	}
	step := panSpeed * min(f.Elapsed, longestFrame).Seconds() / c.zoom
	c.centre = scene.Vec{X: c.centre.X + float64(x)*step, Y: c.centre.Y + float64(y)*step}
}

// direction is -1, 0 or 1, for a pair of opposed keys.
func direction(active func(...input.Key) bool, less, more input.Key) int {
	switch {
	case active(less) == active(more):
		return 0
	case active(less):
		return -1
	}
	return 1
}
