package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/physics"
)

// Verification is the outcome of simulating a whole recording again.
type Verification struct {
	Ticks      recording.Tick  `json:"ticks"`
	FinalHash  string          `json:"final_hash"` // of the last match's last state
	DivergedAt *recording.Tick `json:"diverged_at"`
	Truncated  bool            `json:"truncated"`
	Tracks     []Track         `json:"tracks"`
	// Repairs counts the keyframes that a player's game was given after a desync. They follow from nothing.
	Repairs  int      `json:"repairs"`
	Problems []string `json:"problems"`
}

// Track is the outcome for the match track, or for one client's.
type Track struct {
	Kind     string `json:"kind"` // "match" or "client"
	Client   *int   `json:"client,omitempty"`
	Verified bool   `json:"verified"`
	Hashes   int    `json:"hashes"` // that were compared

	divergedAt *recording.Tick
	problem    string
}

func (t *Track) diverge(at recording.Tick, problem string) {
	if t.problem == "" {
		t.divergedAt, t.problem = &at, problem
	}
}

// Verify compares every hash and keyframe of a recording with the simulation, on all cores.
// To check every byte too, open the file with recording.OpenChecked. The only error is the context's.
func Verify(ctx context.Context, file *recording.File) (*Verification, error) {
	v := &Verification{Ticks: file.Last - file.First, Truncated: file.Truncated, Tracks: []Track{}, Problems: []string{}}
	if len(file.Matches) > 0 {
		v.Tracks = append(v.Tracks, Track{Kind: "match"})
	}
	for number := range file.Clients {
		v.Tracks = append(v.Tracks, Track{Kind: "client", Client: &number})
	}
	for i := range v.Tracks {
		v.verify(ctx, file, &v.Tracks[i])
	}
	v.conclude(file)
	return v, ctx.Err()
}

func (v *Verification) verify(ctx context.Context, file *recording.File, t *Track) {
	var err error
	if t.Client == nil {
		err = v.verifyMatches(ctx, file, t)
	} else {
		err = verifyClient(ctx, file, t)
	}
	if err != nil && t.problem == "" {
		t.problem = err.Error()
	}
	t.Verified = t.problem == "" && file.Damage == nil
}

func (v *Verification) conclude(file *recording.File) {
	if file.Damage != nil {
		v.Problems = append(v.Problems, fmt.Sprintf("%v; what precedes it plays, up to tick %d", file.Damage, file.Last))
	}
	for _, t := range v.Tracks {
		if t.problem != "" && !slices.Contains(v.Problems, t.problem) {
			v.Problems = append(v.Problems, t.problem)
		}
		if t.divergedAt != nil && (v.DivergedAt == nil || *t.divergedAt < *v.DivergedAt) {
			v.DivergedAt = t.divergedAt
		}
	}
	if v.DivergedAt != nil && OtherPhysics(file) {
		v.Problems = append(v.Problems, "the server had another build of the physics library, which may explain the difference")
	}
}

// OtherPhysics reports whether any match was run by a physics library that calculates differently from this one.
func OtherPhysics(file *recording.File) bool {
	ours := physics.Build()
	return slices.ContainsFunc(file.Matches, func(m *recording.MatchTrack) bool { return m.Physics != ours })
}

func (v *Verification) verifyMatches(ctx context.Context, file *recording.File, t *Track) error {
	return Share(ctx, file, 1, func() Piece {
		var (
			diverged *Divergence
			closed   *recording.Segment
			hash     uint64
		)
		return Piece{
			Visitor: Visitor{
				Diverged: func(d *Divergence) { diverged = d },
				Closed: func(s *recording.Segment, world *rules.World) error {
					closed, hash = s, world.Hash()
					return nil
				},
			},
			Collect: func() error {
				if closed != nil {
					v.count(file, t, closed, hash)
				}
				if diverged != nil {
					t.diverge(diverged.At, diverged.String())
				}
				return nil
			},
		}
	})
}

func (v *Verification) count(file *recording.File, t *Track, s *recording.Segment, hash uint64) {
	t.Hashes += int(s.Last - s.First)
	v.FinalHash = match.HashText(hash)
	if !s.Break || s.Number == 0 {
		return
	}
	if v.Repairs++; file.Source == recording.FromServer || file.Source == recording.FromLab {
		at := s.Match.At(s.First)
		t.diverge(at, fmt.Sprintf("the server's state was replaced at tick %d", at))
	}
}

// Err returns the problems as an error, or nil.
func (v *Verification) Err() error {
	if len(v.Problems) == 0 {
		return nil
	}
	return errors.New(strings.Join(v.Problems, "; "))
}

// String returns the outcome for people to read.
func (v *Verification) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d ticks (%s)", v.Ticks, Clock(v.Ticks))
	if v.FinalHash != "" {
		fmt.Fprintf(&text, ", final hash %s", v.FinalHash)
	}
	for _, t := range v.Tracks {
		name, outcome := "match track", "verified"
		if t.Client != nil {
			name = fmt.Sprintf("client %d's track", *t.Client)
		}
		if !t.Verified {
			outcome = "NOT verified"
		}
		fmt.Fprintf(&text, "\n%s: %s, %d hashes compared", name, outcome, t.Hashes)
	}
	if v.Repairs > 0 {
		fmt.Fprintf(&text, "\nThe state was replaced %d times, to repair a desync.", v.Repairs)
	}
	if v.Truncated {
		text.WriteString("\nThe file is truncated: it was read to its last whole chunk.")
	}
	return text.String()
}

// Clock returns a length of time as minutes and seconds, with hours if need be.
func Clock(ticks recording.Tick) string {
	seconds := ticks / recording.Tick(rules.Second)
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
