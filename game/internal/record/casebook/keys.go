package casebook

import (
	"cmp"
	"context"
	"database/sql"
	"math"

	"hypersomnia/game/internal/record/detect"
)

const (
	// PooledMatches is how many of a key's newest matches are pooled.
	PooledMatches = 50
	maxNames      = 20
	// tellingMatches is how many a case shows when only the pooled figures opened it.
	tellingMatches = 3
)

// Key is what one player's matches add up to.
type Key struct {
	Fingerprint string   `json:"fingerprint"`
	Names       []string `json:"names"` // the newest first
	Matches     int      `json:"matches"`
	// Flagged says that the pooled figures are beyond honest play, or that most of the matches have findings.
	Flagged        bool    `json:"flagged"`
	FlaggedMatches int     `json:"flagged_matches"`
	Suspicion      float64 `json:"suspicion"`
	// Figures are pooled over the newest matches, without the one in which the key looks worst.
	Figures []detect.Figure `json:"figures"`
}

const selectKeys = `SELECT fingerprint, names, matches, flagged, flagged_matches, suspicion, figures FROM keys`

func (k *Key) columns() []any {
	return []any{&k.Fingerprint, asJSON(&k.Names), &k.Matches, &k.Flagged, &k.FlaggedMatches, &k.Suspicion, asJSON(&k.Figures)}
}

// Keys returns some of the keys whose fingerprint starts with a text, or that had a name with it. The most suspect come first.
func (b *Book) Keys(text string, skip, most int) ([]Key, error) {
	return all[Key](b.db, selectKeys+` WHERE matches > 0
		AND (instr(fingerprint, lower(?1)) = 1 OR EXISTS (SELECT 1 FROM json_each(names) WHERE instr(lower(value), lower(?1))))
		ORDER BY flagged DESC, suspicion DESC, matches DESC, fingerprint LIMIT ?2 OFFSET ?3`, text, most, skip)
}

// Key returns one key.
func (b *Book) Key(fingerprint string) (Key, error) {
	return first(all[Key](b.db, selectKeys+` WHERE fingerprint = ?`, fingerprint))
}

// Plays returns some of a key's plays, the newest first.
func (b *Book) Plays(fingerprint string, skip, most int) ([]Play, error) {
	return all[Play](b.db, selectPlays+` WHERE p.fingerprint = ? ORDER BY r.started DESC, r.id DESC LIMIT ? OFFSET ?`, fingerprint, most, skip)
}

// tallied is one play, as it is pooled.
type tallied struct {
	recording RecordingID
	tallies   []detect.Tally
}

func (t *tallied) columns() []any { return []any{&t.recording, asJSON(&t.tallies)} }

// countedPlays is those of the key ?1 that count.
const countedPlays = ` FROM plays p JOIN believed r ON r.id = p.recording WHERE p.fingerprint = ?1 AND r.counted`

// pool adds up the recordings that were filed after one. Other detectors' counts, of recordings that are gone, can't be added to these.
func pool(q querier, fingerprint string, after RecordingID) (detect.Pooled, error) {
	plays, err := all[tallied](q, `SELECT r.id, p.tallies`+countedPlays+` AND r.id > ?2 AND r.detectors = ?3 ORDER BY r.started DESC, r.id DESC LIMIT ?4`,
		fingerprint, after, detect.Version, PooledMatches)
	var matches [][]detect.Tally
	for i, p := range plays {
		if i == 0 || p.recording != plays[i-1].recording {
			matches = append(matches, nil)
		}
		// The slots that a key held in one recording are one match.
		matches[len(matches)-1] = append(matches[len(matches)-1], p.tallies...)
	}
	return detect.Pool(matches), err
}

// reconcile brings the stale keys and their cases up to date, and returns the cases that it opened.
func (b *Book) reconcile(ctx context.Context) ([]CaseID, error) {
	// A batch is short enough that no reviewer waits for it, and long enough that the disk is seldom waited for.
	const batch = 100
	opened := []CaseID{}
	for more := true; more; {
		var grown []CaseID
		err := b.write(func(tx *sql.Tx) error {
			stale, err := column[string](tx, `SELECT fingerprint FROM keys WHERE stale LIMIT ?`, batch)
			more = len(stale) == batch
			for i := 0; i < len(stale) && err == nil; i++ {
				var f filed
				if err = sumUp(tx, stale[i]); err == nil {
					f, err = b.fileEvidence(tx, stale[i])
				}
				if f.id != 0 {
					grown = append(grown, f.id)
				}
				if f.opened {
					opened = append(opened, f.id)
				}
			}
			return err
		})
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		for _, id := range grown {
			b.markRecordings(id)
		}
	}
	return opened, nil
}

