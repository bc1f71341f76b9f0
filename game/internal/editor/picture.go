package editor

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/editor/draft"
	"hypersomnia/game/internal/view"
)

// heavyTriangles is the size of a frame that is worth keeping. Such a frame is
// seen from so far off that nobody misses its ripples.
const heavyTriangles = 40_000

// picture draws the map, and reuses a heavy frame for as long as nothing in it changes.
type picture struct {
	pane  *view.Pane
	drawn pictureKey
	heavy bool
	kept  *ebiten.Image
}

// pictureKey is all that a frame depends on, but time.
type pictureKey struct {
	draft    *draft.Draft
	revision uint64
	camera   view.Camera
	options  view.Options
}

func (p *picture) draw(dst *ebiten.Image, key pictureKey) {
	if key != p.drawn && p.kept != nil {
		p.kept.Deallocate()
		p.kept = nil
	}
	if key != p.drawn || !p.heavy {
		stats := p.pane.DrawMap(dst, key.camera, key.draft.Map, key.options)
		p.drawn, p.heavy = key, stats.Triangles > heavyTriangles && stats.TilesBaked == 0
		return
	}
	if p.kept == nil {
		p.kept = ebiten.NewImageWithOptions(image.Rectangle{Max: key.camera.Rect.Max}, &ebiten.NewImageOptions{Unmanaged: true})
		p.pane.DrawMap(p.kept, key.camera, key.draft.Map, key.options)
	}
	dst.DrawImage(p.kept, nil)
}
