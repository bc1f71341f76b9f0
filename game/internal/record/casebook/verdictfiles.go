package casebook

import (
	"cmp"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"strings"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/record/verdict"
	"hypersomnia/netproto/secure"
)

// readVerdictFile reads in what is new of the verdicts that the desktop viewer has
// saved beside a recording, and returns the cases that it opened. The file is left as it is.
func (b *Book) readVerdictFile(path string) (opened []CaseID, _ error) {
	recording := strings.TrimSuffix(path, verdict.Ending)
	verdicts, err := verdict.Load(b.pathOf(recording))
	if err != nil {
		return nil, err
	}
	err = b.write(func(tx *sql.Tx) error {
		for i, v := range verdicts {
			key, err := secure.ParseFingerprint(v.Fingerprint)
			if err != nil {
				return fmt.Errorf("verdict %d: %w", i+1, err)
			}
			origin := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%s %s %d %s", key, v.Ruling, v.At.Unix(), v.Note)))
			if known, err := column[int64](tx, `SELECT id FROM events WHERE origin = ?`, origin); err != nil {
				return err
			} else if len(known) > 0 {
				continue
			}
			f, err := b.caseFor(tx, recording, key.String(), v.Name)
			if err != nil {
				return err
			}
			if f.opened {
				opened = append(opened, f.id)
			}
			if err := exec(tx, `INSERT INTO events (case_id, at, kind, ruling, note, origin) VALUES (?, ?, 'verdict', ?, ?, ?)`,
				f.id, cmp.Or(v.At, b.now()).Unix(), v.Ruling, cleanNote(v.Note), origin); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return opened, nil
}

// caseFor returns the case that has a key's play in a recording. If none has, the key's open case takes it.
func (b *Book) caseFor(tx *sql.Tx, path, fingerprint, name string) (filed, error) {
	const there = `fingerprint = ?1 AND recording IN (SELECT id FROM recordings WHERE path = ?2 AND present)`
	ids, err := column[CaseID](tx, `SELECT case_id FROM plays WHERE case_id NOT NULL AND `+there, fingerprint, path)
	if len(ids) > 0 || err != nil {
		return filed{id: cmp.Or(ids...)}, err
	}
	f, err := b.openCase(tx, fingerprint, sanitize.Clean(name))
	if err != nil {
		return f, err
	}
	return f, exec(tx, `UPDATE plays SET case_id = ?3 WHERE `+there, fingerprint, path, f.id)
}
