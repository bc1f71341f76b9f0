package playback

import (
	"fmt"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/casefile"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/record/verdict"
)

// sidebar is review mode's panel: authenticity, suspects, findings and the verdict.
func (rv *reviewer) sidebar(f *window.Frame, r ui.Rect) {
	u, q := f.UI, rv.review
	r = u.Panel(r, "")
	tone := toneColour(q.Tone())
	u.Paragraph(&r, q.Headline(), ui.Text(ui.Normal, tone).Bold())
	if q.Verdict.Err() != nil {
		u.Paragraph(&r, sanitize.Line(q.Verdict.Problems[0], 160), ui.Text(ui.Tiny, tone))
	}
	drawKey(u, r.CutTop(18), "Server", q.Verdict.Signer)
	u.Toggle(r.CutTop(30), "Hide names", &q.anonymous)

	u.Section(&r, "Suspects")
	chosen := q.suspect
	rows := ui.Rows{Count: len(q.Players), Height: rowHeight, Draw: func(i int, row ui.Rect) { q.drawSuspect(u, row, &q.Players[i]) }}
	if u.List(cutRows(&r, 0.2), "Suspects", &chosen, rows).Changed && chosen >= 0 {
		rv.chooseSuspect(chosen)
	}
	suspect := q.Suspect(q.player())
	signed := fmt.Sprintf("Signed %s of their play; %s of inputs made up", evidence.Percent(suspect.SignedShare), evidence.Percent(suspect.SubstitutedShare))
	if suspect.Fingerprint == "" {
		signed = "One of the server's bots"
	}
	u.Label(r.CutTop(20), signed, ui.Text(ui.Tiny, ui.Dim))
	if line := r.CutTop(16); !q.anonymous {
		drawKey(u, line, "Key", suspect.Fingerprint)
	}

	u.Disabled(suspect.Fingerprint == "", func() { rv.verdictForm(u, &r) })
	rv.findings(u, r)
}

func toneColour(tone casefile.Tone) ui.Colour {
	return map[casefile.Tone]ui.Colour{casefile.Good: ui.Green, casefile.Warn: ui.Amber, casefile.Bad: ui.Red}[tone]
}

const rowHeight = 22

// cutRows cuts room for a list from the top of r: about a share of it, in whole rows.
func cutRows(r *ui.Rect, share float32) ui.Rect {
	return r.CutTop(float32(max(int(r.H*share/rowHeight), 2))*rowHeight + 2)
}

// drawKey shows a fingerprint, if there is one. Names can be copied, and keys can't.
func drawKey(u *ui.UI, r ui.Rect, whose, fingerprint string) {
	if fingerprint != "" {
		u.Label(r.CutLeft(44), whose, ui.Text(ui.Tiny, ui.Dim))
		u.Label(r, fingerprint, ui.Text(ui.Tiny, ui.Ink).Mono())
	}
}

func (q *review) drawSuspect(u *ui.UI, r ui.Rect, p *detect.Player) {
	name, colour := q.Suspect(p).Name, ui.Dim
	if q.anonymous {
		name = alias(p.ID)
	}
	if len(p.Findings) > 0 {
		colour = ui.Red
	}
	u.Label(r.CutRight(40), fmt.Sprintf("%.2f", p.Suspicion), ui.Text(ui.Small, colour).Mono().Right())
	u.Label(r, name, ui.Text(ui.Small, ui.Ink))
}

func (rv *reviewer) findings(u *ui.UI, r ui.Rect) {
	q := rv.review
	findings := q.player().Findings
	u.Section(&r, "Findings")
	buttons := r.CutBottom(28)
	if u.Button(buttons.Column(0, 2), "Previous") {
		rv.nextFinding(-1)
		return
	}
	if u.Button(buttons.Column(1, 2), "Next") {
		rv.nextFinding(1)
		return
	}
	small := ui.Text(ui.Small, ui.Ink)
	if len(findings) == 0 {
		for _, check := range q.player().Checks {
			line := fmt.Sprintf("%s: %s", check.Kind, check.Verdict)
			if check.Reason != "" {
				line += " (" + check.Reason + ")"
			}
			u.Clipped(r, func() { u.Paragraph(&r, line, ui.Text(ui.Small, ui.Dim)) })
		}
		return
	}
	pick := u.List(cutRows(&r, 0.5), "Findings", &q.finding, ui.Rows{Count: len(findings), Height: rowHeight, Draw: func(i int, row ui.Rect) {
		u.Label(row.CutRight(70), replay.Clock(recording.Tick(findings[i].At)), ui.Text(ui.Small, ui.Dim).Mono().Right())
		u.Label(row, findings[i].Kind.String(), small)
	}})
	if q.finding < 0 {
		return
	}
	if pick.Changed || pick.Activated {
		rv.watchFinding(q.finding)
	}
	suspect := q.Suspect(q.player())
	r.CutTop(4)
	u.Clipped(r, func() {
		u.Paragraph(&r, findings[q.finding].Sentence, small)
		u.Paragraph(&r, suspect.Caveat(suspect.Findings[q.finding]), ui.Text(ui.Tiny, ui.Amber))
	})
}

// verdictForm cuts its room from the bottom of r.
func (rv *reviewer) verdictForm(u *ui.UI, r *ui.Rect) {
	const row = 28
	q, form := rv.review, r.CutBottom(3*(row+4)+34)
	u.Section(&form, "Verdict")
	choices := form.CutTop(row)
	for column, ruling := range []verdict.Ruling{verdict.Honest, verdict.Unsure, verdict.Cheating} {
		if u.Option(choices.Column(column, 3), ui.Capitalised(string(ruling)), q.ruling == ruling) {
			q.ruling, q.saved = ruling, false
		}
	}
	form.CutTop(4)
	edit := u.Field(form.CutTop(row), "Note", &q.note, ui.Field{Max: verdict.MaxNote, Bare: true, Placeholder: "A note for other moderators"})
	q.saved = q.saved && !edit.Changed
	form.CutTop(4)
	if q.saved {
		u.Label(form.CutTop(row), "Saved beside the recording", ui.Text(ui.Small, ui.Green).Centred())
	} else if u.Primary(form.CutTop(row), "Save the verdict") || edit.Submitted {
		rv.saveVerdict()
	}
}
