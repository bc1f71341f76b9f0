package playback

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/internal/property"
)

func TestSuspectAndTargetAreBothInThePicture(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		pane := image.Rect(0, 0, rapid.IntRange(200, 2000).Draw(t, "width"), rapid.IntRange(200, 1200).Draw(t, "height"))
		suspect := scene.Vec{X: 100, Y: 100}
		target := suspect.Add(scene.Polar(rapid.Float64Range(0, 7).Draw(t, "angle"), rapid.Float64Range(0, 120).Draw(t, "metres")))
		own := render.Camera{Centre: suspect, Zoom: render.PlayZoom(pane) * reviewZoom, Rect: pane}
		f := framingOf(own, suspect, target)
		for _, place := range []scene.Vec{suspect, target} {
			if pixel := f.apply(own).ToScreen(place); !image.Pt(int(pixel.X), int(pixel.Y)).In(pane) {
				t.Errorf("%v is at %v, outside %v", place, pixel, pane)
			}
		}
		room := float64(min(pane.Dx(), pane.Dy()))/2/own.Zoom - framingMargin
		if target.Sub(suspect).Len() < room && f.shift.Len()+f.wider > 1e-9 {
			t.Errorf("a target in plain view moved the camera: %+v", f)
		}
	})
}
