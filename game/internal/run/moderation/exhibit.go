package moderation

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"

	"hypersomnia/game/internal/record/casebook"
	"hypersomnia/game/internal/record/casefile"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/run/hosting/web"
	"hypersomnia/game/internal/sim/rules"
)

const (
	second = recording.Tick(rules.Second)
	// A report's clip starts well before it, since a player needs time to open the menu. It plays from reportCue before it.
	beforeReport, reportCue = 120 * second, 20 * second
	// margin is what a clip has after its moment, and before a finding.
	margin      = 15 * second
	longestClip = 300 * second

	clipName = "%d-%d-%d" + recording.Extension // the recording, and the first and last ticks
)

// exhibit is one match of a key, as the viewer and the plots show it.
type exhibit struct {
	Recording casebook.Recording
	Play      *casebook.Play // nil if none of the key's play in it was signed
	Moments   []moment
	// Playable says that this program has the viewer.
	Playable bool
}

// moment is something to watch: a report, a finding, or else the start of the match.
type moment struct {
	At      recording.Tick
	Report  *casebook.Report
	Finding *casefile.Finding
	// Clip is the address of its clip, and Viewer that of the viewer which plays it.
	Clip, Viewer string
}

// exhibit gathers what there is to see of a key in a recording. Of the reports, it takes those that are in it.
func (s *Server) exhibit(v *visit, fingerprint string, id casebook.RecordingID, reports []casebook.Report) (*exhibit, error) {
	e := &exhibit{Playable: s.options.Viewer != nil}
	reports = slices.DeleteFunc(slices.Clone(reports), func(r casebook.Report) bool { return r.Recording.ID != id })
	switch play, err := s.book.Play(fingerprint, id); {
	case err == nil:
		e.Play, e.Recording = &play, play.Recording
	case errors.Is(err, casebook.ErrNotFound) && len(reports) > 0:
		e.Recording = reports[0].Recording
	default:
		return nil, err
	}
	add := func(m moment, from, cue, to recording.Tick, target rules.PlayerID) {
		m.Clip = fmt.Sprintf("clips/"+clipName, id, from, to)
		query := url.Values{
			"replay": {"../" + m.Clip}, "at": {fmt.Sprint(cue)}, "review": {fingerprint}, "exhibit": {"1"}, "anonymous": {fmt.Sprint(v.me.HideNames)},
		}
		if target != rules.Nobody {
			query.Set("target", fmt.Sprint(target))
		}
		if e.Recording.Signer != "" {
			query.Set("trust", e.Recording.Signer)
		}
		m.Viewer = "viewer/?" + query.Encode()
		e.Moments = append(e.Moments, m)
	}
	for i := range reports {
		r := &reports[i]
		add(moment{At: r.Tick, Report: r}, e.before(r.Tick, beforeReport), e.before(r.Tick, reportCue), r.Tick+margin, r.ReporterSlot)
	}
	for i := 0; e.Play != nil && i < len(e.Play.Findings); i++ {
		f := &e.Play.Findings[i]
		from := recording.Tick(f.From)
		add(moment{At: recording.Tick(f.At), Finding: f}, e.before(from, margin), e.before(from, 0), recording.Tick(f.To)+margin, f.Other)
	}
	if len(e.Moments) == 0 {
		start := e.Recording.First
		if len(e.Recording.Matches) > 0 {
			start = e.Recording.Matches[0].FromTick
		}
		add(moment{At: start}, start, start, start+longestClip, rules.Nobody)
	}
	return e, nil
}

// before returns a tick some time before another, but within the same match.
func (e *exhibit) before(at, by recording.Tick) recording.Tick {
	start := e.Recording.First
	for _, m := range e.Recording.Matches {
		if m.FromTick <= at {
			start = m.FromTick
		}
	}
	return max(at-min(at, by), start)
}

// sendClip cuts a clip when it is asked for, so one of a match that is still being played has all that there is by then.
func (s *Server) sendClip(v *visit) error {
	var (
		id       casebook.RecordingID
		from, to recording.Tick
	)
	if _, err := fmt.Sscanf(v.r.PathValue("name"), clipName, &id, &from, &to); err != nil || to < from || to-from > longestClip {
		return failure{http.StatusBadRequest, "There is no such clip", fmt.Sprintf("A clip lasts at most %v.", longestClip.Duration())}
	}
	path, err := s.book.Locate(id)
	if err != nil {
		return err
	}
	file, err := recording.Open(path, nil)
	if errors.Is(err, os.ErrNotExist) {
		return casebook.ErrNotFound
	} else if err != nil {
		return err
	}
	defer file.Close()
	v.w.Header().Set("Content-Type", "application/octet-stream")
	_, err = evidence.Clip(v.w, file, from, to)
	return err
}

func (s *Server) sendViewer() func(*visit) error {
	files := web.Files(s.options.Viewer)
	return func(v *visit) error {
		if s.options.Viewer == nil {
			return casebook.ErrNotFound
		}
		files.ServeHTTP(v.w, v.r)
		return nil
	}
}
