package hud

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

const (
	boardHeading = 66
	teamHeading  = 54
	boardFooter  = 30
)

func (s *Status) members(team arena.Team) []Member {
	return slices.DeleteFunc(slices.Clone(s.Roster), func(m Member) bool { return m.Team != team })
}

func (d *drawing) scoreboard() {
	rows := float32(max(len(d.members(arena.Metropolis)), len(d.members(arena.Resistance)), 4))
	room := d.inner.Inset(0, 24)
	row := min(26, (room.H-boardHeading-teamHeading-boardFooter)/rows)
	r := room.Centred(860, boardHeading+teamHeading+boardFooter+row*rows)
	d.Glow(r, 14, 18, ui.Night.Fade(0.55))
	d.Box(r, 14, ui.Glass, ui.Glass)
	d.Outline(r, 14, ui.Edge)
	r = r.Inset(16, 0)

	title, detail, colour := d.boardTitle()
	heading := r.CutTop(boardHeading).Inset(0, 8)
	d.Label(heading.CutTop(32), strings.ToUpper(title), ui.Text(24, colour).Bold().Centred())
	d.Label(heading, detail, ui.Text(ui.Small, ui.Dim).Centred())

	var watching []string
	for _, m := range d.members(arena.NoTeam) {
		watching = append(watching, m.Name.String())
	}
	if footer := r.CutBottom(boardFooter); len(watching) > 0 {
		d.Label(footer, "Spectating: "+strings.Join(watching, ", "), ui.Text(ui.Small-1, ui.Dim))
	}
	for i, team := range teams() {
		d.teamTable(r.Column(i, 2), team, row)
	}
}

func (d *drawing) boardTitle() (title, detail string, colour ui.Colour) {
	m := &d.Match
	if m.Phase != rules.Results {
		return d.Setup.Mode.String(), fmt.Sprintf("%s  ·  %s", d.Setup.Map.Name, d.goal()), ui.White
	}
	detail = fmt.Sprintf("Round %d  ·  rounds won %d : %d  ·  next round in %d",
		m.Round, m.Wins[arena.Metropolis], m.Wins[arena.Resistance], d.secondsUntil(m.PhaseEnds))
	if m.Winner == arena.NoTeam {
		return "A draw", detail, ui.White
	}
	if outcome := d.Setup.Mode.Info().Outcomes[m.Winner]; outcome != "" {
		detail = outcome + "  ·  " + detail
	}
	return TeamName(m.Winner) + " wins", detail, d.colour(m.Winner)
}

func (d *drawing) teamTable(r ui.Rect, team arena.Team, height float32) {
	colour := d.colour(team)
	head := r.CutTop(32)
	d.Sweep(head, colour.Fade(0.35), colour.Fade(0.06))
	head = head.Inset(ui.Gap, 5)
	d.Icon(head.CutLeft(22), TeamIcon(team), colour)
	d.Label(head.Moved(ui.Gap, 0), strings.ToUpper(TeamName(team)), ui.Text(ui.Normal, ui.White).Bold())
	d.Label(head, fmt.Sprint(d.points(team)), ui.Text(20, ui.White).Bold().Right())
	d.cells(r.CutTop(teamHeading-32), ui.Text(min(ui.Tiny-1, r.W/34), ui.Dim), "", "KILLS", "DEATHS", "SCORE", "PING")

	for i, m := range d.members(team) {
		row, style := r.CutTop(height), ui.Text(min(ui.Small+1, height-2), ui.Ink)
		if m.ID == d.Viewer {
			style = style.Bold()
			d.Fill(row, colour.Fade(0.2))
		} else if i%2 == 0 {
			d.Fill(row, ui.White.Fade(0.03))
		}
		if m.Status == rules.Dead {
			style.Colour = ui.Dim
		}
		ping := ""
		if m.Bot() {
			ping = "bot"
		} else if d.Pings != nil {
			ping = fmt.Sprint(d.Pings[m.ID].Round(time.Millisecond).Milliseconds())
		}
		d.cells(row, style, m.Name.String(), fmt.Sprint(m.Kills), fmt.Sprint(m.Deaths), fmt.Sprint(m.Points), ping)
	}
}

func (d *drawing) cells(row ui.Rect, style ui.Style, name string, figures ...string) {
	row = row.Inset(ui.Gap, 0)
	width := min(52, row.W/6.5)
	for _, figure := range slices.Backward(figures) {
		d.Label(row.CutRight(width), figure, style.Right())
	}
	d.Label(row, name, style)
}
