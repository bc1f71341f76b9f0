package capture

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/library"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// MaxReports is how many of the newest reports an Archive lists. The rest are still in their recordings.
	MaxReports = 1000
	// A report's clip runs from this long before it to this long after.
	clipBefore, clipAfter = recording.Tick(120 * rules.Second), recording.Tick(15 * rules.Second)
	maxClips              = 4
)

// Report is a player's accusation of another, and where it was recorded.
type Report struct {
	// ID is short, and the same after a restart.
	ID   string    `json:"id"`
	Time time.Time `json:"time"`
	replay.ReportSummary
	File string `json:"file"` // without its folder; empty if the server wasn't recording
	// Closed says that it has been dealt with.
	Closed bool `json:"closed"`

	path string
}

func newReport(path string, at time.Time, match [16]byte, n *recording.Note) Report {
	_, file := filepath.Split(path)
	return Report{ID: library.ReportID(match, n), Time: at.UTC().Truncate(time.Second), ReportSummary: replay.SummariseReport(n), File: file, path: path}
}

func (a *Archive) report(by, accused rules.PlayerID, reason string) {
	path, now := "", recording.Tick(a.world.Tick())
	if a.current != nil {
		a.current.report(by, accused, reason)
		path, now = a.current.Path, a.current.Now()
	}
	profile := a.world.Profile(accused)
	a.add(newReport(path, time.Now(), a.match.ID, &recording.Note{
		At: now, Tick: a.world.Tick(), Player: by, Target: accused, Text: reason,
		Name: a.world.Profile(by).Name.String(), TargetName: profile.Name.String(), TargetKey: profile.Key,
	}))
}

func (a *Archive) add(r Report) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !slices.ContainsFunc(a.reports, func(old Report) bool { return old.ID == r.ID }) {
		a.reports = append(a.reports, r)
		slices.SortStableFunc(a.reports, func(x, y Report) int { return x.Time.Compare(y.Time) })
		a.reports = a.reports[max(len(a.reports)-MaxReports, 0):]
	}
}

// findReports reads the indexes of this server's recordings, so there is no list to keep in step with them.
func (a *Archive) findReports() {
	entries, _ := library.Default().List() // a library that can't be read has been warned of
	for _, entry := range entries {
		file, err := recording.Open(entry.Path, nil)
		if err != nil {
			continue
		}
		closed, _ := library.ClosedReports(entry.Path) // unless that can be read, they are open
		for i := range file.Notes {
			if n := &file.Notes[i]; n.Kind == recording.Report && file.Source == recording.FromServer && n.Match.Server == a.identity.Public() {
				r := newReport(entry.Path, file.Started.Add(n.At.Duration()), n.Match.ID, n)
				r.Closed = slices.Contains(closed, r.ID)
				a.add(r)
			}
		}
		_ = file.Close()
	}
}

// Reports returns the reports, oldest first.
func (a *Archive) Reports() []Report {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.reports)
}

// CloseReport marks a report as dealt with, or takes that back. It waits for the disk.
func (a *Archive) CloseReport(id string, closed bool) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	i := slices.IndexFunc(a.reports, func(r Report) bool { return r.ID == id })
	if i < 0 {
		return fmt.Errorf(`there is no report %q; see "reports"`, id)
	}
	if path := a.reports[i].path; path != "" {
		if err := library.CloseReport(path, id, closed); err != nil {
			return err
		}
	}
	a.reports[i].Closed = closed
	return nil
}

// clip is cut on a goroutine of its own.
type clip struct {
	id   string
	done chan struct{}
	data []byte
	err  error
}

// CutClip starts to cut the clip of a report, afresh.
func (a *Archive) CutClip(id string) error {
	reports := a.Reports()
	i := slices.IndexFunc(reports, func(r Report) bool { return r.ID == id })
	if i < 0 {
		return fmt.Errorf(`there is no report %q; see "reports"`, id)
	}
	if reports[i].path == "" {
		return fmt.Errorf("report %s has no clip, because the server wasn't recording; the reporter's own recording has the match", id)
	}
	a.clips = slices.DeleteFunc(a.clips, func(c *clip) bool { return c.id == id })
	c := &clip{id: id, done: make(chan struct{})}
	a.clips = append(a.clips[max(len(a.clips)-maxClips+1, 0):], c)
	open := []*volume{a.current, a.previous}
	a.working.Go(func() {
		defer close(c.done)
		for _, v := range open {
			if v != nil {
				v.Flush()
			}
		}
		c.data, c.err = cut(&reports[i])
	})
	return nil
}

func cut(r *Report) ([]byte, error) {
	file, err := recording.Open(r.path, nil)
	if err != nil {
		return nil, fmt.Errorf("its recording, %s, can't be opened any more", r.File)
	}
	defer file.Close()
	var data bytes.Buffer
	_, err = evidence.Clip(&data, file, r.Tick-min(r.Tick, clipBefore), r.Tick+clipAfter)
	return data.Bytes(), err
}

// Clip returns what CutClip made of a report, or nil while it is still at work.
func (a *Archive) Clip(id string) ([]byte, error) {
	i := slices.IndexFunc(a.clips, func(c *clip) bool { return c.id == id })
	if i < 0 {
		return nil, errors.New("that clip isn't being cut")
	}
	select {
	case <-a.clips[i].done:
		return a.clips[i].data, a.clips[i].err
	default:
		return nil, nil
	}
}
