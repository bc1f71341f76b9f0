package editor

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/sim/arena"
)

const (
	// easySlope is the steepest rise, in centimetres a metre, that a truck climbs with ease on any ground.
	easySlope = 35
)

// The overlays' colours.
const (
	blocked  = ui.Red
	low      = ui.Amber
	loose    = ui.Cyan
	opening  = ui.Violet
	drivable = ui.Green
	steep    = ui.Amber
	flooded  = ui.Colour(0x3c78ffff)
)

// overlays are the ways of looking at the map.
type overlays struct {
	collision, slope bool
	// lit shows the map's own time of day, and not a light to work by.
	lit     bool
	noRoofs bool
	sight   sightLayer
	traffic trafficLayer

	tint   layer // from far off it skips some cells
	tinted tintKey
}

// tintKey is all that the tint depends on.
type tintKey struct {
	draft    *draft.Draft
	revision uint64
	cells    image.Rectangle
	slope    bool
}

func collisionColour(kind arena.Kind) (colour ui.Colour, solid bool) {
	switch kind.Role() {
	case arena.Low:
		return low, true
	case arena.Tall:
		return blocked, true
	case arena.Opening:
		return opening, true
	default:
		return loose, kind.Pushable() || kind.Vehicle() || kind == arena.Core
	}
}

// steepness is in centimetres a metre, which is per cent.
func steepness(s terrain.Sample) float64 { return math.Hypot(float64(s.SlopeX), float64(s.SlopeY)) }

func (o *overlays) tintOf(s terrain.Sample) ui.Colour {
	switch {
	case s.Cliff:
		return blocked.Fade(0.6)
	case !o.slope:
		return 0
	case steepness(s) > easySlope:
		return steep.Fade(0.5)
	case s.Height < 0:
		return flooded.Fade(0.35)
	}
	return drivable.Fade(0.22)
}

// tintTerrain colours the cells in sight: cliffs for either overlay, and all the rest for the slope's.
func (o *overlays) tintTerrain(dst *ebiten.Image, camera render.Camera, d *draft.Draft) {
	if !o.collision && !o.slope {
		return
	}
	field := d.Map.Terrain
	halfW, halfH := float64(camera.Rect.Dx())/2/camera.Zoom, float64(camera.Rect.Dy())/2/camera.Zoom
	left, top := camera.Centre.X-halfW, camera.Centre.Y-halfH
	cells := image.Rect(int(left), int(top), int(left+2*halfW)+1, int(top+2*halfH)+1).Intersect(image.Rect(0, 0, field.Width(), field.Height()))
	if cells.Empty() {
		return
	}
	stride := (max(cells.Dx(), cells.Dy()) + layerSide - 1) / layerSide
	if key := (tintKey{d, d.Revision(), cells, o.slope}); key != o.tinted {
		o.tinted = key
		corner, size := scene.Vec{X: float64(cells.Min.X), Y: float64(cells.Min.Y)}, cells.Size().Add(image.Pt(stride-1, stride-1)).Div(stride)
		o.tint.paint(corner, float64(stride), size, func(_ image.Point, p fixed.Vec) ui.Colour { return o.tintOf(field.Sample(p)) })
	}
	o.tint.draw(dst, camera, ebiten.FilterNearest)
}

func (o *overlays) draw(dst *ebiten.Image, camera render.Camera, d *draft.Draft, palette art.Palette) {
	o.tintTerrain(dst, camera, d)
	if o.traffic.Traffic != nil {
		o.traffic.draw(dst, camera, palette)
	}
	if o.sight.on {
		o.sight.draw(dst, camera, d)
	}
}

type legendEntry struct {
	colour ui.Colour
	text   string
}

func (o *overlays) drawLegend(c *ui.Canvas, area ui.Rect, palette art.Palette) {
	type entry = legendEntry
	area = area.Inset(ui.Gap, ui.Gap)
	legend := func(entries ...entry) {
		row, style := area.CutBottom(lineHeight), ui.Text(ui.Small, ui.Ink)
		area.CutBottom(lineGap)
		row.W = ui.Gap
		for _, e := range entries {
			row.W += c.Width(e.text, style) + 32
		}
		c.Plate(row)
		for _, e := range entries {
			c.Disc(row.CutLeft(32).Moved(5, 0).Centre(), 5, e.colour)
			c.Span(&row, e.text, style)
		}
	}
	if o.slope {
		legend(entry{drivable, "Drivable"}, entry{steep, "Steep: slow, and trucks roll"}, entry{flooded, "Water: slow"}, entry{blocked, "Cliff"})
	}
	if o.collision {
		legend(entry{blocked, "Blocks the way"}, entry{low, "Low: bullets pass"}, entry{opening, "Opens or breaks"}, entry{loose, "Can be pushed"})
	}
	if o.sight.on {
		legend(entry{seen, "A person is seen from the cursor"}, entry{unseen, "Hidden"}, entry{ui.White, "A player's screen"})
	}
	if o.traffic.Traffic != nil {
		legend(o.traffic.legend(palette)...)
	}
}
