package replay

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"hypersomnia/game/internal/base/progress"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/rules"
)

// maxCorrections bounds a list.
const maxCorrections = 100_000

// Corrections lists what clients saw jump, in order of time.
type Corrections struct {
	Least       float64      `json:"min_m"`
	Corrections []Correction `json:"corrections"`
	More        bool         `json:"more"` // there are more than are listed
}

// Correction is one rollback. Compare takes its Tick.
type Correction struct {
	Client       int            `json:"client"`
	Tick         recording.Tick `json:"tick"`
	Cause        string         `json:"cause"`
	Moved        string         `json:"moved"`
	Metres       float64        `json:"metres"`
	OwnMetres    float64        `json:"own_m"`
	RemoteMetres float64        `json:"remote_m"`
	SilenceTicks rules.Tick     `json:"silence_ticks"`
	LateInputs   int            `json:"late_inputs"`
	Depth        int            `json:"rollback_ticks"`

	line string
}

// ListCorrections finds the corrections of at least some metres, and every repair of a desync. A negative client is all of them.
func ListCorrections(ctx context.Context, file *recording.File, client int, least float64) (*Corrections, error) {
	if client >= file.Clients || file.Clients == 0 {
		return nil, fmt.Errorf("there is no client %d: the recording has %d client tracks, counted from 0", max(client, 0), file.Clients)
	}
	list := &Corrections{Least: least, Corrections: []Correction{}}
	for _, m := range file.Matches {
		track, err := loadTrack(m)
		if err != nil {
			return nil, err
		}
		for number := range file.Clients {
			if client >= 0 && number != client {
				continue
			}
			f := finder{list: list, screen: newScreen(track, number)}
			for _, first := range m.StepRuns(number) {
				progress.Report(ctx, "simulating", int64(m.At(first)-file.First), int64(file.Last-file.First))
				if err := cmp.Or(ctx.Err(), f.follow(first)); err != nil {
					return nil, err
				}
			}
		}
	}
	slices.SortStableFunc(list.Corrections, func(a, b Correction) int { return cmp.Compare(a.Tick, b.Tick) })
	return list, nil
}

// finder puts one client's steps to the inquiry that the client itself held.
type finder struct {
	list    *Corrections
	screen  *screen
	inquiry guess.Inquiry
	last    recording.Step
}

func (f *finder) follow(first rules.Tick) error {
	steps, err := f.screen.track.Steps(f.screen.number, first)
	for i := 0; i < len(steps) && err == nil && steps[i].Confirmed <= f.screen.track.Last; i++ {
		step := &steps[i]
		// A lab's track goes on when its client takes a new seat, which is no correction.
		if f.last.Tick != 0 && step.Player == f.last.Player && (step.Correction > 0 || step.Tick == f.last.Tick+1) {
			err = f.examine(step)
		} else {
			f.inquiry = guess.Inquiry{Me: step.Player}
		}
		f.last = *step
	}
	return err
}

func (f *finder) examine(step *recording.Step) error {
	for tick := max(f.last.Confirmed, f.screen.track.First) + 1; tick <= step.Confirmed; tick++ {
		track := f.screen.track
		segment := track.segmentOf(tick)
		if tick <= segment.First { // the client had a gap
			continue
		}
		turn, err := track.turn(segment, tick)
		if err != nil {
			return err
		}
		if turn != nil {
			sent, err := f.screen.input(tick)
			if err != nil { // the clock skipped that tick
				sent = turn.Frame.Inputs[step.Player]
			}
			f.inquiry.Turn(&turn.Frame, sent)
		}
	}
	f.inquiry.Confirmed(step.Confirmed, f.last.Tick)
	repaired := f.last.Astray && !step.Astray
	if !step.RolledBack {
		return nil
	}
	// A step holds the size to the centimetre, so only the large ones are simulated.
	if size := step.Correction.Float(); !repaired && (size == 0 || size < f.list.Least-0.01) {
		f.inquiry.Dismiss()
		return nil
	}
	return f.measure(step, repaired)
}

// measure does the rollback again, up to the tick that the client's own reached.
func (f *finder) measure(step *recording.Step, repaired bool) error {
	s := f.screen
	before, err := s.seek(f.last.Tick)
	if before == nil {
		return err
	}
	f.inquiry.Look(before.World)
	again := *step
	again.Predicted, s.valid = min(step.Predicted, step.Tick-1), false
	if _, err := s.basis.seek(step.Basis, nil); err != nil {
		return err
	}
	if err := cmp.Or(s.rollBack(step), s.predict(&again)); err != nil {
		return err
	}
	var c guess.Correction
	if repaired {
		c.Cause = guess.Desync
	}
	f.inquiry.Conclude(&c, s.shown.World, int(again.Predicted-min(step.Basis, again.Predicted)))
	metres := func(j guess.Jump) float64 { return math.Round(100*j.Size.Float()) / 100 }
	if !repaired && metres(c.Jump) < f.list.Least {
		return nil
	}
	if f.list.More = len(f.list.Corrections) == maxCorrections; !f.list.More {
		c.Tick = rules.Tick(s.track.At(c.Tick))
		f.list.Corrections = append(f.list.Corrections, Correction{
			s.number, recording.Tick(c.Tick), c.Cause.String(), c.Moved.String(), metres(c.Jump), metres(c.Own), metres(c.Remote), c.Silence, c.Late, c.Depth, c.String(),
		})
	}
	return nil
}

// String returns a line for each.
func (c *Corrections) String() string {
	var text strings.Builder
	for _, fix := range c.Corrections {
		fmt.Fprintf(&text, "client %d, %s\n", fix.Client, fix.line)
	}
	if c.More {
		text.WriteString("Only the first ")
	}
	fmt.Fprintf(&text, "Corrections of %v m or more: %d.", c.Least, len(c.Corrections))
	return text.String()
}
