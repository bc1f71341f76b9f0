package editor

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/screens/editor/draft"
)

const (
	// heavyTriangles is the size of a frame that is worth keeping. Such a frame is
	// seen from so far off that nobody misses its ripples, or half a pixel.
	heavyTriangles = 40_000
	// keptMargin is how many pixels a kept frame reaches beyond the screen's on each side.
	keptMargin = 256
)

// picture draws the map. It keeps a heavy frame, and slides it about for as long as the camera only pans.
type picture struct {
	pane  *render.Pane
	drawn pictureKey
	heavy bool
	kept  *ebiten.Image
}

// pictureKey is all that a frame depends on, but time.
type pictureKey struct {
	draft    *draft.Draft
	revision uint64
	camera   render.Camera
	options  render.Options
}

// slide says how far the frame of k must move to show next, and whether moving is all that it needs.
func (k pictureKey) slide(next pictureKey) (pixels image.Point, enough bool) {
	by := k.camera.Centre.Sub(next.camera.Centre).Scale(k.camera.Zoom)
	k.camera.Centre = next.camera.Centre
	return image.Pt(int(math.Round(by.X)), int(math.Round(by.Y))), k == next
}

func (p *picture) draw(dst *ebiten.Image, key pictureKey) {
	by, panned := p.drawn.slide(key)
	if !panned || !p.heavy {
		p.release()
		p.render(dst, key.camera, key)
		return
	}
	rect := key.camera.Rect
	if p.kept == nil || max(by.X, -by.X, by.Y, -by.Y) > keptMargin {
		wide := key.camera
		wide.Rect = image.Rectangle{Max: rect.Inset(-keptMargin).Size()}
		if p.kept == nil {
			p.kept = ebiten.NewImageWithOptions(wide.Rect, &ebiten.NewImageOptions{Unmanaged: true})
		}
		p.render(p.kept, wide, key)
		by = image.Point{}
	}
	o, corner := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}, rect.Inset(-keptMargin).Min.Add(by)
	o.GeoM.Translate(float64(corner.X), float64(corner.Y))
	dst.SubImage(rect).(*ebiten.Image).DrawImage(p.kept, &o)
}

func (p *picture) render(dst *ebiten.Image, camera render.Camera, key pictureKey) {
	p.drawn, p.heavy = key, p.pane.DrawMap(dst, camera, key.draft.Map, key.options).Triangles > heavyTriangles
}

func (p *picture) release() {
	if p.kept != nil {
		p.kept.Deallocate()
		p.kept = nil
	}
}
