package casebook

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"hypersomnia/game/internal/record/library"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/verdict"
)

// CaseID numbers the cases from 1.
type CaseID int64

// String returns the words by which bans and bookmarks cite a case.
func (id CaseID) String() string { return fmt.Sprintf("case %d", int64(id)) }

// State is where a case stands.
type State string

// The states.
const (
	StateOpen State = "open"
	Dismissed State = "dismissed"
	Upheld    State = "upheld"
)

// maxExhibits is how many of a case's reports are shown, and how many of its matches.
const maxExhibits = 200

// Case is the question whether one key cheats. While it is open, it takes in every new report and finding against that key.
type Case struct {
	ID          CaseID
	Fingerprint string
	Name        string // when it was opened
	State       State
	Opened      time.Time
	// Reports came from so many Reporters. Reason is the newest's.
	Reports, Reporters int
	Reason             string
	// Matches are those that the detectors point to.
	Matches, Findings int
	Suspicion         float64
	// Verdicts counts the reviewers who gave one. Own is the last ruling of the one who asked, or empty.
	Verdicts int
	Own      verdict.Ruling
}

// Revision changes whenever the case is decided or gains evidence, so that nobody rules on less than there is.
func (c Case) Revision() string {
	return fmt.Sprint(c.State, "-", c.Reports, "-", c.Matches, "-", c.Findings)
}

// selectCases takes the reviewer who asks as ?1.
const selectCases = `SELECT c.id, c.fingerprint, c.name, c.state, c.opened,
	(SELECT count(*) FROM reports WHERE case_id = c.id),
	(SELECT count(DISTINCT reporter) FROM reports WHERE case_id = c.id) AS reporters,
	coalesce((SELECT reason FROM reports WHERE case_id = c.id ORDER BY rowid DESC), ''),
	(SELECT count(*) FROM plays WHERE case_id = c.id),
	(SELECT coalesce(sum(findings), 0) FROM plays WHERE case_id = c.id),
	max((SELECT coalesce(max(suspicion), 0) FROM plays WHERE case_id = c.id), coalesce((SELECT suspicion FROM keys WHERE fingerprint = c.fingerprint), 0)) AS suspicion,
	(SELECT count(DISTINCT coalesce(reviewer, origin)) FROM events WHERE case_id = c.id AND kind = 'verdict'),
	coalesce((SELECT ruling FROM events WHERE case_id = c.id AND kind = 'verdict' AND reviewer = ?1 ORDER BY id DESC), '')
	FROM cases c`

func (c *Case) columns() []any {
	return []any{
		&c.ID, &c.Fingerprint, &c.Name, &c.State, timeColumn{&c.Opened},
		&c.Reports, &c.Reporters, &c.Reason, &c.Matches, &c.Findings, &c.Suspicion, &c.Verdicts, &c.Own,
	}
}

// Queue returns some of the cases in a state. Decided ones come newest first. Open ones come most urgent first: each reporter
// weighs half as much as a finding, however often they report, and neither a crowd nor one figure can outweigh all else.
func (b *Book) Queue(asker ReviewerID, state State, skip, most int) ([]Case, error) {
	return all[Case](b.db, selectCases+` WHERE c.state = ?2
		ORDER BY iif(c.state = 'open', min(reporters, 6) / 2.0 + min(suspicion, 3), (SELECT max(id) FROM events WHERE case_id = c.id)) DESC, c.id
		LIMIT ?3 OFFSET ?4`, asker, state, most, skip)
}

// Count returns how many cases are in a state.
func (b *Book) Count(state State) (int, error) {
	return first(column[int](b.db, `SELECT count(*) FROM cases WHERE state = ?`, state))
}

// Case returns one case.
func (b *Book) Case(asker ReviewerID, id CaseID) (Case, error) { return caseOf(b.db, asker, id) }

func caseOf(q querier, asker ReviewerID, id CaseID) (Case, error) {
	return first(all[Case](q, selectCases+` WHERE c.id = ?2`, asker, id))
}

