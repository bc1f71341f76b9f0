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

// BallotHeight is the room that a match's results leave below them, for the vote on the next map.
const BallotHeight = 84

const (
	boardHeading               = 66
	teamHeading, columnHeading = 32, 22
	boardFooter                = 30
)

func (s *Status) members(team arena.Team) []Member {
	return slices.DeleteFunc(slices.Clone(s.Roster), func(m Member) bool { return m.Team != team })
}

// players lists all but the spectators.
func (s *Status) players() []Member {
	return slices.DeleteFunc(slices.Clone(s.Roster), func(m Member) bool { return m.Team == arena.NoTeam })
}

// column is one figure about each player.
type column struct {
	title string
	cell  func(m *Member) string
}

func (d *drawing) columns() (all []column) {
	count := func(title string, of func(m *Member) int32) {
		all = append(all, column{title, func(m *Member) string { return fmt.Sprint(of(m)) }})
	}
	detailed := d.Setup.Has(rules.Matches) && !d.narrow()
	if d.Setup.Mode == rules.GunGame {
		count("GUN", func(m *Member) int32 { return min(int32(m.Level)+1, int32(len(rules.Ladder()))) })
	}
	if d.Shop.Trading && detailed && !d.over {
		all = append(all, column{"MONEY", func(m *Member) string {
			if m.Team == d.Me.Team.Opponent() {
				return ""
			}
			return Dollars(m.Money)
		}})
	}
	count("KILLS", func(m *Member) int32 { return m.Kills })
	count("DEATHS", func(m *Member) int32 { return m.Deaths })
	if detailed {
		count("ASSISTS", func(m *Member) int32 { return m.Assists })
		count("DAMAGE", func(m *Member) int32 { return m.Damage })
	}
	if detailed && d.over {
		all = append(all, column{"ACCURACY", accuracy})
	}
	count("SCORE", func(m *Member) int32 { return m.Points })
	if !d.over {
		all = append(all, column{"PING", d.ping})
	}
	return all
}

func accuracy(m *Member) string {
	if m.Fired == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f%%", 100*m.Accuracy().Float())
}

func (d *drawing) ping(m *Member) string {
	switch {
	case m.Bot():
		return "bot"
	case d.Pings == nil:
		return ""
	}
	return fmt.Sprint(d.Pings[m.ID].Round(time.Millisecond).Milliseconds())
}

// table is a team or, with NoTeam, a run of those who play alone.
type table struct {
	team    arena.Team
	members []Member
	first   int // the place of its first row, from 0
}

func (d *drawing) tables() []table {
	const longest = 12
	if !d.mode.Solo {
		return []table{{team: arena.Metropolis, members: d.members(arena.Metropolis)}, {team: arena.Resistance, members: d.members(arena.Resistance)}}
	}
	players := d.players()
	if half := (len(players) + 1) / 2; len(players) > longest {
		return []table{{members: players[:half]}, {members: players[half:], first: half}}
	}
	return []table{{members: players}}
}

// board draws a panel with everybody's figures, and returns the room that it has left above them for a heading.
func (d *drawing) board(headingHeight float32) (heading ui.Rect) {
	tables, rows, width, above := d.tables(), float32(4), float32(760), float32(columnHeading)
	for _, t := range tables {
		rows = max(rows, float32(len(t.members)))
	}
	if len(tables) > 1 {
		width = 1120
	}
	if !d.mode.Solo {
		above += teamHeading
	}
	room := d.inner.Inset(0, 12)
	if d.over {
		room.CutBottom(BallotHeight)
	}
	row := min(26, (room.H-headingHeight-above-boardFooter)/rows)
	r := room.Centred(width, headingHeight+above+boardFooter+row*rows)
	d.Glow(r, 14, 18, ui.Night.Fade(0.55))
	d.Box(r, 14, ui.Glass, ui.Glass)
	d.Outline(r, 14, ui.Edge)
	r = r.Inset(16, 0)
	heading = r.CutTop(headingHeight).Inset(0, 8)

	var watching []string
	for _, m := range d.members(arena.NoTeam) {
		watching = append(watching, m.Name.String())
	}
	if footer := r.CutBottom(boardFooter); len(watching) > 0 {
		d.Label(footer, "Spectating: "+strings.Join(watching, ", "), ui.Text(ui.Small-1, ui.Dim))
	}
	for i, t := range tables {
		d.table(r.Column(i, len(tables)), t, row)
	}
	return heading
}

