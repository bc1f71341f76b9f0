package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// armouryScreen is the buy menu where weapons are bought, and the loadout screen elsewhere.
type armouryScreen struct {
	match *matchScreen
	// shelf is the one whose number has been typed, from 1, or 0.
	shelf int
	// shown is the last order that was pointed at.
	shown rules.Order
}

// shelf is a column of things to get.
type shelf struct {
	title  string
	orders []rules.Order
}

// shelves sorts the weapons by what their tuning makes them good for, and then by price.
func shelves(t *rules.Tuning, trading bool) []shelf {
	const sidearms, near, rifles, far, gear = 0, 1, 2, 3, 4
	const closeRange = 32 * fixed.Metre
	all := []shelf{sidearms: {title: "Sidearms"}, near: {title: "Close range"}, rifles: {title: "Rifles"}, far: {title: "Scopes, rockets"}, gear: {title: "Grenades"}}
	for w := range rules.WeaponCount {
		gun, at := &t.Guns[w], rifles
		switch {
		case gun.Price == 0 || w.Slot() == rules.NoSlot:
			continue
		case w.IsGrenade():
			at = gear
		case w.Slot() == rules.Sidearm:
			at = sidearms
		case gun.Scope > fixed.One || gun.Blast.Radius > 0:
			at = far
		case gun.Range < closeRange:
			at = near
		}
		all[at].orders = append(all[at].orders, rules.Get(w))
	}
	for _, s := range all[:gear] {
		slices.SortStableFunc(s.orders, func(a, b rules.Order) int { return cmp.Compare(t.Guns[a.Weapon()].Price, t.Guns[b.Weapon()].Price) })
	}
	if trading {
		all[gear] = shelf{"Gear", append(all[gear].orders, rules.BuyArmour, rules.BuyDefuser)}
	}
	return all
}

// hasLoadout reports whether the player spawns with what they choose. Shortly before buying
// begins they don't, since an order that arrived late would spend their money.
func (m *matchScreen) hasLoadout(s *hud.Status) bool {
	if m.drill.onCourse() || s.Setup == nil || !s.Setup.Has(rules.Arsenal) {
		return false
	}
	mode, ends := s.Setup.Mode.Info(), s.Match.PhaseEnds
	return mode.Loadouts || mode.OneLife && s.Match.Phase == rules.WarmUp && (ends == 0 || ends > s.Tick+2*rules.Second)
}

// openArmoury opens the screen, or says why there is nothing to choose.
func (m *matchScreen) openArmoury(now time.Time) {
	s := m.viewport.HUD.Status()
	var why string
	switch {
	case m.state.Team == arena.NoTeam:
		why = "Join a team first."
	case s.Shop.Open && !m.state.Watching || m.hasLoadout(&s):
		m.Push(&armouryScreen{match: m})
		return
	case s.Setup.Mode.Info().OneLife:
		why = "Weapons are bought at the start of a round, on foot, near your team's spawns."
	default:
		why = "This match chooses your weapons."
	}
	m.chat.add(chatLine{at: now, text: why})
}

// keepLoadout asks for the loadout in the settings whenever the match has another, as a new one has.
func (m *matchScreen) keepLoadout(s *hud.Status) {
	asked := m.loadoutAskedAt != 0 && s.Tick-m.loadoutAskedAt < rules.Second
	if !m.state.Seated || m.state.Watching || asked || !m.hasLoadout(s) {
		return
	}
	has, want := s.Loadout, m.Settings.Loadout.Over(s.Loadout)
	for _, pair := range [...][2]rules.Weapon{{has.Primary, want.Primary}, {has.Sidearm, want.Sidearm}, {has.Grenade, want.Grenade}} {
		if pair[0] != pair[1] {
			m.connection.player.Give(rules.Get(pair[1]))
			m.loadoutAskedAt = s.Tick
		}
	}
}

func (*armouryScreen) Name() string { return "armoury" }

func (a *armouryScreen) Close() {
	a.match.trading, a.match.loadoutAskedAt = false, 0
	a.match.SaveSettings()
}

