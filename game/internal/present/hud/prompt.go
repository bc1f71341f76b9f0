package hud

import (
	"fmt"

	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/sim/rules"
)

// prompt says what the keys would do just now.
func (d *drawing) prompt() {
	if !d.Me.Alive() {
		return
	}
	row := d.line(0.68, 28)
	if d.work >= 0 {
		d.workBar(row)
		return
	}
	if d.hiding {
		d.pill(d.line(0.82, 24), "Hidden in the bush", ui.Text(ui.Small, ui.Green).Bold())
	}
	if d.Keys == nil {
		return
	}
	// A rider's prompts last all the way, so they keep out of the fight where there is room between the plates.
	if d.action == rules.GetOut && !d.narrow() {
		row.Y = d.inner.Bottom() - plateHeight + 10
	}
	if hints := d.hints(); len(hints) > 0 {
		d.Hints(row, hints...)
	}
}

func (d *drawing) hints() (hints []ui.Hint) {
	add := func(keys settings.Keys, does string) {
		hints = append(hints, ui.Hint{Key: d.KeyLabel(keys), Does: does})
	}
	if does := d.use(); does != "" {
		add(d.Keys.Use, does)
	}
	switch riders := &d.truck.Riders; {
	case d.action != rules.GetOut:
	case d.Me.Seat == 0:
		add(d.Keys.Sprint, "Handbrake")
		if riders[d.vehicle.Turret] == rules.Nobody {
			add(d.Keys.Dash, "Take the turret")
		}
	case riders[0] == rules.Nobody:
		add(d.Keys.Dash, "Take the wheel")
	case riders[d.vehicle.Turret] == rules.Nobody:
		add(d.Keys.Dash, "Take the turret")
	}
	if d.spent(d.Me.Gun()) && d.Setup.Mode == rules.GunGame {
		add(d.Keys.Knife, "Out of ammunition: use the knife")
	} else if d.spent(d.Me.Gun()) {
		add(d.Keys.Swap, "Out of ammunition: swap guns")
	}
	if d.Shop.Open && d.Armoury {
		add(d.Keys.Armoury, fmt.Sprintf("Buy weapons (%d s)", d.Shop.Seconds))
	}
	return hints
}

// use says what the Use button would do, if anything.
func (d *drawing) use() string {
	switch d.action {
	case rules.GetOut:
		return "Get out"
	case rules.LetGo:
		return "Let go of the core"
	case rules.TakeGun, rules.TakeDrop:
		if own := d.Items[d.offered.Slot()].Weapon; own != rules.NoWeapon {
			return fmt.Sprintf("Swap your %s for the %s", own, d.offered)
		}
		return "Take the " + d.offered.String()
	case rules.DragCore:
		return "Drag the core"
	case rules.Board:
		return "Board the " + vehicleName(d.vehicle)
	case rules.BreakGlass:
		return "Break the glass"
	case rules.Plant:
		return "Hold to plant the bomb"
	case rules.Defuse:
		return "Hold to defuse the bomb"
	}
	return ""
}

func (d *drawing) workBar(row ui.Rect) {
	title, colour := "Defusing", ui.Green
	if d.carrying {
		title, colour = "Planting", ui.Amber
	}
	row.H = 44
	plate := row.Centred(260, row.H)
	d.Plate(plate)
	r := plate.Inset(14, 8)
	d.Progress(r.CutBottom(6), float32(d.work), colour)
	d.Label(r.Moved(0, -2), title, ui.Text(ui.Small+1, ui.White).Bold().Centred())
}
