package game

import (
	"context"
	"errors"
	"fmt"
	"io"

	"hypersomnia/game/internal/evidence"
	"hypersomnia/game/internal/home"
	"hypersomnia/game/internal/recording"
)

// Verdict says how far a recording can be believed. Its Err is nil if the status is "ok" or "truncated".
type Verdict = evidence.Verdict

// VerifyEvidence checks a recording's signatures and simulates it again. Trust, unless zero, is the server that must have signed.
func VerifyEvidence(ctx context.Context, r Recording, trust Fingerprint) (*Verdict, error) {
	file, err := r.open(ctx, recording.OpenChecked)
	if errors.Is(err, recording.ErrDamaged) {
		return evidence.Unreadable(err), nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return evidence.Verify(ctx, file, trust)
}

// ClipReport says what a clip holds: whole segments, so a little more than was asked for.
type ClipReport struct {
	File string `json:"file"`
	evidence.Span
}

func (r ClipReport) String() string {
	return fmt.Sprintf("wrote ticks %d to %d to %s", r.From, r.To, r.File)
}

// ClipEvidence writes part of a recording as one of its own, which still verifies.
func ClipEvidence(ctx context.Context, r Recording, from, to uint32, out string) (ClipReport, error) {
	report := ClipReport{File: out}
	file, err := r.open(ctx, recording.Open)
	if err != nil {
		return report, err
	}
	defer file.Close()
	err = home.Replace(out, 0o644, func(w io.Writer) (err error) {
		report.Span, err = evidence.Clip(w, file, recording.Tick(from), recording.Tick(to))
		return err
	})
	return report, err
}
