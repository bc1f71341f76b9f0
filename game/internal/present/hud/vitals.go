package hud

import (
	"fmt"
	"math"
	"strings"

	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

const (
	plateWidth, plateHeight = 232, 76
	// lowHealth is the share below which health shows red.
	lowHealth = 0.3
)

func share[T int16 | int32 | uint8](value T, most int32) float32 {
	return float32(value) / float32(max(most, 1))
}

func (d *drawing) vitals() {
	area, person := d.inner, &d.Setup.Tuning.Person
	plate := area.CutBottom(plateHeight)
	plate.W = plateWidth
	d.Plate(plate)
	r := plate.Inset(12, 7)

	health, stamina := ui.Green, ui.Amber
	if share(d.Me.Health, person.Health) < lowHealth {
		health = ui.Red
	}
	if int32(d.Me.Stamina) < person.DashCost {
		stamina = ui.Dim
	}
	d.gauge(r.CutTop(26), "health", fmt.Sprint(d.Me.Health), share(d.Me.Health, person.Health), health)
	d.gauge(r.CutTop(19), "armour", fmt.Sprint(d.Me.Armour), share(d.Me.Armour, person.Armour), ui.Violet)
	d.gauge(r.CutTop(17), "stamina", "", share(d.Me.Stamina, person.Stamina), stamina)

	if d.Me.Status == rules.Riding {
		d.dashboard()
	}
}

func (d *drawing) gauge(r ui.Rect, icon, figure string, full float32, colour ui.Colour) {
	d.Icon(r.CutLeft(18).Inset(0, 2), icon, colour)
	d.Label(r.CutLeft(44), figure, ui.Text(r.H*0.78, ui.White).Bold().Right())
	r.CutLeft(10)
	d.Progress(r.Centred(r.W, r.H*0.6-6), full, colour)
}

func (d *drawing) dashboardRoom() ui.Rect {
	const height, gap = 50, 6
	return ui.Rect{X: d.inner.X, Y: d.inner.Bottom() - plateHeight - gap - height, W: plateWidth, H: height}
}

func (d *drawing) dashboard() {
	plate := d.dashboardRoom()
	d.Plate(plate)
	r := plate.Inset(12, 6)
	whole := share(d.truck.Health, d.vehicle.Tuning.Health)
	colour := ui.Cyan
	if whole < lowHealth {
		colour = ui.Red
	}
	d.gauge(r.CutTop(19), vehicleName(d.vehicle), fmt.Sprintf("%.0f%%", 100*whole), whole, colour)
	for seat, rider := range d.truck.Riders[:d.vehicle.Seats] {
		dot := ui.Point{X: r.X + 6 + 16*float32(seat), Y: r.Centre().Y}
		if seat != 0 && seat == int(d.vehicle.Turret) {
			d.Arc(dot, 6.5, 1, 0, 2*math.Pi, ui.Amber)
		}
		switch rider {
		case d.Viewer:
			d.Disc(dot, 4.5, ui.White)
		case rules.Nobody:
			d.Disc(dot, 2.5, ui.Edge)
		default:
			d.Disc(dot, 4, d.colour(d.Me.Team))
		}
	}
	const kilometresAnHour = 3.6
	d.Label(r, fmt.Sprintf("%.0f km/h", d.Scene.Trucks[d.Me.Truck].Vel.Len()*kilometresAnHour), ui.Text(ui.Small+1, ui.Ink).Bold().Right())
}

// vehicleName also names its icon.
func vehicleName(v *rules.Vehicle) string { return strings.ToLower(v.Kind.String()) }

// Dollars writes a sum of money.
func Dollars(sum int32) string { return fmt.Sprint("$", sum) }

func (d *drawing) moneyRoom() ui.Rect {
	r := d.minimapRoom()
	if d.Map == SmallMap {
		r.Y += d.minimapSize().Y + 6
	}
	return ui.Rect{X: r.X, Y: r.Y, W: 96, H: 28}
}

func (d *drawing) money() {
	if d.Shop.Trading && d.Me.Team != arena.NoTeam {
		d.Plate(d.moneyRoom())
		d.Label(d.moneyRoom(), Dollars(d.Shop.Money), ui.Text(18, ui.Green).Bold().Centred())
	}
}
