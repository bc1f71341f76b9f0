package hud

import (
	"fmt"
	"strings"

	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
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
	whole := share(d.truck.Health, d.Setup.Tuning.Truck.Health)
	colour := ui.Cyan
	if whole < lowHealth {
		colour = ui.Red
	}
	d.gauge(r.CutTop(19), "truck", fmt.Sprintf("%.0f%%", 100*whole), whole, colour)
	for seat, rider := range d.truck.Riders {
		dot := ui.Point{X: r.X + 6 + 14*float32(seat), Y: r.Centre().Y}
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

func (d *drawing) ammunition() {
	area := d.inner
	plate := area.CutBottom(plateHeight)
	plate = plate.CutRight(plateWidth)
	d.Plate(plate)
	r := plate.Inset(12, 7)

	gun := d.Me.Gun()
	tuning := &d.Setup.Tuning.Guns[gun.Weapon]
	top, spare, colour := r.CutTop(36), fmt.Sprint(" / ", gun.Spare), ui.White
	if tuning.Spare == 0 {
		spare = " / ∞"
	}
	if share(gun.Loaded, tuning.Magazine) <= 0.25 {
		colour = ui.Red
	}
	d.Icon(top.CutLeft(76), weaponIcon(gun.Weapon), ui.Ink)
	d.Label(top.CutRight(d.Width(spare, ui.Style{})).Moved(0, 4), spare, ui.Text(ui.Normal, ui.Dim))
	d.Label(top, fmt.Sprint(gun.Loaded), ui.Text(28, colour).Bold().Right())

	if bar := r.CutTop(4); d.Me.ReloadedAt != 0 {
		d.Progress(bar, d.reloaded(), ui.Amber)
	} else {
		d.Progress(bar, share(gun.Loaded, tuning.Magazine), colour)
	}
	r.CutTop(5)
	for range min(d.Items[rules.FragSlot].Loaded, 5) {
		d.Icon(r.CutRight(16), "grenade", ui.Amber)
	}
	if other := d.Items[1-gun.Weapon.Slot()&1].Weapon; other != rules.NoWeapon {
		d.Icon(r.CutRight(44), weaponIcon(other), ui.Dim)
	}
	d.Label(r, strings.ToUpper(gun.Weapon.String()), ui.Text(ui.Tiny, ui.Dim).Bold())
}

// reloaded is how far a reload has got, from 0 to 1.
func (d *drawing) reloaded() float32 {
	whole := max(d.Setup.Tuning.Guns[d.Me.Gun().Weapon].Reload, 1)
	return max(1-float32(max(d.Me.ReloadedAt, d.Tick)-d.Tick)/float32(whole), 0)
}

// prompt says what the keys would do just now.
func (d *drawing) prompt() {
	if d.Keys == nil || !d.Me.Alive() {
		return
	}
	var hints []ui.Hint
	add := func(keys settings.Keys, does string) {
		hints = append(hints, ui.Hint{Key: d.KeyLabel(keys), Does: does})
	}
	switch d.action {
	case rules.GetOut:
		add(d.Keys.Use, "Get out")
		if d.Me.Seat == 0 {
			add(d.Keys.Sprint, "Handbrake")
		} else if d.truck.Riders[0] == rules.Nobody {
			add(d.Keys.Dash, "Take the wheel")
		}
	case rules.LetGo:
		add(d.Keys.Use, "Let go of the core")
	case rules.TakeGun:
		add(d.Keys.Use, "Take the "+rules.GunOf(d.Setup.Pickups[d.target].Kind).String())
	case rules.DragCore:
		add(d.Keys.Use, "Drag the core")
	case rules.Board:
		add(d.Keys.Use, "Board the truck")
	}
	if gun := d.Me.Gun(); gun.Loaded == 0 && gun.Spare == 0 && d.Setup.Tuning.Guns[gun.Weapon].Spare > 0 {
		add(d.Keys.Swap, "Out of ammunition: swap weapons")
	}
	row := d.line(0.68, 28)
	// A rider's prompts last all the way, so they keep out of the fight where there is room between the plates.
	if d.action == rules.GetOut && !d.narrow() {
		row.Y = d.inner.Bottom() - plateHeight + 10
	}
	if len(hints) > 0 {
		d.Hints(row, hints...)
	}
}
