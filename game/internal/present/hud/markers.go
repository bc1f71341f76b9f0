package hud

import (
	"fmt"
	"math"

	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/display"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// objectives points at what the mode is played for, from the edge of the screen if need be.
func (d *drawing) objectives() {
	d.coreMarkers()
	if d.Goal != nil {
		d.marker(*d.Goal, "extraction", ui.Green)
	}
	for _, m := range d.bombMarks() {
		if !m.mapOnly {
			d.marker(m.place, m.icon, m.colour)
		}
	}
}

// mark is a place that the screen and the map both point at. An icon of one letter is drawn as that letter.
type mark struct {
	place   scene.Vec
	icon    string
	colour  ui.Colour
	mapOnly bool
}

// bombMarks has the sites, and the bomb for those who may know where it is: the attackers always, and the defenders once it is planted.
func (d *drawing) bombMarks() (marks []mark) {
	planted := d.bomb.State == rules.Planted
	for i := range d.Setup.Sites {
		if !planted || i != int(d.bomb.Site) {
			marks = append(marks, mark{scene.VecOf(d.Setup.Sites[i].Pos), siteName(i), ui.Amber, planted})
		}
	}
	switch carrier := d.Scene.Person(d.bomb.Carrier); {
	case planted:
		marks = append(marks, mark{scene.VecOf(d.bomb.Pos), "bomb", ui.Red, d.work >= 0})
	case d.Me.Team == arena.Metropolis:
	case d.bomb.State == rules.Lying:
		marks = append(marks, mark{scene.VecOf(d.bomb.Pos), "bomb", ui.White, false})
	case carrier != nil && carrier.ID != d.Viewer:
		marks = append(marks, mark{carrier.Pos, "bomb", ui.White, true})
	}
	return marks
}

func (d *drawing) emblem(r ui.Rect, icon string, colour ui.Colour) {
	if len(icon) == 1 {
		d.Label(r.Inset(-4, 0), icon, ui.Text(r.H*0.8, colour).Bold().Centred())
	} else {
		d.Icon(r, icon, colour)
	}
}

func (d *drawing) coreMarkers() {
	core := d.Scene.Core
	if !core.Present {
		return
	}
	d.marker(scene.VecOf(d.Setup.Extraction.Pos), "extraction", ui.Green)
	if core.Dragger == d.Viewer && d.Viewer != rules.Nobody || d.Me.Status == rules.Riding && core.Truck == d.Me.Truck {
		return
	}
	if at := d.marker(core.Pos, "core", ui.Amber); core.Winched > 0 && core.Winched < 1 {
		d.Arc(at, 17, 3, -math.Pi/2, 2*math.Pi*core.Winched, ui.Amber)
	}
}

func (d *drawing) marker(place scene.Vec, icon string, colour ui.Colour) ui.Point {
	field := d.Area.Inset(44, 116)
	centre, at := field.Centre(), d.Project(place.Add(scene.Vec{Y: -1.6}))
	if !field.Contains(at) {
		dx, dy := at.X-centre.X, at.Y-centre.Y
		outside := max(max(dx, -dx)/(field.W/2), max(dy, -dy)/(field.H/2))
		at = ui.Point{X: centre.X + dx/outside, Y: centre.Y + dy/outside}
		// Slide along the edge, out from under the minimap.
		corner := d.minimapRoom().Inset(-26, -26)
		if d.Shop.Trading {
			corner.H += d.moneyRoom().H + 6
		}
		if d.Map == SmallMap && corner.Contains(at) {
			if at.Y <= field.Y+1 {
				at.X = corner.Right()
			} else {
				at.Y = corner.Bottom()
			}
		}
		if corner := d.dashboardRoom().Inset(-26, -26); d.Me.Status == rules.Riding && corner.Contains(at) {
			at.Y = corner.Y
		}
		if corner := d.inventoryRoom().Inset(-26, -26); d.Me.Alive() && corner.Contains(at) {
			at.X = corner.X
		}
		angle := math.Atan2(float64(dy), float64(dx))
		d.Arrow(ui.Towards(at, angle, 19), 6, angle, colour)
		if d.Scene.HasEye {
			label := ui.Rect{X: at.X - 40, Y: at.Y + 24, W: 80, H: 14}
			if dy > 0 {
				label.Y = at.Y - 38 // clear of the arrow, and of the plates below
			}
			d.Label(label, fmt.Sprintf("%.0f m", place.Sub(d.Scene.Eye).Len()), ui.Text(ui.Tiny, colour).Bold().Centred().Shadowed())
		}
	}
	d.Disc(at, 13, ui.Smoke)
	d.emblem(display.Around(at, 10), icon, colour)
	return at
}
