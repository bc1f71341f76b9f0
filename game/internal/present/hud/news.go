package hud

import (
	"fmt"
	"slices"
	"strings"

	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

const (
	newsLife   = 7 * rules.Second
	bannerLife = 3 * rules.Second
	maxNews    = 96
	feedRows   = 6
)

// news is an event that the HUD shows for a while.
type news struct {
	rules.Event
	// learnt is the tick on the screen when it became known.
	learnt rules.Tick
	// The names are kept, since their owners may leave.
	player, victim string
	victimTeam     arena.Team
	helper         string // of a Kill
}

func (h *HUD) captureNews(events []rules.Event, w *rules.World) {
	now, viewer := h.status.Tick, h.status.Viewer
	// A clock that is steered can step back a little. Further than a second, it is a seek.
	h.news = slices.DeleteFunc(h.news, func(n news) bool { return n.learnt > now+rules.Second || n.learnt+newsLife < now })
	for _, e := range events {
		if last := len(h.news) - 1; e.Kind == rules.Assist {
			for ; last >= 0 && h.news[last].Tick == e.Tick; last-- {
				if kill := &h.news[last]; kill.Kind == rules.Kill && kill.Victim == e.Victim {
					kill.helper = w.Profile(e.Player).Name.String()
				}
			}
		}
		if e.Kind.NeedsConfirmation() || e.Kind == rules.Hit && e.Player == viewer {
			h.news = append(h.news, news{
				Event: e, learnt: now,
				player: w.Profile(e.Player).Name.String(), victim: w.Profile(e.Victim).Name.String(), victimTeam: w.Player(e.Victim).Team,
			})
		}
	}
	h.news = slices.Delete(h.news, 0, max(len(h.news)-maxNews, 0))
}

// left is the share of life that some news has left, from 1 down to 0.
func (d *drawing) left(n *news, life rules.Tick) float32 {
	return max(1-float32(max(d.Tick, n.learnt)-n.learnt)/float32(life), 0)
}

// latest returns the newest news that is wanted, and the share of life that it has left.
func (d *drawing) latest(life rules.Tick, wanted func(*news) bool) (*news, float32) {
	for i := range slices.Backward(d.news) {
		if n := &d.news[i]; wanted(n) {
			return n, d.left(n, life)
		}
	}
	return nil, 0
}

func (d *drawing) killFeed() {
	kills := slices.DeleteFunc(slices.Clone(d.news), func(n news) bool { return n.Kind != rules.Kill })
	area, rows := d.inner, feedRows
	if d.narrow() {
		rows /= 2
	}
	for _, n := range kills[max(len(kills)-rows, 0):] {
		d.Faded(d.left(&n, newsLife)*10, func() { d.killLine(area.CutTop(24), &n) })
		area.CutTop(3)
	}
}

func (d *drawing) killLine(row ui.Rect, n *news) {
	const iconWidth = 58
	killer, style := n.player, ui.Text(ui.Small, d.colourOf(n.Player, n.Team)).Bold()
	if n.Player == n.Victim {
		killer = ""
	}
	helper, faint := "", ui.Text(ui.Small, style.Colour.Fade(0.7))
	if n.helper != "" && !d.narrow() {
		helper = " + " + n.helper
	}
	row = row.CutRight(d.Width(killer, style) + d.Width(helper, faint) + d.Width(n.victim, style) + iconWidth + 21)
	d.Box(row, 4, ui.Smoke, ui.Smoke)
	if d.Viewer != rules.Nobody && (n.Player == d.Viewer || n.Victim == d.Viewer) {
		d.Outline(row, 4, ui.White.Fade(0.75))
	}
	row.CutLeft(10)
	d.Span(&row, killer, style)
	d.Span(&row, helper, faint)
	d.Icon(row.CutLeft(iconWidth).Inset(6, 3), weaponIcon(n.Weapon), ui.Ink)
	style.Colour = d.colourOf(n.Victim, n.victimTeam)
	d.Span(&row, n.victim, style)
}

// headline is what a banner says of some news, if anything.
func (d *drawing) headline(n *news) (title, detail string) {
	switch n.Kind {
	case rules.RoundStarted:
		if _, left := d.latest(bannerLife, func(n *news) bool { return n.Kind == rules.SidesSwapped }); left > 0 {
			return "Sides are swapped", d.mode.Duties[d.Me.Team]
		}
		if d.frozen {
			return d.course(), d.mode.Duties[d.Me.Team]
		}
		return d.course(), d.goal()
	case rules.BombPlanted:
		return "The bomb is planted at " + siteName(int(n.Amount)), ""
	case rules.BombDropped:
		if d.Me.Team == arena.Resistance && d.bomb.State == rules.Lying {
			return "The bomb is on the ground", ""
		}
	case rules.Promoted:
		if n.Weapon == rules.Knife {
			return n.player + " has the knife", "One more kill ends the match"
		}
	case rules.CoreTaken:
		return "The core is moving", n.player + " is dragging it"
	case rules.CoreLoaded:
		return "The core is on a truck", ""
	case rules.CoreDropped:
		return "The core is loose", ""
	case rules.CoreReturned:
		return "The core is back at its base", ""
	}
	return "", ""
}

// headlineRow is high on the screen, unless the viewer is there, as they are at a map's upper edge.
func (d *drawing) headlineRow() ui.Rect {
	if row := d.line(0.22, 64); !d.Me.Alive() || !row.Centred(640, row.H).Inset(0, -30).Contains(d.Project(d.Scene.Eye)) {
		return row
	}
	return d.line(0.5, 64)
}

func (d *drawing) banner() {
	n, left := d.latest(bannerLife, func(n *news) bool { title, _ := d.headline(n); return title != "" })
	if left > 0 {
		title, detail := d.headline(n)
		d.Faded(left*5, func() { d.ribbon(d.headlineRow(), strings.ToUpper(title), detail, ui.White) })
	}
	n, left = d.latest(2*rules.Second, func(n *news) bool {
		return (n.Kind == rules.Kill || n.Kind == rules.Assist) && n.Player == d.Viewer && n.Victim != d.Viewer
	})
	if left == 0 || d.Viewer == rules.Nobody {
		return
	}
	text, colour := "Eliminated "+n.victim, ui.White
	switch {
	case n.Kind == rules.Assist:
		text, colour = "Assist on "+n.victim, ui.Ink
	case n.Friendly:
		text, colour = "You killed your team-mate "+n.victim, ui.Red
	case d.Shop.Trading:
		text += "   +" + Dollars(d.Setup.Tuning.Money.Kill)
	}
	d.Faded(left*4, func() { d.pill(d.line(0.76, 28), text, ui.Text(ui.Small+2, colour).Bold()) })
}

// ribbon is a headline on a band that fades out at both ends.
func (d *drawing) ribbon(r ui.Rect, title, detail string, colour ui.Colour) {
	band := r.Centred(640, r.H)
	if detail == "" {
		band.H -= 20
	}
	for _, strip := range []struct {
		ui.Rect
		ui.Colour
	}{{band, ui.Night.Fade(0.85)}, {ui.Rect{X: band.X, Y: band.Bottom(), W: band.W, H: 1}, colour.Fade(0.7)}} {
		d.Sweep(strip.CutLeft(band.W*0.3), strip.Fade(0), strip.Colour)
		d.Sweep(strip.CutRight(band.W*0.3), strip.Colour, strip.Fade(0))
		d.Fill(strip.Rect, strip.Colour)
	}
	d.Label(r.CutTop(44), title, ui.Text(26, colour).Bold().Centred())
	d.Label(r.Moved(0, -6), detail, ui.Text(ui.Small+1, ui.Ink).Centred())
}

func (d *drawing) death() {
	if d.Me.Status != rules.Dead {
		return
	}
	title, wait := "Eliminated", "Waiting for a place to respawn"
	if killer := d.Member(d.Me.Killer); killer.ID != rules.Nobody && killer.ID != d.Viewer {
		victim := d.Member(d.Viewer).Name.String()
		if d.Own {
			victim = "you"
		}
		title = obituary(killer.Name.String(), victim, d.Me.KilledBy)
	}
	if seconds := d.secondsUntil(d.Me.RespawnAt); seconds > 0 {
		wait = fmt.Sprint("Back in ", seconds)
	}
	if d.Shop.Trading {
		wait = "Back in the next round"
	}
	if d.Me.KilledBy == rules.NoWeapon && d.mode.Solo {
		title = "Joining"
	} else if d.Me.KilledBy == rules.NoWeapon {
		title = "Joining " + TeamName(d.Me.Team)
	}
	d.ribbon(d.line(0.62, 64), title, wait, ui.Red)
	if d.Keys != nil && d.Armoury && d.mode.Loadouts && d.Setup.Has(rules.Arsenal) {
		d.Hints(d.line(0.62, 28).Moved(0, 74), ui.Hint{Key: d.KeyLabel(d.Keys.Armoury), Does: "Change your loadout"})
	}
}

func obituary(killer, victim string, weapon rules.Weapon) string {
	switch weapon {
	case rules.Ramming:
		return fmt.Sprintf("%s ran %s over", killer, victim)
	case rules.TruckFire:
		return fmt.Sprintf("%s got %s with an exploding truck", killer, victim)
	}
	if strings.ContainsAny(weapon.String()[:1], "aeiou") {
		return fmt.Sprintf("%s got %s with an %s", killer, victim, weapon)
	}
	return fmt.Sprintf("%s got %s with a %s", killer, victim, weapon)
}

// DrawReplay frames a replay of the viewer's death, of which a share has been shown, and takes the place of Draw.
func (h *HUD) DrawReplay(c *ui.Canvas, f Frame, shown float32) {
	d := drawing{Canvas: c, Frame: f, Status: h.Status(), inner: f.Area.Inset(14, 12)}
	area := f.Area
	top, bottom := area.CutTop(52), area.CutBottom(84)
	d.Fill(top, ui.Night.Fade(0.9))
	d.Fill(bottom, ui.Night.Fade(0.9))
	d.Progress(bottom.CutTop(2), shown, ui.Red)
	killer := d.Member(d.Me.Killer).Name.String()
	d.Label(top, strings.ToUpper("Replay  ·  as "+killer+" saw it"), ui.Text(ui.Normal, ui.Ink).Bold().Centred())
	d.Label(bottom.CutTop(46), obituary(killer, "you", d.Me.KilledBy), ui.Text(22, ui.Red).Bold().Centred())
	bottom = bottom.Inset(24, 0).Moved(0, -6)
	d.Label(bottom, fmt.Sprint("Back in ", max(d.secondsUntil(d.Me.RespawnAt), 1)), ui.Text(ui.Small+1, ui.Ink).Right())
	if d.Keys != nil {
		hints := []ui.Hint{{Key: d.KeyLabel(d.Keys.Dash), Does: "Skip"}}
		if d.mode.Loadouts {
			hints = append(hints, ui.Hint{Key: d.KeyLabel(d.Keys.Armoury), Does: "Change your loadout"})
		}
		d.Hints(bottom, hints...)
	}
}
