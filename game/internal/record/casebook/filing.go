package casebook

import (
	"database/sql"

	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/recording"
)

// maxShared is the share of a recording's segments that may also be in others that count.
const maxShared = 0.1

// file stores a recording, and marks its keys as stale.
func (r *reviewed) file(tx *sql.Tx) error {
	id, err := r.fileRecording(tx)
	if err != nil {
		return err
	}
	if err := r.fileSegments(tx, id); err != nil {
		return err
	}
	for i := range r.plays {
		p := &r.plays[i]
		if err := exec(tx, `INSERT INTO plays (fingerprint, recording, slot, name, suspicion, findings, tallies, details) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET (name, suspicion, findings, tallies, details) = (?4, ?5, ?6, ?7, ?8)`,
			p.Fingerprint, id, p.Player, p.Name, p.Suspicion, len(p.Findings), asJSON(&p.Tallies), asJSON(&p.Details)); err != nil {
			return err
		}
	}
	for _, report := range r.reports {
		if err := exec(tx, `INSERT INTO reports VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE SET vouched = ?10`,
			report.Accused.Fingerprint, report.ID, id, report.Tick, report.Accused.Name,
			report.Reporter.Fingerprint, report.Reporter.Name, report.ReporterSlot, report.Reason, report.Vouched, report.gist); err != nil {
			return err
		}
	}
	return markStale(tx, id)
}

func markStale(tx *sql.Tx, id RecordingID) error {
	return exec(tx, `INSERT INTO keys (fingerprint) SELECT fingerprint FROM plays WHERE recording = ?1 UNION SELECT fingerprint FROM reports WHERE recording = ?1
		ON CONFLICT DO UPDATE SET stale = 1`, id)
}

// fileRecording keeps the number of a recording that has grown, or that newer detectors have seen. Another file under the same name gets its own.
func (r *reviewed) fileRecording(tx *sql.Tx) (RecordingID, error) {
	same, err := column[RecordingID](tx, `SELECT id FROM recordings WHERE sha256 = ?1 AND (path = ?2 OR NOT present)
		OR path = ?2 AND present AND started = ?3 AND about ->> 'truncated' AND bytes <= ?4 AND (?5 OR NOT authentic) ORDER BY present DESC`,
		r.sha256, r.path, r.about.Started.Unix(), r.bytes, r.authentic)
	if err != nil {
		return 0, err
	}
	if err := exec(tx, `UPDATE recordings SET present = 0 WHERE path = ? AND present`, r.path); err != nil {
		return 0, err
	}
	var id *RecordingID
	if len(same) > 0 {
		id = &same[0]
	}
	return first(column[RecordingID](tx, `INSERT INTO recordings VALUES (?, ?, 1, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?) ON CONFLICT (id) DO UPDATE SET
		(path, present, bytes, modified_ns, sha256, detectors, started, signer, authentic, rank, counted, about) = (?2, 1, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, 0, ?11)
		RETURNING id`,
		id, r.path, r.bytes, r.modified, r.sha256, detect.Version, r.about.Started.Unix(), r.signer, r.authentic, r.rank(), asJSON(&r.about)))
}

// rank prefers a server's own recording, which alone has the arrival times, and then the longer.
func (r *reviewed) rank() int64 {
	const ofServer = 1 << 32
	if r.about.Source == recording.FromServer.String() || r.about.Source == recording.FromLab.String() {
		return ofServer + int64(len(r.digests))
	}
	return int64(len(r.digests))
}

// rival is a recording that counts, and has some of the same play.
type rival struct {
	id                     RecordingID
	rank, shared, segments int64
}

func (v *rival) columns() []any { return []any{&v.id, &v.rank, &v.shared, &v.segments} }

// fileSegments decides whether the recording counts. A lucky moment that is pooled from a
// server's file, a victim's and a clip would look like a habit, so only one of them may.
func (r *reviewed) fileSegments(tx *sql.Tx, id RecordingID) error {
	if err := exec(tx, `INSERT OR IGNORE INTO segments SELECT value, ? FROM json_each(?) WHERE value NOT NULL`, id, asJSON(&r.digests)); err != nil {
		return err
	}
	rivals, err := all[rival](tx, `SELECT r.id, r.rank, count(*), (SELECT count(*) FROM segments WHERE recording = r.id)
		FROM segments own JOIN segments other USING (digest) JOIN recordings r ON r.id = other.recording
		WHERE own.recording = ? AND r.counted GROUP BY r.id`, id)
	if err != nil || !r.authentic {
		return err
	}
	var beaten []RecordingID
	for _, v := range rivals {
		switch {
		case float64(v.shared) <= maxShared*float64(min(v.segments, int64(len(r.digests)))):
		case v.rank >= r.rank():
			return nil
		default:
			beaten = append(beaten, v.id)
		}
	}
	for _, other := range beaten {
		if err := markStale(tx, other); err != nil {
			return err
		}
	}
	return exec(tx, `UPDATE recordings SET counted = (id = ?1) WHERE id = ?1 OR id IN (SELECT value FROM json_each(?2))`, id, asJSON(&beaten))
}
