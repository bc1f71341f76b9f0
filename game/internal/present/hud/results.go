package hud

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// roundOutcome says who won the last round, and how.
func (d *drawing) roundOutcome() (title, how string, colour ui.Colour) {
	winner := d.Match.Winner
	if how = d.mode.Outcomes[winner]; how == "" && d.Setup.Has(rules.Matches) {
		how = d.Contest.Ending.String()
	}
	if winner == arena.NoTeam {
		return "A draw", how, ui.White
	}
	return TeamName(winner) + " wins", how, d.colour(winner)
}

// roundResult is for a round that doesn't end the match.
func (d *drawing) roundResult() {
	title, how, colour := d.roundOutcome()
	if d.Match.Winner != arena.NoTeam {
		title += " the round"
	}
	next := "next round"
	if int32(d.Contest.Played) == d.winsNeeded-1 && d.mode.SwapsSides {
		next = "sides swap"
	}
	d.ribbon(d.headlineRow(), strings.ToUpper(title), dotted(how, fmt.Sprintf("%s in %d s", next, d.secondsUntil(d.Match.PhaseEnds))), colour)
}

// verdict says who won the match, and what that is to the viewer.
func (d *drawing) verdict() (title, detail string, colour ui.Colour) {
	var won bool
	c := &d.Contest
	switch champion := d.Member(c.Champion); {
	case champion.ID != rules.Nobody:
		title, colour, won = champion.Name.String()+" wins", d.colourOf(champion.ID, champion.Team), champion.ID == d.Viewer
	case c.Winner != arena.NoTeam:
		title = fmt.Sprintf("%s wins %d : %d", TeamName(c.Winner), d.points(c.Winner), d.points(c.Winner.Opponent()))
		colour, won = d.colour(c.Winner), c.Winner == d.Me.Team
	default:
		return "A draw", "", ui.White
	}
	switch {
	case !d.Own:
		return title, "", colour
	case won:
		return "Victory", title, ui.Green
	}
	return "Defeat", title, ui.Red
}

// results is the screen at the end of a match.
func (d *drawing) results() {
	const titleHeight, cardHeight, crowd = 78, 74, 24
	height := float32(titleHeight + 16)
	cards := !d.narrow() && len(d.Roster) <= crowd
	if cards {
		height += cardHeight
	}
	d.Fill(d.Area, ui.Night.Fade(0.55))
	r := d.board(height)

	title, detail, colour := d.verdict()
	next := "Next match"
	if d.NextMap != "" {
		next = ui.Capitalised(d.NextMap) + " is next,"
	}
	head := r.CutTop(titleHeight)
	d.Label(head.CutTop(50), strings.ToUpper(title), ui.Text(ui.Huge-4, colour).Bold().Centred())
	where := MatchName(d.mode.Name, d.Setup.Map.Name)
	d.Label(head.CutTop(20), dotted(detail, where, fmt.Sprintf("%s in %d s", next, d.secondsUntil(d.Match.PhaseEnds))), ui.Text(ui.Small+1, ui.Ink).Centred())
	if cards {
		d.honours(r.Inset(0, 3))
	}
}

// honours names the best player, and the best at three things.
func (d *drawing) honours(r ui.Rect) {
	// Accuracy counts from so many bullets, or one lucky shot would win it.
	const fewestFired = 20
	players := d.players()
	if len(players) == 0 {
		return
	}
	most := func(of func(m *Member) int32) Member {
		best := slices.MaxFunc(players, func(a, b Member) int { return cmp.Compare(of(&a), of(&b)) })
		if of(&best) == 0 {
			return Member{ID: rules.Nobody}
		}
		return best
	}
	best := d.Member(d.Contest.Best)
	hardest, helper := most(func(m *Member) int32 { return m.Damage }), most(func(m *Member) int32 { return m.Assists })
	surest := most(func(m *Member) int32 { return int32(m.Accuracy()) * min(m.Fired/fewestFired, 1) })
	for i, card := range []struct {
		title string
		*Member
		figure string
	}{
		{"BEST PLAYER", &best, ui.Counted(int(best.Points), "point")},
		{"MOST DAMAGE", &hardest, fmt.Sprint(hardest.Damage)},
		{"BEST ACCURACY", &surest, fmt.Sprintf("%s of %d bullets", accuracy(&surest), surest.Fired)},
		{"MOST ASSISTS", &helper, fmt.Sprint(helper.Assists)},
	} {
		box, accent := r.Column(i, 4), ui.Dim
		if i == 0 {
			accent = ui.Amber
		}
		d.Box(box, 7, accent.Fade(0.18), accent.Fade(0.04))
		d.Outline(box, 7, accent.Fade(0.5))
		box = box.Inset(12, 7)
		d.Label(box.CutTop(14), card.title, ui.Text(ui.Tiny, accent).Bold().Centred())
		if card.ID == rules.Nobody {
			d.Label(box, "Nobody", ui.Text(ui.Normal, ui.Dim).Centred())
			continue
		}
		d.Label(box.CutTop(24), card.Name.String(), ui.Text(18, d.colourOf(card.ID, card.Team)).Bold().Centred())
		d.Label(box, card.figure, ui.Text(ui.Small, ui.Ink).Centred())
	}
}
