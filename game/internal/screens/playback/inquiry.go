package playback

import (
	"context"
	"fmt"
	"slices"
	"time"

	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/casefile"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/verdict"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/sim/rules"
)

// inquiry is the state of review mode.
type inquiry struct {
	*casefile.Case
	suspect   int // index in Players
	finding   int // index in the suspect's, or -1
	anonymous bool
	// ruling and note are those being written about the suspect.
	ruling int // index in verdict.Rulings
	note   string
	saved  bool
}

// reviewZoom fits most of a player's wide screen into a narrow pane.
const reviewZoom = 0.75

func alias(id rules.PlayerID) string { return fmt.Sprint("Player ", id) }

func (q *inquiry) disguise(s *scene.Scene) {
	for i := 0; q.anonymous && i < len(s.People); i++ {
		s.People[i].Name = rules.NameOf(alias(s.People[i].ID))
	}
}

func (q *inquiry) player() *detect.Player { return &q.Players[q.suspect] }

// doubt says why a tick is no proof against the suspect, or is empty.
func (q *inquiry) doubt(at recording.Tick) string {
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
func (q *inquiry) mark(c *ui.Canvas, s scale) {
	for _, span := range q.Suspect(q.player()).Unsigned {
		c.Fill(s.span(span.From, span.To, 12, 12), ui.Amber.Fade(0.35))
	}
	for _, f := range q.player().Findings {
		c.Fill(s.span(recording.Tick(f.From), recording.Tick(f.To), 4, 7), ui.Red)
	}
}

func (t *theatre) toggleReview() {
	if t.inquiry == nil {
		t.review(rules.Nobody)
		return
	}
	t.inquiry, t.zoom = nil, 1
	t.chooseLayout(0)
}

// review enters review mode on a player, or on the most suspect. The first time, it examines the whole file.
func (t *theatre) review(id rules.PlayerID) {
	t.head.playing = false
	if t.examined != nil {
		t.beginInquiry(id)
		return
	}
	var job app.Job = func(ctx context.Context, progress func(done, total int64)) (func() window.Screen, error) {
		file, err := recording.OpenChecked(t.path, cancellable(ctx, progress))
		if err != nil {
			return nil, err
		}
		defer file.Close()
		progress(-1, 1)
		examined, err := casefile.Examine(ctx, file, t.trust)
		return func() window.Screen {
			t.examined = examined
			t.beginInquiry(id)
			return nil
		}, err
	}
	t.Push(t.Await("Reviewing", "Checking the signatures and running the detectors", "No review", job))
}

func (t *theatre) beginInquiry(id rules.PlayerID) {
	if len(t.examined.Players) == 0 {
		t.Push(window.Notice("Nothing to review", "The recording has no signed play. "+t.examined.Headline()+".", ""))
		return
	}
	index := slices.IndexFunc(t.examined.Players, func(p detect.Player) bool { return p.ID == id })
	if index < 0 && id != rules.Nobody {
		t.say(fmt.Sprintf("There is no player %d in the recording", id))
	}
	t.inquiry, t.zoom = &inquiry{Case: t.examined}, reviewZoom
	t.chooseLayout(len(t.layouts) - 1)
	t.accuse(max(index, 0))
	q, now := t.inquiry, rules.Tick(t.head.tick())
	if index < 0 {
		t.nextFinding(1)
	} else {
		// Findings may overlap, and a report's command opens one at its start.
		for i, f := range q.player().Findings {
			if f.From == now || q.finding < 0 && f.From < now && now <= f.To {
				q.finding, t.from, t.to = i, recording.Tick(f.From), recording.Tick(f.To)
			}
		}
	}
	t.Log.Info("reviewing", "status", q.Verdict.Status, "player", t.followed, "findings", len(q.player().Findings))
}

// accuse turns to another suspect, and to the verdict that was saved on them.
func (t *theatre) accuse(index int) {
	q := t.inquiry
	*q = inquiry{Case: q.Case, suspect: index, finding: -1, anonymous: q.anonymous}
	t.followed, t.roaming = q.player().ID, false
	verdicts, err := verdict.Load(t.path)
	if err != nil {
		t.Log.Warn("the verdicts cannot be read", "cause", err)
	}
	for _, v := range verdicts {
		if v.Fingerprint == q.Suspect(q.player()).Fingerprint {
			q.ruling, q.note, q.saved = slices.Index(verdict.Rulings(), v.Ruling), v.Note, true
		}
	}
}

// nextFinding goes through the suspect's findings, and on through the other suspects'.
func (t *theatre) nextFinding(direction int) {
	q := t.inquiry
	if q == nil {
		t.review(rules.Nobody)
		return
	}
	suspect, finding := q.suspect, q.finding+direction
	for range q.Players {
		if finding >= 0 && finding < len(q.Players[suspect].Findings) {
			break
		}
		suspect = (suspect + direction + len(q.Players)) % len(q.Players)
		if finding = 0; direction < 0 {
			finding = len(q.Players[suspect].Findings) - 1
		}
	}
	if len(q.Players[suspect].Findings) == 0 {
		t.say("The detectors found nothing in this recording")
		return
	}
	if suspect != q.suspect {
		t.accuse(suspect)
	}
	t.watchFinding(finding)
}

// watchFinding plays from the start of a finding, which also becomes the range to export.
func (t *theatre) watchFinding(index int) {
	f := t.inquiry.player().Findings[index]
	t.inquiry.finding, t.roaming = index, false
	t.from, t.to = recording.Tick(f.From), recording.Tick(f.To)
	t.head.moveTo(float64(f.From))
	t.head.playing = true
	t.Log.Debug("finding", "player", t.followed, "kind", f.Kind, "tick", f.From)
}

func (t *theatre) saveVerdict() {
	q := t.inquiry
	suspect := q.Suspect(q.player())
	v := verdict.Verdict{
		Fingerprint: suspect.Fingerprint, Name: suspect.Name, Ruling: verdict.Rulings()[q.ruling], Note: q.note, At: time.Now().UTC().Truncate(time.Second),
	}
	if err := verdict.Save(t.path, v); err != nil {
		t.Complain("The verdict was not saved", err)
		return
	}
	q.saved = true
	t.Log.Info("verdict saved", "ruling", v.Ruling)
}