func (a *armouryScreen) Update(f *window.Frame) {
	const tileHeight, detailHeight = 72, 86
	u, m := f.UI, a.match
	s := m.viewport.HUD.Status()
	m.trading = s.Shop.Trading
	all, rows := shelves(&s.Setup.Tuning, m.trading), 0
	for _, shelf := range all {
		rows = max(rows, len(shelf.orders))
	}
	title, note := "Loadout", "You get it when you next spawn, or at once if you have only just done so."
	if m.trading {
		title, note = "Buy weapons", "What you survive with is yours in the next round."
	} else if m.drill != nil {
		note = "You get it at once, and keep it for matches."
	}
	body, buttons := u.Page(title, 1000, 178+detailHeight+float32(rows)*(tileHeight+ui.Gap))
	if corner := (ui.Rect{X: body.X, Y: body.Y - 42, W: body.W, H: 30}); m.trading {
		u.Label(corner.CutRight(110), hud.Dollars(s.Shop.Money), ui.Text(ui.Heading+2, ui.Green).Bold().Right())
		u.Label(corner, fmt.Sprintf("%d s left", s.Shop.Seconds), ui.Text(ui.Small+1, ui.Dim).Right())
	}
	a.readDigits(f.In, all, &s)
	detail := body.CutBottom(min(detailHeight, body.H/5))
	for i, shelf := range all {
		column := body.Column(i, len(all))
		head, style := column.CutTop(24), ui.Text(ui.Tiny+1, ui.Cyan).Bold()
		if a.shelf == 0 && !f.In.Pad {
			u.Keycap(&head, fmt.Sprint(i+1))
		}
		u.Label(head, strings.ToUpper(shelf.title), style)
		column.CutTop(4)
		pitch := column.H / float32(rows)
		for j, order := range shelf.orders {
			r := column.CutTop(pitch)
			r.CutBottom(ui.Gap)
			if a.tile(u, r, order, &s); a.shelf == i+1 {
				key := ui.Rect{X: r.X + 8, Y: r.Y + 6, W: r.W, H: 18}
				u.Keycap(&key, fmt.Sprint(j+1))
			}
		}
	}
	describe(u, detail, cmp.Or(a.shown, rules.Get(s.Loadout.Primary)), &s.Setup.Tuning)

	done := u.Primary(buttons.CutRight(150), "Done")
	// A gamepad has no button to spare for this.
	if gun := s.Me.Gun().Weapon; m.trading && gun.IsGun() && gun != rules.Pistol && u.Button(buttons.CutLeft(170), "Drop the gun") {
		m.connection.player.Give(rules.DropItem)
	}
	u.Label(buttons.Inset(2*ui.Gap, 0), note, ui.Text(ui.Small, ui.Dim))
	if done || u.Back() || f.In.Take(f.Settings.Keys.Armoury...) || !s.Shop.Open && !m.hasLoadout(&s) || m.state.Watching {
		f.Pop()
	}
}

// readDigits takes a shelf's number and then a row's.
func (a *armouryScreen) readDigits(in *input.State, all []shelf, s *hud.Status) {
	for n := 1; n <= 9; n++ {
		switch {
		case !in.Take(input.Key(fmt.Sprint("Digit", n)), input.Key(fmt.Sprint("Numpad", n))):
		case a.shelf == 0 && n <= len(all):
			a.shelf = n
		case a.shelf != 0 && n <= len(all[a.shelf-1].orders):
			a.get(all[a.shelf-1].orders[n-1], s)
		default:
			a.shelf = 0
		}
	}
}

func (a *armouryScreen) get(order rules.Order, s *hud.Status) {
	a.shown, a.shelf = order, 0
	switch m := a.match; {
	case !s.Shop.Trading:
		m.Settings.Loadout.Choose(order.Weapon())
	case s.Shop.MayBuy[order]:
		m.connection.player.Give(order)
	}
}

// owned returns how many the player has of what an order gets or, for a loadout, has chosen.
func (a *armouryScreen) owned(order rules.Order, s *hud.Status) int {
	w, chosen := order.Weapon(), a.match.Settings.Loadout.Over(s.Loadout)
	var has bool
	switch {
	case !s.Shop.Trading:
		has = w == chosen.Primary || w == chosen.Sidearm || w == chosen.Grenade
	case order == rules.BuyArmour:
		has = int32(s.Me.Armour) >= s.Setup.Tuning.Person.Armour
	case order == rules.BuyDefuser:
		has = s.Shop.Defuser
	case w.IsGrenade():
		return int(s.Items[w.Slot()].Loaded)
	default:
		has = s.Items[w.Slot()].Weapon == w
	}
	if has {
		return 1
	}
	return 0
}

