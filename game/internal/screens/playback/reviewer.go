package playback

import (
	"context"
	"fmt"
	"slices"
	"time"

	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/casefile"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/verdict"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// reviewer runs review mode: it takes the view and the playhead to suspects and findings, and saves verdicts.
type reviewer struct {
	*app.App
	replay   *replayer
	review   *review
	view     *view
	timeline *timeline
	toast    *toast
	trust    secure.Fingerprint
}

func (rv *reviewer) toggle() {
	if !rv.review.on {
		rv.start(nil)
		return
	}
	*rv.review, rv.view.camera.zoom = review{Case: rv.review.Case}, 1
	rv.view.chooseLayout(0)
}

// start enters review mode on a player, or on the most suspect. The first time, it examines the whole file.
func (rv *reviewer) start(who *Suspect) {
	rv.replay.head.playing = false
	if rv.review.Case != nil {
		rv.begin(who)
		return
	}
	var job app.Job = func(ctx context.Context, progress func(done, total int64)) (func() window.Screen, error) {
		file, err := recording.OpenChecked(rv.replay.path, cancellable(ctx, progress))
		if err != nil {
			return nil, err
		}
		defer file.Close()
		progress(-1, 1)
		examined, err := casefile.Examine(ctx, file, rv.trust)
		return func() window.Screen {
			rv.review.Case = examined
			rv.begin(who)
			return nil
		}, err
	}
	rv.Push(rv.Await("Reviewing", "Checking the signatures and running the detectors", "No review", job))
}

func (rv *reviewer) begin(who *Suspect) {
	if len(rv.review.Players) == 0 {
		rv.Push(window.Notice("Nothing to review", "The recording has no signed play. "+rv.review.Headline()+".", ""))
		return
	}
	index := -1
	if who != nil {
		if index = slices.IndexFunc(rv.review.Players, who.is); index < 0 {
			rv.toast.say(fmt.Sprintf("There is no player %s in the recording", who))
		}
	}
	rv.review.on, rv.view.camera.zoom = true, reviewZoom
	rv.view.chooseLayout(len(rv.view.layouts) - 1)
	target := rv.review.target
	first := index
	if first < 0 { // a bot with no finding leaves nothing to judge
		first = slices.IndexFunc(rv.review.Players, func(p detect.Player) bool {
			return len(p.Findings) > 0 || rv.review.Suspect(&p).Fingerprint != ""
		})
	}
	rv.chooseSuspect(max(first, 0))
	rv.review.target = target
	q, now := rv.review, rules.Tick(rv.replay.head.tick())
	if index < 0 {
		rv.nextFinding(1)
	} else {
		// Findings may overlap, and a report's command opens one at its start.
		for i, f := range q.player().Findings {
			if f.From == now || q.finding < 0 && f.From < now && now <= f.To {
				q.finding, rv.timeline.from, rv.timeline.to = i, recording.Tick(f.From), recording.Tick(f.To)
			}
		}
	}
	if q.exhibit {
		rv.replay.head.playing = true
	}
	rv.Log.Info("reviewing", "status", q.Verdict.Status, "player", rv.view.camera.followed, "findings", len(q.player().Findings))
}

// chooseSuspect turns to another suspect, and to the verdict that was saved on them.
func (rv *reviewer) chooseSuspect(index int) {
	q := rv.review
	*q = review{Case: q.Case, on: true, suspect: index, finding: -1, ruling: verdict.Unsure, anonymous: q.anonymous, exhibit: q.exhibit}
	rv.view.camera.followed, rv.view.camera.free = q.player().ID, false
	verdicts, err := verdict.Load(rv.replay.path)
	if err != nil {
		rv.Log.Warn("the verdicts can't be read", "cause", err)
	}
	for _, v := range verdicts {
		if v.Fingerprint == q.Suspect(q.player()).Fingerprint {
			q.ruling, q.note, q.saved = v.Ruling, v.Note, true
		}
	}
}

// nextFinding goes through the suspect's findings, and on through the other suspects'.
func (rv *reviewer) nextFinding(direction int) {
	q := rv.review
	if !q.on {
		rv.start(nil)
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
		rv.toast.say("The detectors found nothing in this recording")
		return
	}
	if suspect != q.suspect {
		rv.chooseSuspect(suspect)
	}
	rv.watchFinding(finding)
}

// watchFinding plays from the start of a finding, which also becomes the range to export.
func (rv *reviewer) watchFinding(index int) {
	f := rv.review.player().Findings[index]
	rv.review.finding, rv.view.camera.free = index, false
	rv.timeline.from, rv.timeline.to = recording.Tick(f.From), recording.Tick(f.To)
	rv.replay.head.moveTo(float64(f.From))
	rv.replay.head.playing = true
	rv.Log.Debug("finding", "player", rv.view.camera.followed, "kind", f.Kind, "tick", f.From)
}

func (rv *reviewer) saveVerdict() {
	q := rv.review
	suspect := q.Suspect(q.player())
	v := verdict.Verdict{
		Fingerprint: suspect.Fingerprint, Name: suspect.Name, Ruling: q.ruling, Note: q.note, At: time.Now().UTC().Truncate(time.Second),
	}
	if err := verdict.Save(rv.replay.path, v); err != nil {
		rv.Complain("The verdict was not saved", err)
		return
	}
	q.saved = true
	rv.Log.Info("verdict saved", "ruling", v.Ruling)
}
