package casebook

import (
	"database/sql"
	"slices"
	"time"

	"hypersomnia/game/internal/record/casefile"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// RecordingID numbers the recordings in the order in which they were filed.
type RecordingID int64

// Recording is one that has been reviewed.
type Recording struct {
	ID RecordingID
	// Path is from the casebook's folder. Present says that the file was still there at the last scan.
	Path    string
	Present bool
	// Signer is the server's fingerprint, unless there are several.
	Signer string
	// Believed says that it is authentic, and from a trusted server if any is named.
	// Counted says that its play is pooled, which a copy's or a clip's is not.
	Believed, Counted bool
	About
}

// About is what a review said of a recording as a whole. It is stored as JSON.
type About struct {
	Source    string                `json:"source"` // empty if it is too damaged to open
	Started   time.Time             `json:"started"`
	First     recording.Tick        `json:"from_tick"`
	Last      recording.Tick        `json:"to_tick"`
	Truncated bool                  `json:"truncated"`
	Matches   []replay.MatchSummary `json:"matches"`
	Reports   int                   `json:"reports"`
	Headline  string                `json:"headline"`
	Tone      casefile.Tone         `json:"tone"`
	Problems  []string              `json:"problems"`
}

func aboutOf(c *casefile.Case) About {
	a := About{Headline: c.Headline(), Tone: c.Tone(), Problems: c.Verdict.Problems}
	if c.File != nil {
		info := replay.Summarise(c.File)
		a.Source, a.Started, a.First, a.Last = info.Source, info.Started.UTC(), c.File.First, c.File.Last
		a.Truncated, a.Matches, a.Reports = info.Truncated, info.Matches, len(info.Reports)
	}
	return a
}

// Doubt says why a recording isn't believed, or is empty.
func (r *Recording) Doubt() string {
	switch {
	case r.Believed:
		return ""
	case r.Tone == casefile.Bad && len(r.Problems) > 0:
		return r.Headline + ": " + r.Problems[0]
	case r.Signer == "" && r.Truncated:
		return r.Headline
	default:
		return "Not signed by a trusted server alone"
	}
}

const (
	recordingColumns = `r.id, r.path, r.present, r.signer, EXISTS (SELECT 1 FROM believed b WHERE b.id = r.id), r.counted, r.about`
	selectRecordings = `SELECT ` + recordingColumns + ` FROM recordings r`
)

func (r *Recording) columns() []any {
	return []any{&r.ID, &r.Path, &r.Present, &r.Signer, &r.Believed, &r.Counted, asJSON(&r.About)}
}

// Locate returns the file of a recording that is present.
func (b *Book) Locate(id RecordingID) (string, error) {
	path, err := first(column[string](b.db, `SELECT path FROM recordings WHERE id = ? AND present`, id))
	return b.pathOf(path), err
}

// Play is what one key did in one recording.
type Play struct {
	Recording Recording
	Tallies   []detect.Tally
	Details
}

// Details are what a review said of a player. They are stored as JSON.
type Details struct {
	casefile.Suspect
	Series []casefile.Series `json:"series"`
}

const selectPlays = `SELECT ` + recordingColumns + `, p.tallies, p.details FROM plays p JOIN recordings r ON r.id = p.recording`

func (p *Play) columns() []any {
	return append(p.Recording.columns(), asJSON(&p.Tallies), asJSON(&p.Details))
}

// Play returns what a key did in a recording. If it held several slots there, that is its most suspect.
func (b *Book) Play(fingerprint string, id RecordingID) (Play, error) {
	return first(all[Play](b.db, selectPlays+` WHERE p.fingerprint = ? AND r.id = ? ORDER BY p.suspicion DESC LIMIT 1`, fingerprint, id))
}

// Report is one player's accusation of another.
type Report struct {
	ID                string
	Accused, Reporter replay.PlayerSummary
	ReporterSlot      rules.PlayerID
	Reason            string
	Recording         Recording
	Tick              recording.Tick
	// Vouched says that whoever made the recording signed it.
	Vouched bool

	gist string
}

const selectReports = `SELECT ` + recordingColumns + `, t.id, t.fingerprint, t.name, t.reporter, t.reporter_name, t.reporter_slot, t.reason, t.tick, t.vouched
	FROM reports t JOIN recordings r ON r.id = t.recording`

func (t *Report) columns() []any {
	return append(t.Recording.columns(), &t.ID, &t.Accused.Fingerprint, &t.Accused.Name,
		&t.Reporter.Fingerprint, &t.Reporter.Name, &t.ReporterSlot, &t.Reason, &t.Tick, &t.Vouched)
}

// Time returns when it was made.
func (t *Report) Time() time.Time { return t.Recording.Started.Add(t.Tick.Duration()) }

// Trust names the only servers whose recordings are believed from the next scan on. The casebook remembers them.
func (b *Book) Trust(servers []secure.Fingerprint) error {
	var wanted []string
	for _, server := range servers {
		wanted = append(wanted, server.String())
	}
	slices.Sort(wanted)
	return b.write(func(tx *sql.Tx) error {
		if known, err := column[string](tx, `SELECT fingerprint FROM trusted ORDER BY 1`); err != nil || slices.Equal(known, slices.Compact(wanted)) {
			return err
		}
		if err := exec(tx, `DELETE FROM trusted; UPDATE keys SET stale = 1`); err != nil {
			return err
		}
		return exec(tx, `INSERT OR IGNORE INTO trusted SELECT value FROM json_each(?) WHERE length(value) > 0`, asJSON(&wanted))
	})
}
