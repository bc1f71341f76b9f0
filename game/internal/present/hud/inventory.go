package hud

import (
	"cmp"
	"fmt"
	"strings"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/sim/rules"
)

const itemWidth, itemHeight, itemGap = 104, 26, 3

// ammunition shows the thing in hand.
func (d *drawing) ammunition() {
	area := d.inner
	plate := area.CutBottom(plateHeight)
	plate = plate.CutRight(plateWidth)
	d.Plate(plate)
	r := plate.Inset(12, 7)

	gun := d.Me.Gun()
	tuning, top := &d.Setup.Tuning.Guns[gun.Weapon], r.CutTop(36)
	d.Icon(top.CutLeft(84).Inset(0, 2), weaponIcon(gun.Weapon), ui.Ink)
	bar := r.CutTop(4)
	r.CutTop(5)
	d.Label(r, strings.ToUpper(gun.Weapon.String()), ui.Text(ui.Tiny, ui.Dim).Bold())
	if gun.Weapon.IsGrenade() {
		d.Label(top, fmt.Sprint("× ", gun.Loaded), ui.Text(28, ui.White).Bold().Right())
	}
	if !gun.Weapon.IsGun() {
		d.Progress(bar, 1, ui.Dim)
		return
	}

	spare, colour := fmt.Sprint(" / ", gun.Spare), ui.White
	if tuning.Spare == 0 {
		spare = " / ∞"
	}
	if share(gun.Loaded, tuning.Magazine) <= 0.25 {
		colour = ui.Red
	}
	d.Label(top.CutRight(d.Width(spare, ui.Style{})).Moved(0, 4), spare, ui.Text(ui.Normal, ui.Dim))
	d.Label(top, fmt.Sprint(gun.Loaded), ui.Text(28, colour).Bold().Right())
	if d.Me.ReloadedAt != 0 {
		d.Progress(bar, d.reloaded(), ui.Amber)
	} else {
		d.Progress(bar, share(gun.Loaded, tuning.Magazine), colour)
	}
	if tuning.Scope > fixed.One && d.Keys != nil && !d.scoped && d.Me.Status == rules.Walking {
		d.Label(r, d.KeyLabel(d.Keys.Steady)+": scope", ui.Text(ui.Tiny, ui.Dim).Right())
	}
}

// reloaded is how far a reload has got, from 0 to 1.
func (d *drawing) reloaded() float32 {
	whole := max(d.Setup.Tuning.Guns[d.Me.Gun().Weapon].Reload, 1)
	return max(1-float32(max(d.Me.ReloadedAt, d.Tick)-d.Tick)/float32(whole), 0)
}

// item is a row of the inventory.
type item struct {
	icon  string
	keys  settings.Keys
	count uint8
	tint  ui.Colour
	held  bool
}

func (d *drawing) items() (rows []item) {
	keys := cmp.Or(d.Keys, &settings.Bindings{})
	if d.carrying {
		rows = append(rows, item{icon: "bomb", keys: keys.DropBomb, tint: ui.Amber})
	}
	if d.Shop.Defuser {
		rows = append(rows, item{icon: "defuser", tint: ui.Green})
	}
	for slot, gun := range d.Items {
		row := item{icon: weaponIcon(gun.Weapon), tint: ui.Ink.Fade(0.7), held: uint8(slot) == d.hand}
		if d.Setup.Has(rules.Arsenal) {
			row.keys = keys.Slot(uint8(slot))
		}
		if gun.Weapon.IsGrenade() {
			row.count = gun.Loaded
		} else if d.spent(&gun) {
			row.tint = ui.Red.Fade(0.7)
		}
		if gun.Weapon != rules.NoWeapon {
			rows = append(rows, row)
		}
	}
	return rows
}

// spent reports whether a gun has no rounds left at all.
func (d *drawing) spent(gun *rules.Gun) bool {
	return gun.Loaded == 0 && gun.Spare == 0 && d.Setup.Tuning.Guns[gun.Weapon].Spare > 0
}

func (d *drawing) inventoryRoom() ui.Rect {
	height := float32(len(d.items())) * (itemHeight + itemGap)
	return ui.Rect{X: d.inner.Right() - itemWidth, Y: d.inner.Bottom() - plateHeight - itemGap - height, W: itemWidth, H: height}
}

// inventory lists what the viewer carries, with the key for each.
func (d *drawing) inventory() {
	room := d.inventoryRoom()
	for _, it := range d.items() {
		row := room.CutTop(itemHeight)
		room.CutTop(itemGap)
		d.Box(row, 4, ui.Smoke, ui.Smoke)
		if it.held {
			it.tint = ui.White
			d.Box(row, 4, ui.Cyan.Fade(0.25), ui.Cyan.Fade(0.08))
			d.Outline(row, 4, ui.Cyan)
		}
		row = row.Inset(7, 3)
		// A long name, such as a mouse button's, wouldn't fit.
		if key := row.CutLeft(14); it.keys.Nth(0, false).Prints() && !d.Pad {
			d.Label(key, d.KeyLabel(it.keys), ui.Text(ui.Tiny, ui.Dim).Bold())
		}
		if count := row.CutRight(14); it.count > 1 {
			d.Label(count.Inset(-4, 0).Moved(-2, 0), fmt.Sprint("×", it.count), ui.Text(ui.Tiny, ui.Ink).Bold().Right())
		}
		d.Icon(row, it.icon, it.tint)
	}
}
