package editor

import (
	"testing"
	"time"

	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/editor/draft"
)

func TestAStrokeEndsAtItsReleaseHoweverSlowTheFrames(t *testing.T) {
	left := []input.Key{input.MouseLeft}
	for name, next := range map[string]input.State{
		"released, then moved":                {X: 900, Y: 500},
		"released, moved, then pressed again": {X: 900, Y: 500, Hit: left, Down: left},
	} {
		d, err := draft.Blank(128, 128)
		if err != nil {
			t.Fatal(err)
		}
		e := &Editor{draft: d, tools: newToolbox(), camera: camera{showWhole: true}}
		e.tools.tool = paintTool
		e.camera.frame(ui.Rect{W: 1000, H: 1000}, d.Map.Size())
		for _, in := range []input.State{{X: 100, Y: 500, Hit: left, Down: left}, {X: 300, Y: 500, Down: left}, next} {
			e.point(&window.Frame{In: &in, Elapsed: time.Second})
		}
		painted := func(x float32) bool {
			return d.Map.Terrain.Sample(e.camera.toWorld(ui.Point{X: x, Y: 500})).Ground == terrain.Asphalt
		}
		if !painted(200) || painted(600) {
			t.Errorf("%s: painted while held: %v; after the release: %v", name, painted(200), painted(600))
		}
	}
}
