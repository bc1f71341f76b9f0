package hud

import (
	"math"

	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/display"
)

// minimapMetres is the most that the small map spans. On a larger map it follows the viewer.
const minimapMetres = 140

func (d *drawing) minimapRoom() ui.Rect {
	side := float32(168)
	if d.narrow() {
		side = 120
	}
	return ui.Rect{X: d.inner.X, Y: d.inner.Y, W: side, H: side}
}

// minimapSize is how much of its room the small map takes.
func (d *drawing) minimapSize() ui.Point {
	size, side := scene.VecOf(d.Setup.Map.Size()), d.minimapRoom().W
	x, y := float32(min(size.X, minimapMetres)), float32(min(size.Y, minimapMetres))
	return ui.Point{X: side * x / max(x, y), Y: side * y / max(x, y)}
}

func (d *drawing) minimap() {
	if d.Map == NoMap {
		return
	}
	size := scene.VecOf(d.Setup.Map.Size())
	shown := scene.Vec{X: min(size.X, minimapMetres), Y: min(size.Y, minimapMetres)}
	room, dot := d.minimapRoom(), float32(2.5)
	if d.Map == LargeMap {
		shown, room, dot = size, d.inner.Inset(0, 72), 4
	}
	scale := min(room.W/float32(shown.X), room.H/float32(shown.Y))
	frame := ui.Rect{X: room.X, Y: room.Y, W: float32(shown.X) * scale, H: float32(shown.Y) * scale}
	if d.Map == LargeMap {
		frame = room.Centred(frame.W, frame.H)
	}
	corner := d.Scene.Eye.Sub(shown.Scale(0.5))
	corner = scene.Vec{X: min(max(corner.X, 0), size.X-shown.X), Y: min(max(corner.Y, 0), size.Y-shown.Y)}
	place := func(v scene.Vec) ui.Point {
		return ui.Point{X: frame.X + float32(v.X-corner.X)*scale, Y: frame.Y + float32(v.Y-corner.Y)*scale}
	}

	d.Glow(frame, 0, 10, ui.Night.Fade(0.6))
	d.Clipped(frame, func() {
		origin := place(scene.Vec{})
		d.Icon(ui.Rect{X: origin.X, Y: origin.Y, W: float32(size.X) * scale, H: float32(size.Y) * scale}, d.MapImage, ui.White.Fade(0.92))
		d.blips(place, frame, dot)
	})
	d.Outline(frame, 0, ui.Cyan.Fade(0.5))
}

// blips marks what the viewer may know of: an enemy, or an enemy's truck, only while in sight.
func (d *drawing) blips(place func(scene.Vec) ui.Point, frame ui.Rect, dot float32) {
	for _, t := range d.Scene.Trucks {
		if !t.Wrecked && !t.Hidden {
			at := place(t.Pos)
			d.Line(dot*1.5, d.colour(t.Team), ui.Towards(at, t.Angle, dot*1.6), ui.Towards(at, t.Angle+math.Pi, dot*1.6))
		}
	}
	within := frame.Inset(dot*3, dot*3)
	pin := func(v scene.Vec) ui.Rect {
		at := place(v)
		return display.Around(ui.Point{X: min(max(at.X, within.X), within.Right()), Y: min(max(at.Y, within.Y), within.Bottom())}, dot*2.8)
	}
	for _, m := range d.bombMarks() {
		d.Disc(pin(m.place).Centre(), dot*3, ui.Smoke)
		d.emblem(pin(m.place), m.icon, m.colour)
	}
	if d.Scene.Core.Present {
		d.Icon(pin(scene.VecOf(d.Setup.Extraction.Pos)), "extraction", ui.Green)
		d.Icon(pin(d.Scene.Core.Pos), "core", ui.Amber)
	}
	for _, p := range d.Scene.People {
		if !p.Hidden && p.ID != d.Viewer {
			d.Disc(place(p.Pos), dot, d.colourOf(p.ID, p.Team))
		}
	}
	if me := d.Scene.Person(d.Viewer); me != nil {
		d.Arrow(place(me.Pos), dot*2.2, me.Angle, ui.White)
	}
}