// CasesOf returns a key's cases, the newest first.
func (b *Book) CasesOf(asker ReviewerID, fingerprint string) ([]Case, error) {
	return all[Case](b.db, selectCases+` WHERE c.fingerprint = ?2 ORDER BY c.id DESC LIMIT ?3`, asker, fingerprint, maxExhibits)
}

// Evidence returns a case's reports, the newest first, and its matches, the most suspect first.
func (b *Book) Evidence(id CaseID) ([]Report, []Play, error) { return b.evidence(id, maxExhibits) }

func (b *Book) evidence(id CaseID, most int) ([]Report, []Play, error) {
	reports, err := all[Report](b.db, selectReports+` WHERE t.case_id = ? ORDER BY r.started DESC, t.tick DESC LIMIT ?`, id, most)
	if err != nil {
		return nil, nil, err
	}
	plays, err := all[Play](b.db, selectPlays+` WHERE p.case_id = ? ORDER BY p.suspicion DESC, r.id LIMIT ?`, id, most)
	return reports, plays, err
}

// openCase returns a key's open case, and opens one if there is none. The name is for a key that has no match.
func (b *Book) openCase(tx *sql.Tx, fingerprint, name string) (filed, error) {
	id, err := first(column[CaseID](tx, `SELECT id FROM cases WHERE fingerprint = ? AND state = 'open' ORDER BY id DESC`, fingerprint))
	if !errors.Is(err, ErrNotFound) {
		return filed{id: id}, err
	}
	if err := exec(tx, `INSERT OR IGNORE INTO keys (fingerprint, stale) VALUES (?, 0)`, fingerprint); err != nil {
		return filed{}, err
	}
	id, err = first(column[CaseID](tx, `INSERT INTO cases (fingerprint, name, opened)
		SELECT fingerprint, coalesce(names ->> 0, ?2), ?3 FROM keys WHERE fingerprint = ?1 RETURNING id`, fingerprint, name, b.now().Unix()))
	return filed{id, true}, err
}

// markRecordings brings the files beside a case's recordings into line with it. A bookmark keeps each from the library's
// limits unless the case is dismissed, and a decision closes its reports. The case is saved already, so a failure is only logged.
func (b *Book) markRecordings(id CaseID) {
	const unlimited = -1
	c, err := b.Case(0, id)
	reports, plays, failure := b.evidence(id, unlimited)
	err = errors.Join(err, failure)
	moments := map[string]recording.Tick{}
	for _, p := range plays {
		if p.Recording.Present && len(p.Findings) > 0 {
			moments[p.Recording.Path] = recording.Tick(p.Findings[0].From)
		} else if p.Recording.Present {
			moments[p.Recording.Path] = p.Recording.First
		}
	}
	for _, r := range reports {
		if !r.Recording.Present {
			continue
		}
		// An open case leaves alone a report that an admin has closed since.
		if moments[r.Recording.Path] = r.Tick; c.State != StateOpen {
			err = errors.Join(err, library.CloseReport(b.pathOf(r.Recording.Path), r.ID, true))
		}
	}
	for path, tick := range moments {
		err = errors.Join(err, setBookmark(b.pathOf(path), library.Bookmark{Tick: tick, Label: id.String()}, c.State != Dismissed))
	}
	if err != nil {
		b.log.Warn("a case's recordings can't be marked, so the library's limits may remove them", "case", int64(id), "cause", err)
	}
}

func setBookmark(path string, mark library.Bookmark, wanted bool) error {
	marks, err := library.Bookmarks(path)
	same := func(old library.Bookmark) bool { return old.Label == mark.Label }
	switch {
	case err != nil || slices.ContainsFunc(marks, same) == wanted:
		return err
	case wanted:
		return library.SaveBookmarks(path, append(marks, mark))
	default:
		return library.SaveBookmarks(path, slices.DeleteFunc(marks, same))
	}
}
