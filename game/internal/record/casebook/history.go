package casebook

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"hypersomnia/game/internal/record/verdict"
)

const (
	// MaxNote is the longest note, in characters.
	MaxNote = 2000
	// maxOwnEvents is how much one reviewer may add to one case.
	maxOwnEvents = 100
)

// EventKind says what somebody did to a case.
type EventKind string

// The kinds of event. A decision's kind is the State that it led to.
const (
	Verdict EventKind = "verdict"
	Banned  EventKind = "banned"
	Lifted  EventKind = "lifted"
)

// Event is one line of a case's history.
type Event struct {
	// By is empty for a verdict that was read from a file.
	By     string
	At     time.Time
	Kind   EventKind
	Ruling verdict.Ruling
	Note   string
	// Revised marks a reviewer's later verdicts, which they gave after seeing the others'.
	// Standing marks each reviewer's last.
	Revised, Standing bool
}

func (e *Event) columns() []any {
	return []any{&e.By, timeColumn{&e.At}, &e.Kind, &e.Ruling, &e.Note, &e.Revised, &e.Standing}
}

// History returns what has been done to a case, oldest first. It is empty for a reviewer who has given no verdict, so that theirs is their own.
func (b *Book) History(asker ReviewerID, id CaseID) ([]Event, error) {
	return history(b.db, asker, id)
}

func history(q querier, asker ReviewerID, id CaseID) ([]Event, error) {
	const verdicts = `SELECT 1 FROM events v WHERE v.case_id = e.case_id AND v.kind = 'verdict' AND v.reviewer = `
	return all[Event](q, `SELECT coalesce(w.name, ''), e.at, e.kind, e.ruling, e.note,
		e.kind = 'verdict' AND EXISTS (`+verdicts+`e.reviewer AND v.id < e.id),
		e.kind = 'verdict' AND NOT EXISTS (`+verdicts+`e.reviewer AND v.id > e.id)
		FROM events e LEFT JOIN reviewers w ON w.id = e.reviewer WHERE e.case_id = ? AND EXISTS (`+verdicts+`?) ORDER BY e.id`, id, asker)
}

// cleanNote takes a note as a form sends it.
func cleanNote(note string) string {
	return strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\x00", "").Replace(strings.ToValidUTF8(note, "\ufffd")))
}

func (b *Book) addEvent(tx *sql.Tx, by ReviewerID, id CaseID, kind EventKind, ruling verdict.Ruling, note string) error {
	note = cleanNote(note)
	if length := utf8.RuneCountInString(note); length > MaxNote {
		return Refusal(fmt.Sprintf("The note has %d characters, and may have %d.", length, MaxNote))
	}
	count, err := first(column[int](tx, `SELECT count(*) FROM events WHERE case_id = ? AND reviewer = ?`, id, by))
	if err != nil {
		return err
	}
	if count >= maxOwnEvents {
		return Refusal(fmt.Sprintf("One reviewer may add %d entries to a case, and you have.", maxOwnEvents))
	}
	return exec(tx, `INSERT INTO events (case_id, reviewer, at, kind, ruling, note) VALUES (?, ?, ?, ?, ?, ?)`, id, by, b.now().Unix(), kind, ruling, note)
}

// AddVerdict adds a reviewer's verdict to a case. Any earlier one of theirs stays in the history.
func (b *Book) AddVerdict(by ReviewerID, id CaseID, ruling verdict.Ruling, note string) error {
	return b.write(func(tx *sql.Tx) error { return b.addVerdict(tx, by, id, ruling, note) })
}

func (b *Book) addVerdict(tx *sql.Tx, by ReviewerID, id CaseID, ruling verdict.Ruling, note string) error {
	if !slices.Contains(verdict.Rulings(), ruling) {
		return Refusal("Choose a verdict: cheating, unsure or honest.")
	}
	if _, err := caseOf(tx, by, id); err != nil {
		return err
	}
	// A second click on the button is no change of mind.
	last, err := column[bool](tx, `SELECT kind = 'verdict' AND ruling = ? AND note = ? FROM events WHERE case_id = ? AND reviewer = ? ORDER BY id DESC LIMIT 1`,
		ruling, cleanNote(note), id, by)
	if err != nil || slices.Contains(last, true) {
		return err
	}
	return b.addEvent(tx, by, id, Verdict, ruling, note)
}

const errNoVerdict = Refusal("Give your own verdict first.")

// Decide dismisses or upholds an open case, or opens a decided one again. Revision is that of the case as the reviewer saw it.
func (b *Book) Decide(by ReviewerID, id CaseID, revision string, state State, note string) error {
	err := b.write(func(tx *sql.Tx) error {
		c, err := caseOf(tx, by, id)
		if err != nil {
			return err
		}
		events, err := history(tx, by, id)
		switch {
		case err != nil:
			return err
		case c.Own == "":
			return errNoVerdict
		case c.Revision() != revision:
			return Refusal("The case has changed since you opened it: somebody decided it, or there is new evidence. Look at it again.")
		case !slices.Contains([]State{StateOpen, Dismissed, Upheld}, state) || (state == StateOpen) == (c.State == StateOpen):
			return Refusal("An open case can be dismissed or upheld, and a decided one can be opened again.")
		case state == Upheld && !slices.ContainsFunc(events, func(e Event) bool { return e.Standing && e.Ruling == verdict.Cheating }):
			return Refusal("A case is upheld only if some reviewer's verdict is cheating.")
		}
		if err := b.addEvent(tx, by, id, EventKind(state), "", note); err != nil {
			return err
		}
		return exec(tx, `UPDATE cases SET state = ?1, decided_after = iif(?1 = 'open', 0, (SELECT coalesce(max(id), 0) FROM recordings)) WHERE id = ?2`, state, id)
	})
	if err == nil {
		b.markRecordings(id)
	}
	return err
}

// Sanction notes that a case's key is Banned, or that the ban is Lifted, and has it done. If that fails, nothing is noted.
func (b *Book) Sanction(by ReviewerID, id CaseID, kind EventKind, note string, do func(Case) error) error {
	return b.write(func(tx *sql.Tx) error {
		c, err := caseOf(tx, by, id)
		switch {
		case err != nil:
			return err
		case c.Own == "":
			return errNoVerdict
		case kind == Banned && c.State != Upheld:
			return Refusal("Only an upheld case leads to a ban.")
		}
		if err := b.addEvent(tx, by, id, kind, "", note); err != nil {
			return err
		}
		return do(c)
	})
}
