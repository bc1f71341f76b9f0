package hud

import (
	"fmt"
	"slices"
	"strings"

	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// points is what a team plays for.
func (s *Status) points(team arena.Team) int32 {
	if s.mode.CountsRounds {
		return s.Match.Wins[team]
	}
	return s.Match.Points[team]
}

// goal tells the viewer what to do.
func (s *Status) goal() string {
	switch {
	case s.Match.Phase == rules.WarmUp && s.Match.PhaseEnds == 0:
		return "Warm-up: waiting for players"
	case s.Match.Phase == rules.WarmUp:
		return "Warm-up"
	case s.Match.Phase == rules.Results:
		return ""
	case s.frozen:
		return "Get ready"
	case s.bomb.State == rules.Planted:
		return [...]string{"The bomb is at ", "Defuse the bomb at ", "Guard the bomb at "}[s.Me.Team] + siteName(int(s.bomb.Site))
	case s.bomb.State == rules.Lying && s.Me.Team == arena.Resistance:
		return "Pick up the bomb"
	case s.carrying:
		return "You have the bomb: plant it at a site"
	}
	return strings.ReplaceAll(s.mode.Goals[s.Me.Team], "{kills}", fmt.Sprint(s.killLimit))
}

func siteName(site int) string { return string(rune('A' + site)) }

// course says how far a match of several rounds has got.
func (s *Status) course() string {
	if !s.Setup.Has(rules.Matches) {
		return fmt.Sprint("Round ", s.Match.Round)
	}
	if !s.mode.CountsRounds {
		return s.mode.Title
	}
	if max(s.points(arena.Metropolis), s.points(arena.Resistance)) == s.winsNeeded-1 && s.Contest.Played > 0 {
		return "Match point"
	}
	return fmt.Sprint("Round ", s.Contest.Played+1)
}

func (d *drawing) clock() {
	const side, middle = 72, 84
	area := d.inner
	r := area.CutTop(38)
	r = r.Centred(2*side+middle, r.H)
	d.Plate(r)
	if left, right := r.CutLeft(side), r.CutRight(side); d.mode.Solo {
		d.rivals(left, right)
	} else {
		d.teamScore(left, arena.Metropolis, -1)
		d.teamScore(right, arena.Resistance, 1)
	}
	d.timer(r)
	area.CutTop(3)
	if d.Setup.Mode == rules.GunGame && d.Match.Phase == rules.Playing && d.Me.Team != arena.NoTeam {
		d.ladder(area.CutTop(34))
	} else if goal := d.goal(); goal != "" {
		d.pill(area.CutTop(22), goal, ui.Text(ui.Small, ui.Ink))
	}
}

func (d *drawing) timer(r ui.Rect) {
	const hurry = 20
	seconds, colour := d.secondsUntil(d.Match.PhaseEnds), ui.White
	switch playing := d.Match.Phase == rules.Playing; {
	case d.Match.PhaseEnds == 0:
		d.Label(r, "-:--", ui.Text(20, colour).Bold().Centred())
		return
	case d.frozen:
		seconds, colour = d.secondsUntil(d.Contest.LiveAt), ui.Amber
	case playing && d.bomb.State == rules.Planted:
		pulse := 1 - float32(d.Tick%rules.Second)/float32(rules.Second)
		d.Fill(r.Inset(0, 1), ui.Red.Fade(0.35*pulse))
		r = r.Inset(10, 8)
		d.Icon(r.CutLeft(26), "bomb", ui.Red)
		d.Label(r, fmt.Sprint(seconds), ui.Text(20, ui.White).Bold().Centred())
		return
	case playing && seconds <= hurry:
		colour = ui.Red
	}
	d.Label(r, fmt.Sprintf("%d:%02d", seconds/60, seconds%60), ui.Text(20, colour).Bold().Centred())
}

// teamScore also shows, outwards from its box, who still lives in a mode with one life.
func (d *drawing) teamScore(box ui.Rect, team arena.Team, outwards float32) {
	colour, inner := d.colour(team), box.Inset(9, 9)
	d.Box(box, 7, colour.Fade(0.32), colour.Fade(0.08))
	d.Icon(inner.CutLeft(20), TeamIcon(team), colour)
	d.Label(inner.Inset(-4, 0).Moved(3, 0), fmt.Sprint(d.points(team)), ui.Text(20, ui.White).Bold().Centred())
	if team == d.Me.Team {
		d.Fill(ui.Rect{X: box.X + 8, Y: box.Bottom() - 2, W: box.W - 16, H: 2}, ui.White)
	}
	if !d.Shop.Trading {
		return
	}
	const perRow, pitch = 8, 9
	members, alive := d.members(team), 0
	for _, m := range members {
		if m.Status != rules.Dead {
			alive++
		}
	}
	rows := float32((len(members) + perRow - 1) / perRow)
	for i := range members {
		height := min(22, box.H/rows)
		at := ui.Point{X: box.Centre().X + outwards*(box.W/2+10+pitch*float32(i%perRow)), Y: box.Centre().Y + height*(float32(i/perRow)-(rows-1)/2)}
		pip, fill := ui.Rect{X: at.X - 3, Y: at.Y - height/2 + 1, W: 6, H: height - 2}, colour
		if i >= alive {
			fill = ui.Edge
		}
		d.Fill(pip.Inset(-1, -1), ui.Smoke)
		d.Fill(pip, fill)
	}
}

// rivals shows the viewer's standing against the best of the others.
func (d *drawing) rivals(own, other ui.Rect) {
	players := d.players()
	show := func(box ui.Rect, m *Member, caption string) {
		colour, figure := d.colourOf(m.ID, m.Team), d.standing(m)
		if d.Setup.Mode == rules.GunGame {
			figure++
		}
		d.Box(box, 7, colour.Fade(0.32), colour.Fade(0.08))
		box = box.Inset(4, 2)
		d.Label(box.CutBottom(13), caption, ui.Text(ui.Tiny-1, ui.Ink).Centred())
		d.Label(box, fmt.Sprint(figure), ui.Text(18, ui.White).Bold().Centred())
	}
	if at := max(slices.IndexFunc(players, func(m Member) bool { return m.ID == d.Viewer }), 0); len(players) > 0 {
		show(own, &players[at], fmt.Sprintf("%s of %d", ordinal(at+1), len(players)))
		players = slices.Delete(players, at, at+1)
	}
	if len(players) > 0 {
		show(other, &players[0], players[0].Name.String())
	}
}

func ordinal(n int) string {
	if last := n % 10; last >= 1 && last <= 3 && n/10 != 1 {
		return fmt.Sprint(n, [...]string{"st", "nd", "rd"}[last-1])
	}
	return fmt.Sprint(n, "th")
}

// ladder shows the viewer's way through a gun game.
func (d *drawing) ladder(row ui.Rect) {
	ladder, level := rules.Ladder(), int(d.Member(d.Viewer).Level)
	plate := row.Centred(228, row.H)
	d.Plate(plate)
	r := plate.Inset(10, 4)
	rungs := r.CutBottom(3)
	rungs.W /= float32(len(ladder))
	for i := range ladder {
		colour := ui.Edge
		if i <= level {
			colour = ui.Amber
		}
		d.Fill(rungs.Moved(rungs.W*float32(i), 0).Inset(1, 0), colour)
	}
	if r.CutBottom(3); level+1 >= len(ladder) {
		d.Label(r, "One kill with the knife wins", ui.Text(ui.Small, ui.Amber).Bold().Centred())
		return
	}
	d.Icon(r.CutRight(52), weaponIcon(ladder[level+1]), ui.Ink)
	d.Label(r, "Next: "+ladder[level+1].String(), ui.Text(ui.Small, ui.Ink))
}
