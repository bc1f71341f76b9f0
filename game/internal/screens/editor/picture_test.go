package editor

import (
	"image"
	"testing"

	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/scene"
)

func TestAKeptFrameServesAPanAndNothingElse(t *testing.T) {
	kept := pictureKey{camera: render.Camera{Centre: scene.Vec{X: 100, Y: 100}, Zoom: 0.5, Rect: image.Rect(0, 0, 640, 360)}}
	panned := kept
	panned.camera.Centre = scene.Vec{X: 140, Y: 80}
	moved := panned.camera.ToScreen(scene.Vec{}).Sub(kept.camera.ToScreen(scene.Vec{}))
	if by, enough := kept.slide(panned); !enough || by != image.Pt(int(moved.X), int(moved.Y)) {
		t.Errorf("the world moved by %v, and the frame by %v (enough: %v)", moved, by, enough)
	}
	zoomed, edited := panned, panned
	zoomed.camera.Zoom, edited.revision = 0.6, 1
	for _, next := range []pictureKey{zoomed, edited} {
		if _, enough := kept.slide(next); enough {
			t.Errorf("the frame is kept for %+v", next)
		}
	}
}
