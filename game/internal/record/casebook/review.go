package casebook

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"hypersomnia/game/internal/base/progress"
	"hypersomnia/game/internal/record/casefile"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/library"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/netproto/secure"
)

// unreadable is why no verdict on a file could be reached. Nothing is stored of it, so the next scan tries again.
type unreadable struct{ error }

// reviewed is all that is filed of one recording.
type reviewed struct {
	stamp
	sha256    string
	about     About
	signer    string
	authentic bool
	digests   []int64
	plays     []Play
	reports   []Report
}

// review reads one recording and files it. It returns false if that wasn't needed after all.
func (b *Book) review(ctx context.Context, file stamp) (bool, error) {
	path := b.pathOf(file.path)
	if file.bytes == 0 {
		return false, unreadable{errors.New("it is empty")}
	}
	if library.BeingWritten(path) {
		if reported, err := b.hasNewReport(file); !reported {
			return false, err
		}
	}
	r := &reviewed{stamp: file}
	var err error
	if r.sha256, err = hashFile(ctx, path); err != nil {
		return false, unreadable{err}
	}
	if known, err := b.relink(r); known || err != nil {
		return false, err
	}
	if err := r.examine(ctx, path); err != nil {
		return false, unreadable{err}
	}
	return true, b.write(r.file)
}

// hasNewReport says whether a match that is still being played is worth reviewing before it ends.
func (b *Book) hasNewReport(file stamp) (bool, error) {
	filed, err := first(column[int](b.db, `SELECT coalesce(sum(about ->> 'reports'), 0) FROM recordings WHERE path = ? AND present`, file.path))
	if err != nil {
		return false, err
	}
	live, err := recording.Open(b.pathOf(file.path), nil)
	if err != nil {
		return false, unreadable{err}
	}
	defer live.Close()
	return len(replay.Summarise(live).Reports) > filed, nil
}

func hashFile(ctx context.Context, path string) (string, error) {
	const piece = 4 << 20
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	for err == nil {
		if _, err = io.CopyN(hash, file, piece); err == nil {
			progress.Report(ctx, "reading", 0, 0)
			err = ctx.Err()
		}
	}
	if !errors.Is(err, io.EOF) {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

func (r *reviewed) examine(ctx context.Context, path string) error {
	file, err := recording.OpenChecked(path, func(done, total int64) error {
		progress.Report(ctx, "reading", done, total)
		return ctx.Err()
	})
	if errors.Is(err, recording.ErrDamaged) {
		r.about = aboutOf(casefile.Unreadable(err))
		return nil
	}
	if err != nil {
		return err
	}
	defer file.Close()
	c, err := casefile.Examine(ctx, file, secure.Fingerprint{})
	if err != nil {
		return err
	}
	if r.about, r.authentic = aboutOf(c), c.Verdict.Authentic && c.Tone() != casefile.Bad; !r.authentic {
		return nil
	}
	r.addSeals(file)
	for i := range c.Players {
		p := &c.Players[i]
		if suspect := c.Suspect(p); suspect.Fingerprint != "" {
			r.plays = append(r.plays, Play{Tallies: p.Tallies, Details: Details{suspect, c.Series(p)}})
		}
	}
	closed, _ := library.ClosedReports(path) // unless that can be read, they are open
	r.reports = slices.DeleteFunc(reportsOf(c), func(report Report) bool { return slices.Contains(closed, report.ID) })
	return nil
}

// addSeals notes what was sealed, and by whom.
func (r *reviewed) addSeals(file *recording.File) {
	signers := map[secure.PublicKey]bool{}
	for _, m := range file.Matches {
		for _, s := range m.Segments {
			if seal, _, err := s.Signatures(); err == nil && seal != nil {
				signers[m.Server], r.signer = true, m.Server.Fingerprint().String()
				r.digests = append(r.digests, int64(binary.LittleEndian.Uint64(seal.Digest[:])))
			}
		}
	}
	if len(signers) > 1 {
		r.signer = ""
	}
}

// reportsOf returns the reports against people. Nobody can be banned for a bot.
func reportsOf(c *casefile.Case) (reports []Report) {
	seated := map[uint8]string{}
	for i := range c.File.Notes {
		switch n := &c.File.Notes[i]; {
		case n.Kind == recording.Joined:
			seated[uint8(n.Target)] = replay.Named(n.TargetName, n.TargetKey).Fingerprint
		case n.Kind == recording.Report && n.TargetKey != secure.PublicKey{}:
			said := replay.SummariseReport(n)
			reports = append(reports, Report{
				ID: library.ReportID(n.Match.ID, n), Accused: said.Accused, Tick: n.At, Reason: said.Reason, Vouched: c.Verdict.Vouched(n),
				Reporter: replay.PlayerSummary{Name: said.By, Fingerprint: seated[uint8(n.Player)]}, ReporterSlot: n.Player,
				gist: fmt.Sprintf("%x %d %s", n.Match.ID, n.Player, said.Reason),
			})
		}
	}
	return reports
}

// relink recognises a recording that has only been renamed or touched.
func (b *Book) relink(r *reviewed) (known bool, err error) {
	err = b.write(func(tx *sql.Tx) error {
		ids, err := column[RecordingID](tx, `SELECT id FROM recordings WHERE sha256 = ? AND detectors = ? AND (path = ? OR NOT present) ORDER BY present DESC, id`,
			r.sha256, detect.Version, r.path)
		if known = len(ids) > 0; !known {
			return err
		}
		if err := exec(tx, `UPDATE recordings SET present = 0 WHERE path = ? AND present`, r.path); err != nil {
			return err
		}
		return exec(tx, `UPDATE recordings SET path = ?, present = 1, bytes = ?, modified_ns = ? WHERE id = ?`, r.path, r.bytes, r.modified, ids[0])
	})
	return known, err
}
