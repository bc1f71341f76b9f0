package editor

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/sim/arena"
)

const (
	// easySlope is the steepest rise, in centimetres a metre, that a truck climbs with ease on any ground.
	easySlope = 35
	// tintSide is the most cells that the tint has along a side. From further off it skips some.
	tintSide = 512
)

// The overlays' colours.
const (
	blocked  = ui.Red
	low      = ui.Amber
	loose    = ui.Cyan
	drivable = ui.Green
	steep    = ui.Amber
	flooded  = ui.Colour(0x3c78ffff)
)

// overlays are the ways of looking at the map.
type overlays struct {
	collision, slope, night bool

	tint   *ebiten.Image // a pixel for each cell in sight
	pixels []byte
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
	switch {
	case kind == arena.Barrier:
		return low, true
	case kind.Fixed():
		return blocked, true
	}
	return loose, kind.Pushable() || kind.Vehicle() || kind == arena.Core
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
	stride := (max(cells.Dx(), cells.Dy()) + tintSide - 1) / tintSide
	if o.tint == nil {
		o.tint = ebiten.NewImage(tintSide, tintSide)
	}
	used := o.tint.SubImage(image.Rectangle{Max: cells.Size().Add(image.Pt(stride-1, stride-1)).Div(stride)}).(*ebiten.Image)
	if key := (tintKey{d, d.Revision(), cells, o.slope}); key != o.tinted {
		o.tinted, o.pixels = key, o.pixels[:0]
		for y := cells.Min.Y; y < cells.Max.Y; y += stride {
			for x := cells.Min.X; x < cells.Max.X; x += stride {
				c := o.tintOf(field.Sample(fixed.Vec{X: fixed.FromFloat(float64(x) + 0.5), Y: fixed.FromFloat(float64(y) + 0.5)}))
				alpha := c & 0xff
				o.pixels = append(o.pixels, byte(c>>24*alpha/255), byte(c>>16&0xff*alpha/255), byte(c>>8&0xff*alpha/255), byte(alpha))
			}
		}
		used.WritePixels(o.pixels)
	}
	var place ebiten.DrawImageOptions
	place.GeoM.Scale(float64(stride), float64(stride))
	place.GeoM.Translate(float64(cells.Min.X)-left, float64(cells.Min.Y)-top)
	place.GeoM.Scale(camera.Zoom, camera.Zoom)
	place.GeoM.Translate(float64(camera.Rect.Min.X), float64(camera.Rect.Min.Y))
	dst.SubImage(camera.Rect).(*ebiten.Image).DrawImage(used, &place)
}

func (o *overlays) drawLegend(c *ui.Canvas, area ui.Rect) {
	type entry struct {
		colour ui.Colour
		text   string
	}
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
		legend(entry{blocked, "Blocks the way"}, entry{low, "Low: bullets pass"}, entry{loose, "Can be pushed"})
	}
}
