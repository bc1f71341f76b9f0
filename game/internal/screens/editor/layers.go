package editor

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/screens/editor/trial"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// layerSide is the most cells that a layer has along a side.
const layerSide = trial.MaxCells

// layer is a grid of colours over the map.
type layer struct {
	texture, used *ebiten.Image
	pixels        []byte
	corner        scene.Vec
	cell          float64 // metres
}

// paint colours each cell, by its column and row and by the place of its middle.
func (l *layer) paint(corner scene.Vec, cell float64, cells image.Point, colour func(at image.Point, middle fixed.Vec) ui.Colour) {
	l.corner, l.cell, l.pixels = corner, cell, l.pixels[:0]
	for i := range cells.X * cells.Y {
		at := image.Pt(i%cells.X, i/cells.X)
		c := colour(at, corner.Add(scene.Vec{X: float64(at.X) + 0.5, Y: float64(at.Y) + 0.5}.Scale(cell)).Fixed())
		alpha := c & 0xff
		l.pixels = append(l.pixels, byte(c>>24*alpha/255), byte(c>>16&0xff*alpha/255), byte(c>>8&0xff*alpha/255), byte(alpha))
	}
	if l.texture == nil {
		l.texture = ebiten.NewImage(layerSide, layerSide)
	}
	l.used = l.texture.SubImage(image.Rectangle{Max: cells}).(*ebiten.Image)
	l.used.WritePixels(l.pixels)
}

func (l *layer) draw(dst *ebiten.Image, camera render.Camera, filter ebiten.Filter) {
	place, corner := ebiten.DrawImageOptions{Filter: filter}, camera.ToScreen(l.corner)
	place.GeoM.Scale(l.cell*camera.Zoom, l.cell*camera.Zoom)
	place.GeoM.Translate(corner.X, corner.Y)
	dst.SubImage(camera.Rect).(*ebiten.Image).DrawImage(l.used, &place)
}

// sightLayer shades the places where a person can't be seen from the cursor.
type sightLayer struct {
	layer
	on      bool
	eye     fixed.Vec
	painted sightKey
}

type sightKey struct {
	draft    *draft.Draft
	revision uint64
	eye      fixed.Vec
}

const (
	seen      = ui.Amber
	unseen    = ui.Night
	sightCell = fixed.Metre / 2
)

func (s *sightLayer) draw(dst *ebiten.Image, camera render.Camera, d *draft.Draft) {
	if key := (sightKey{d, d.Revision(), s.eye}); key != s.painted {
		const half = int(trial.SightReach / sightCell)
		sees, err := trial.Sight(d.Map, s.eye)
		s.painted = key
		corner := scene.VecOf(s.eye.Sub(fixed.Vec{X: trial.SightReach, Y: trial.SightReach}))
		s.paint(corner, sightCell.Float(), image.Pt(2*half, 2*half), func(_ image.Point, p fixed.Vec) ui.Colour {
			switch {
			case err != nil || !p.Within(s.eye, trial.SightReach): // the list of problems has the error
				return 0
			case sees(p):
				return seen.Fade(0.22)
			}
			return unseen.Fade(0.7)
		})
	}
	s.layer.draw(dst, camera, ebiten.FilterLinear)
}

// drawScreen outlines what a player at the eye has on a 16:9 screen.
func (s *sightLayer) drawScreen(c *ui.Canvas, cam *camera) {
	at, w, h := cam.toScreen(s.eye), cam.units(rules.ScreenWidth), cam.units(rules.ScreenHeight)
	c.Outline(ui.Rect{X: at.X - w/2, Y: at.Y - h/2, W: w, H: h}, 0, ui.White.Fade(0.5))
	c.Disc(at, max(cam.units(rules.PersonRadius), 3), seen)
}

// trafficLayer shows the paths of some play, each in the colours of the teams that took it.
type trafficLayer struct {
	layer
	*trial.Traffic
	painted bool
}

func (t *trafficLayer) show(traffic *trial.Traffic) { t.Traffic, t.painted = traffic, false }

func teamColour(palette art.Palette, team arena.Team) ui.Colour {
	if team == arena.NoTeam {
		return ui.Magenta
	}
	return hud.TeamColour(palette, team)
}

func (t *trafficLayer) draw(dst *ebiten.Image, camera render.Camera, palette art.Palette) {
	if !t.painted {
		t.painted = true
		// The scale ends below the very busiest cells, which are at the spawns.
		totals := []uint32{1}
		for _, v := range t.Visits {
			if total := v[0] + v[1] + v[2]; total > 0 {
				totals = append(totals, total)
			}
		}
		slices.Sort(totals)
		busy := float64(totals[len(totals)*95/100])
		t.paint(scene.Vec{}, t.Cell.Float(), t.Cells, func(at image.Point, _ fixed.Vec) ui.Colour {
			visits := t.Visits[at.Y*t.Cells.X+at.X]
			total, mixed := ui.Colour(visits[0]+visits[1]+visits[2]), ui.Colour(0xff)
			if total == 0 {
				return ui.Night.Fade(0.45)
			}
			for shift := 8; shift < 32; shift += 8 {
				var sum ui.Colour
				for team, n := range visits {
					sum += teamColour(palette, arena.Team(team)) >> shift & 0xff * ui.Colour(n)
				}
				mixed |= sum / total << shift
			}
			return mixed.Fade(float32(0.85 * math.Sqrt(min(float64(total)/busy, 1))))
		})
	}
	t.layer.draw(dst, camera, ebiten.FilterLinear)
}

func (t *trafficLayer) drawDeaths(c *ui.Canvas, cam *camera, palette art.Palette) {
	for _, death := range t.Deaths {
		if at := cam.toScreen(death.Pos); cam.area.Contains(at) {
			c.Disc(at, 4, ui.Night)
			c.Disc(at, 2.6, teamColour(palette, death.Team))
		}
	}
}

func (t *trafficLayer) legend(palette art.Palette) []legendEntry {
	entries := []legendEntry{{ui.Dim, fmt.Sprintf("%.0f min; dots are deaths", float64(t.Ticks)/float64(60*rules.Second))}}
	for team := range arena.Resistance + 1 {
		text := fmt.Sprintf("%v: %s won, %s", team, ui.Counted(t.Wins[team], "round"), ui.Counted(t.Lost[team], "death"))
		if team == arena.NoTeam && t.Lost[team] == 0 {
			text = ui.Counted(t.Wins[team], "draw")
		} else if team == arena.NoTeam {
			text = ui.Counted(t.Lost[team], "death")
		}
		if t.Wins[team]+t.Lost[team] > 0 {
			entries = append(entries, legendEntry{teamColour(palette, team), text})
		}
	}
	return entries
}