func (d *drawing) scoreboard() {
	title, detail, colour := d.mode.Title, []string{ui.Capitalised(d.Setup.Map.Name), d.goal()}, ui.White
	if m := &d.Match; m.Phase == rules.Results {
		title, detail[1], colour = d.roundOutcome()
		detail = append(detail, fmt.Sprintf("rounds won %d : %d", m.Wins[arena.Metropolis], m.Wins[arena.Resistance]), fmt.Sprintf("next round in %d s", d.secondsUntil(m.PhaseEnds)))
	} else if d.mode.CountsRounds && d.Setup.Has(rules.Matches) && m.Phase == rules.Playing {
		detail[1] = fmt.Sprintf("%s  ·  first to %d, with sides swapped after round %d", d.course(), d.winsNeeded, max(d.winsNeeded-1, 1))
	}
	heading := d.board(boardHeading)
	d.Label(heading.CutTop(32), strings.ToUpper(title), ui.Text(24, colour).Bold().Centred())
	d.Label(heading, dotted(detail...), ui.Text(ui.Small, ui.Dim).Centred())
}

// dotted joins the phrases that aren't empty.
func dotted(phrases ...string) string {
	return strings.Join(slices.DeleteFunc(phrases, func(p string) bool { return p == "" }), "  ·  ")
}

func (d *drawing) table(r ui.Rect, t table, height float32) {
	if colour := d.colour(t.team); t.team != arena.NoTeam {
		head := r.CutTop(teamHeading)
		d.Sweep(head, colour.Fade(0.35), colour.Fade(0.06))
		head = head.Inset(ui.Gap, 5)
		d.Icon(head.CutLeft(22), TeamIcon(t.team), colour)
		d.Label(head.Moved(ui.Gap, 0), strings.ToUpper(TeamName(t.team)), ui.Text(ui.Normal, ui.White).Bold())
		d.Label(head, fmt.Sprint(d.points(t.team)), ui.Text(20, ui.White).Bold().Right())
	}
	columns := d.columns()
	width := min(66, r.W/float32(len(columns)+3))
	titles := ui.Text(min(ui.Tiny-1, width/5.6), ui.Dim)
	cells := func(row ui.Rect, style ui.Style, name string, cell func(column) string) {
		row = row.Inset(ui.Gap, 0)
		for _, c := range slices.Backward(columns) {
			d.Label(row.CutRight(max(width, d.Width(c.title, titles)+10)).Inset(-3, 0).Moved(-3, 0), cell(c), style.Right())
		}
		d.Label(row, name, style)
	}
	cells(r.CutTop(columnHeading), titles, "", func(c column) string { return c.title })

	for i, m := range t.members {
		row, style, name := r.CutTop(height), ui.Text(min(ui.Small+1, height-2), ui.Ink), m.Name.String()
		if m.ID == d.Viewer {
			style = style.Bold()
			d.Fill(row, d.colourOf(m.ID, m.Team).Fade(0.2))
		} else if i%2 == 0 {
			d.Fill(row, ui.White.Fade(0.03))
		}
		switch {
		case d.over && m.ID == d.Contest.Best:
			style.Colour = ui.Amber
		case m.Status == rules.Dead && !d.over:
			style.Colour = ui.Dim
		}
		if d.mode.Solo {
			name = fmt.Sprintf("%d.  %s", t.first+i+1, name)
		}
		cells(row, style, name, func(c column) string { return c.cell(&m) })
	}
}
