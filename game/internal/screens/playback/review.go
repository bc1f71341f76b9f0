package playback

import (
	"fmt"

	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/record/casefile"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/verdict"
	"hypersomnia/game/internal/sim/rules"
)

// review is the state of review mode, which the view and the timeline also show.
type review struct {
	// Case is nil until the first review, and is kept for the next.
	*casefile.Case
	on        bool
	suspect   int // index in Players
	finding   int // index in the suspect's, or -1
	anonymous bool
	// exhibit says that a page around the viewer presents the case, so there is no panel. It may name a target.
	exhibit bool
	target  *rules.PlayerID
	// ruling and note are those being written about the suspect.
	ruling verdict.Ruling
	note   string
	saved  bool
}

// reviewZoom fits most of a player's wide screen into a narrow pane.
const reviewZoom = 0.75

func alias(id rules.PlayerID) string { return fmt.Sprint("Player ", id) }

func (q *review) disguise(s *scene.Scene) {
	for i := 0; q.anonymous && i < len(s.People); i++ {
		s.People[i].Name = rules.NameOf(alias(s.People[i].ID))
	}
}

func (q *review) player() *detect.Player { return &q.Players[q.suspect] }

// targetAt returns the enemy whom the suspect's finding at a tick concerns, or rules.Nobody.
func (q *review) targetAt(at recording.Tick) rules.PlayerID {
	if q.target != nil {
		return *q.target
	}
	target := rules.Nobody
	for i, f := range q.player().Findings {
		if f.From <= rules.Tick(at) && rules.Tick(at) <= f.To && (target == rules.Nobody || i == q.finding) {
			target = f.Other
		}
	}
	return target
}

// doubt says why a tick is no proof against the suspect, or is empty.
func (q *review) doubt(at recording.Tick) string {
	switch {
	case evidence.Overlaps(q.Verdict.Unsealed, at-1, at):
		return "The server did not sign this moment, so it proves nothing."
	case evidence.Overlaps(q.Suspect(q.player()).Unsigned, at-1, at):
		return "The suspect did not sign this moment, so it is the server's word alone."
	default:
		return ""
	}
}

// mark draws on the timeline the suspect's findings, and what they didn't sign.
func (q *review) mark(c *ui.Canvas, s scale) {
	for _, span := range q.Suspect(q.player()).Unsigned {
		c.Fill(s.span(span.From, span.To, 12, 12), ui.Amber.Fade(0.35))
	}
	for _, f := range q.player().Findings {
		c.Fill(s.span(recording.Tick(f.From), recording.Tick(f.To), 4, 7), ui.Red)
	}
}