// ware returns the name of what an order gets, the name of its icon, and a line about it.
func ware(order rules.Order) (name, icon, about string) {
	switch order {
	case rules.BuyArmour:
		return "Armour", "armour", "Takes most of each hit, until it is worn through."
	case rules.BuyDefuser:
		return "Defusing kit", "defuser", "Defuses the bomb in half the time. For the defenders only."
	}
	w := order.Weapon()
	return ui.Capitalised(w.String()), w.String(), w.About()
}

func (a *armouryScreen) tile(u *ui.UI, r ui.Rect, order rules.Order, s *hud.Status) {
	name, icon, _ := ware(order)
	owned := a.owned(order, s)
	pressed, lit := u.Tile(r, name, owned > 0)
	if lit {
		a.shown = order
	}
	if pressed {
		a.get(order, s)
	}
	ink, price := ui.White, ui.Green
	if s.Shop.Trading && !s.Shop.MayBuy[order] {
		if price = ui.Dim; owned == 0 {
			ink = ui.Dim.Fade(0.7)
		}
		if owned == 0 && s.Shop.Prices[order] > s.Shop.Money {
			price = ui.Red.Fade(0.8)
		}
	}
	r = r.Inset(10, 5)
	foot := r.CutBottom(18)
	if text, style := hud.Dollars(s.Shop.Prices[order]), ui.Text(ui.Small, price).Bold(); s.Shop.Trading {
		u.Label(foot.CutRight(u.Width(text, style)+4), text, style.Right())
	}
	u.Label(foot, name, ui.Text(ui.Small, ink))
	u.Icon(r.Inset(18, 3), icon, ink)
	if owned > 1 {
		u.Label(r.CutTop(18), fmt.Sprint("×", owned), ui.Text(ui.Small, ui.White).Bold().Right())
	}
}

// describe says what something is for and, for a gun, measures it against the best of all guns.
func describe(u *ui.UI, r ui.Rect, order rules.Order, t *rules.Tuning) {
	name, _, about := ware(order)
	u.Fill(r, ui.Well)
	r = r.Inset(14, min(8, r.H/10))
	text := r.CutLeft(r.W * 0.52)
	u.Label(text.CutTop(r.H/2), name, ui.Text(20, ui.White).Bold())
	u.Label(text, about, ui.Text(ui.Small+1, ui.Ink))
	if !order.Weapon().IsGun() {
		return
	}
	for i, figure := range []struct {
		title, format string
		of            func(*rules.GunTuning) float64
	}{
		{"Damage", "%.0f", func(g *rules.GunTuning) float64 {
			return float64(g.Damage*g.Pellets*int32(max(g.Burst, 1)) + g.Blast.Damage)
		}},
		{"Rate", "%.1f/s", func(g *rules.GunTuning) float64 { return float64(rules.Second) / float64(max(g.Interval, 1)) }},
		{"Range", "%.0f m", func(g *rules.GunTuning) float64 { return g.Range.Float() }},
		{"Magazine", "%.0f", func(g *rules.GunTuning) float64 { return float64(g.Magazine) }},
		{"Reload", "%.1f s", func(g *rules.GunTuning) float64 { return float64(g.Reload) / float64(rules.Second) }},
		{"Pace", "%.0f%%", func(g *rules.GunTuning) float64 { return 100 * g.Pace.Float() }},
	} {
		value, most := figure.of(&t.Guns[order.Weapon()]), 1e-3
		for w := range rules.WeaponCount {
			if w.IsGun() {
				most = max(most, figure.of(&t.Guns[w]))
			}
		}
		row := r.Column(i/3, 2).Moved(0, r.H/3*float32(i%3))
		row.H = r.H / 3
		u.Label(row.CutLeft(66), figure.title, ui.Text(ui.Small-1, ui.Dim))
		u.Label(row.CutRight(56).Moved(8, 0), fmt.Sprintf(figure.format, value), ui.Text(ui.Small-1, ui.Ink))
		u.Progress(row.Centred(row.W, 4), float32(value/most), ui.Cyan)
	}
}