func sumUp(tx *sql.Tx, fingerprint string) error {
	pooled, err := pool(tx, fingerprint, 0)
	if err != nil {
		return err
	}
	names, err := column[string](tx, `SELECT p.name`+countedPlays+` GROUP BY p.name ORDER BY max(r.started) DESC, max(r.id) DESC LIMIT ?2`, fingerprint, maxNames)
	if err != nil {
		return err
	}
	var matches, flagged int
	var least float64 // of the suspicions of the matches with findings
	if err := tx.QueryRow(`SELECT count(DISTINCT r.id), count(DISTINCT iif(p.findings, r.id, NULL)), coalesce(min(iif(p.findings, p.suspicion, NULL)), 0)`+countedPlays,
		fingerprint).Scan(&matches, &flagged, &least); err != nil {
		return err
	}
	// The pool leaves out the worst match, so it can say nothing of a key with only one.
	if 2*flagged > matches {
		pooled.Flagged, pooled.Suspicion = true, max(pooled.Suspicion, least)
	}
	return exec(tx, `UPDATE keys SET stale = 0, names = ?, matches = ?, flagged_matches = ?, flagged = ?, suspicion = ?, figures = ? WHERE fingerprint = ?`,
		asJSON(&names), matches, flagged, pooled.Flagged, math.Round(100*pooled.Suspicion)/100, asJSON(&pooled.Figures), fingerprint)
}

// filed is the case that took in some evidence. It is zero if there was none.
type filed struct {
	id     CaseID
	opened bool
}

// fileEvidence puts a key's new reports and findings into its open case, and opens one if need be.
// What has been ruled on opens no second case: the pooled figures do so only from the matches since.
func (b *Book) fileEvidence(tx *sql.Tx, fingerprint string) (filed, error) {
	const (
		// A report is also in the reporter's own recording, and in any clip. The first to be filed counts, or else the best.
		newReports = `fingerprint = ?1 AND case_id IS NULL AND recording IN (SELECT id FROM believed)
			AND NOT EXISTS (SELECT 1 FROM reports twin JOIN recordings own ON own.id = reports.recording LEFT JOIN believed r ON r.id = twin.recording
				WHERE twin.fingerprint = ?1 AND twin.gist = reports.gist AND twin.recording != own.id
				AND (twin.case_id NOT NULL OR (r.rank, own.id) > (own.rank, r.id)))`
		// So is a finding.
		unfiled = ` AND p.case_id IS NULL AND NOT EXISTS (SELECT 1 FROM segments own JOIN segments other USING (digest)
			JOIN plays twin ON twin.recording = other.recording AND twin.fingerprint = ?1 JOIN cases c ON c.id = twin.case_id
			WHERE own.recording = r.id AND c.state != 'open')`
	)
	decidedAfter, err := first(column[RecordingID](tx, `SELECT coalesce(max(decided_after), 0) FROM cases WHERE fingerprint = ?`, fingerprint))
	if err != nil {
		return filed{}, err
	}
	fresh, err := pool(tx, fingerprint, decidedAfter)
	if err != nil {
		return filed{}, err
	}
	plays, err := column[int64](tx, `SELECT p.rowid`+countedPlays+` AND p.findings`+unfiled+`
		UNION SELECT * FROM (SELECT p.rowid`+countedPlays+` AND r.id > ?2 AND ?3 ORDER BY p.suspicion DESC LIMIT ?4)
		EXCEPT SELECT rowid FROM plays WHERE fingerprint = ?1 AND case_id NOT NULL`, fingerprint, decidedAfter, fresh.Flagged, tellingMatches)
	if err != nil {
		return filed{}, err
	}
	reported, err := column[string](tx, `SELECT name FROM reports WHERE `+newReports, fingerprint)
	if err != nil || len(plays)+len(reported) == 0 {
		return filed{}, err
	}
	f, err := b.openCase(tx, fingerprint, cmp.Or(reported...))
	if err != nil {
		return f, err
	}
	if err := exec(tx, `UPDATE plays SET case_id = ? WHERE rowid IN (SELECT value FROM json_each(?))`, f.id, asJSON(&plays)); err != nil {
		return f, err
	}
	return f, exec(tx, `UPDATE reports SET case_id = ?2 WHERE `+newReports, fingerprint, f.id)
}
