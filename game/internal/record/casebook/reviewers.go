package casebook

import (
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"hypersomnia/game/internal/base/sanitize"
)

// ReviewerID numbers the reviewers.
type ReviewerID int64

const (
	// Owner is whoever can open the casebook's file. They alone manage the team.
	Owner ReviewerID = 1

	// SessionLife is how long a browser stays signed in.
	SessionLife = 30 * 24 * time.Hour

	maxReviewers = 200
	// maxSessions is how many browsers one reviewer may be signed in on. The oldest makes room.
	maxSessions = 20
)

// Reviewer is one of the team. The secrets of links and sessions are stored only as hashes, so a copy of the file signs nobody in.
type Reviewer struct {
	ID   ReviewerID
	Name string
	// Active says that they have a link.
	Active    bool
	HideNames bool
	Verdicts  int
}

const selectReviewers = `SELECT w.id, w.name, w.link NOT NULL, w.hide_names, (SELECT count(DISTINCT case_id) FROM events WHERE reviewer = w.id AND kind = 'verdict')
	FROM reviewers w`

func (r *Reviewer) columns() []any {
	return []any{&r.ID, &r.Name, &r.Active, &r.HideNames, &r.Verdicts}
}

func hashOf(secret string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(secret))) }

// Reviewers returns the team, with those whose links were revoked.
func (b *Book) Reviewers() ([]Reviewer, error) {
	return all[Reviewer](b.db, selectReviewers+` ORDER BY w.id`)
}

// AddReviewer adds somebody to the team, and returns the secret of their link.
func (b *Book) AddReviewer(name string) (secret string, _ error) {
	if sanitize.Line(name, sanitize.MaxBytes) == "" {
		return "", Refusal("A reviewer needs a name.")
	}
	name, secret = sanitize.Clean(name), rand.Text()
	return secret, b.write(func(tx *sql.Tx) error {
		names, err := column[string](tx, `SELECT name FROM reviewers`)
		switch {
		case err != nil:
			return err
		case len(names) >= maxReviewers:
			return Refusal(fmt.Sprintf("A casebook has at most %d reviewers.", maxReviewers))
		case slices.ContainsFunc(names, func(taken string) bool { return sanitize.Alike(taken, name) }):
			return Refusal("There is a reviewer of that name already. Give them a new link, or choose another name.")
		}
		return exec(tx, `INSERT INTO reviewers (name, link) VALUES (?, ?)`, name, hashOf(secret))
	})
}

// NewLink returns the secret of a link that replaces a reviewer's. Browsers that are signed in stay so.
func (b *Book) NewLink(id ReviewerID) (secret string, _ error) {
	secret = rand.Text()
	_, err := first(column[ReviewerID](b.db, `UPDATE reviewers SET link = ? WHERE id = ? RETURNING id`, hashOf(secret), id))
	return secret, err
}

// Revoke ends a reviewer's link, and signs them out everywhere. Their verdicts stay.
func (b *Book) Revoke(id ReviewerID) error {
	return b.write(func(tx *sql.Tx) error {
		if _, err := first(column[ReviewerID](tx, `UPDATE reviewers SET link = NULL WHERE id = ? RETURNING id`, id)); err != nil {
			return err
		}
		return exec(tx, `DELETE FROM sessions WHERE reviewer = ?`, id)
	})
}

// SignIn takes the secret of a link, and returns that of a new session.
func (b *Book) SignIn(link string) (session string, _ error) {
	// A stranger's guess takes no lock.
	if _, err := first(column[ReviewerID](b.db, `SELECT id FROM reviewers WHERE link = ?`, hashOf(link))); err != nil {
		return "", err
	}
	session = rand.Text()
	return session, b.write(func(tx *sql.Tx) error {
		id, err := first(column[ReviewerID](tx, `INSERT INTO sessions SELECT ?, id, ? FROM reviewers WHERE link = ? RETURNING reviewer`,
			hashOf(session), b.now().Add(SessionLife).Unix(), hashOf(link)))
		if err != nil {
			return err
		}
		return exec(tx, `DELETE FROM sessions WHERE rowid IN (SELECT rowid FROM sessions WHERE reviewer = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)`, id, maxSessions)
	})
}

// SignedIn returns the reviewer of a session, or ErrNotFound.
func (b *Book) SignedIn(session string) (Reviewer, error) {
	return first(all[Reviewer](b.db, selectReviewers+` JOIN sessions s ON s.reviewer = w.id WHERE s.secret = ? AND s.expires > ?`, hashOf(session), b.now().Unix()))
}

// SignOut ends a session.
func (b *Book) SignOut(session string) error {
	return exec(b.db, `DELETE FROM sessions WHERE secret = ?`, hashOf(session))
}

// HideNames sets whether a reviewer is shown the players' names.
func (b *Book) HideNames(id ReviewerID, hide bool) error {
	return exec(b.db, `UPDATE reviewers SET hide_names = ? WHERE id = ?`, hide, id)
}
