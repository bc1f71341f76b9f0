package game

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/record/casefile"
	"hypersomnia/game/internal/record/casefile/casepage"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/recording"
)

// VerifyEvidence checks a recording's signatures and simulates it again. Trust, unless zero, is the server that must have signed.
// The report's Err is nil if the status is "ok" or "truncated".
func VerifyEvidence(ctx context.Context, r Recording, trust Fingerprint) (*Report, error) {
	file, err := r.open(ctx, recording.OpenChecked)
	if errors.Is(err, recording.ErrDamaged) {
		return judged(evidence.Unreadable(err)), nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	verdict, err := evidence.Verify(ctx, file, trust)
	if err != nil {
		return nil, err
	}
	return judged(verdict), nil
}

// ReviewEvidence verifies a recording as VerifyEvidence does, and runs the
// detectors over what is signed. Page, unless empty, is an HTML file to write;
// if that fails, it returns both the report and an error.
func ReviewEvidence(ctx context.Context, r Recording, trust Fingerprint, page string) (*Report, error) {
	var examined *casefile.Case
	switch file, err := r.open(ctx, recording.OpenChecked); {
	case errors.Is(err, recording.ErrDamaged):
		examined = casefile.Unreadable(err)
	case err != nil:
		return nil, err
	default:
		defer file.Close()
		if examined, err = casefile.Examine(ctx, file, trust); err != nil {
			return nil, err
		}
	}
	if page == "" {
		return judged(examined.Summary()), nil
	}
	return judged(examined.Summary()), userfiles.Replace(page, 0o644, func(w io.Writer) error { return casepage.Write(w, examined, r.File) })
}

// clipped says what a clip holds: whole segments, so a little more than was asked for.
type clipped struct {
	File string `json:"file"`
	evidence.Span
}

func (r clipped) String() string {
	return fmt.Sprintf("wrote ticks %d to %d to %s", r.From, r.To, r.File)
}

// ClipEvidence writes part of a recording as one of its own, which still verifies.
func ClipEvidence(ctx context.Context, r Recording, from, to uint32, out string) (*Report, error) {
	report := clipped{File: out}
	file, err := r.open(ctx, recording.Open)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	err = userfiles.Replace(out, 0o644, func(w io.Writer) (err error) {
		report.Span, err = evidence.Clip(w, file, recording.Tick(from), recording.Tick(to))
		return cmp.Or(err, ctx.Err())
	})
	if err != nil {
		return nil, err
	}
	return &Report{body: report}, nil
}
