package determinism

import (
	"fmt"
	"io"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
	"hypersomnia/netproto/secure"
	"hypersomnia/physics"
)

// Report is the outcome of a Run.
type Report struct {
	Ticks      rules.Tick  `json:"ticks"`
	Cosmoi     int         `json:"cosmoi"`
	FinalHash  string      `json:"final_hash"` // of cosmos 0
	DivergedAt *rules.Tick `json:"diverged_at"`
	// Field is the first that differs, Entity says whose it is, and Values are cosmos 0's and the other's.
	Field  string   `json:"field"`
	Entity string   `json:"entity,omitempty"`
	Values []string `json:"values,omitempty"`
	// Problem describes the divergence.
	Problem string `json:"problem,omitempty"`
	// Reproduction is the recording that Run.Save wrote, and Flags is how to replay it.
	Reproduction string `json:"reproduction,omitempty"`
	Flags        string `json:"reproduction_flags,omitempty"`
}

// Report returns the outcome so far.
func (r *Run) Report() Report {
	report := Report{Ticks: r.reached, Cosmoi: r.Cosmoi}
	if r.test != nil {
		report.FinalHash = fmt.Sprintf("%016x", r.test.World().Rehash())
	}
	if d := r.divergence; d != nil {
		report.DivergedAt, report.Field, report.Entity, report.Problem = &d.Tick, d.Field(), d.Entity, d.Error()
		if len(d.Differences) > 0 {
			report.Values = []string{d.Differences[0].A, d.Differences[0].B}
		}
	}
	return report
}

// Err returns an error if the cosmoi diverged.
func (r Report) Err() error {
	if r.DivergedAt != nil {
		return fmt.Errorf("the cosmoi diverged at step %d", *r.DivergedAt)
	}
	return nil
}

// String returns the report for people to read.
func (r Report) String() string {
	switch {
	case r.DivergedAt == nil:
		return fmt.Sprintf("%d cosmoi agreed in every byte for %d steps; final hash %s", r.Cosmoi, r.Ticks, r.FinalHash)
	case r.Reproduction == "":
		return r.Problem
	default:
		return fmt.Sprintf("%s\nto reproduce it: hypersomnia determinism --replay %q %s", r.Problem, r.Reproduction, r.Flags)
	}
}

// Save writes a recording of the steps that led to a divergence, with the map
// and the tuning, and notes in the report how to replay it.
func (r *Run) Save(report *Report, path, version string) error {
	if err := userfiles.Replace(path, 0o644, func(file io.Writer) error { return r.record(file, version) }); err != nil {
		return err
	}
	report.Reproduction, report.Flags = path, fmt.Sprint("--cosmoi ", r.Cosmoi)
	if r.test.FaultAt != 0 {
		report.Flags += fmt.Sprint(" --fault desync@", r.test.FaultAt-r.test.history.start.Tick())
	}
	return nil
}

func (r *Run) record(file io.Writer, version string) error {
	out := recording.NewWriter(file, recording.Options{
		Source: recording.FromLab, Started: time.Now(), Game: version, Identity: secure.NewIdentity(), Patient: true,
	})
	m, h := *r.match, &r.test.history
	m.Physics = physics.Build()
	w := h.start.Clone()
	track := out.BeginMatch(&m, w)
	for i, frame := range h.frames {
		events := rules.Step(w, &frame)
		track.Turn(&match.Turn{Tick: w.Tick(), Frame: frame, Closes: rules.Tick(i+1)%seal.SegmentTicks == 0}, w, events)
	}
	return out.Close()
}
