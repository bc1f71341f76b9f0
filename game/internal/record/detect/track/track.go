// Package track runs the detectors over a recording. It reads the match track alone.
package track

import (
	"context"

	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/sim/rules"
)

// Review simulates a recording and returns its players, most suspect first. Their ticks are
// the recording's. With an error, they are judged on what came before it.
func Review(ctx context.Context, file *recording.File) ([]detect.Player, error) {
	return ReviewPart(ctx, file, func(*recording.Segment) (turns, arrivals bool) { return true, true })
}

// ReviewPart is Review, but it asks of each segment whether to believe its turns, and its arrivals.
func ReviewPart(ctx context.Context, file *recording.File, believe func(*recording.Segment) (turns, arrivals bool)) ([]detect.Player, error) {
	// Each piece begins with no picture of the screens, which loses a moment's evidence, so they last about a minute.
	const segments = 10
	whole := detect.New()
	err := replay.Share(ctx, file, segments, func() replay.Piece {
		part := detect.New()
		return replay.Piece{Visitor: feed(part, believe), Collect: func() error {
			whole.Add(part)
			return nil
		}}
	})
	return whole.Report(), err
}

func feed(detector *detect.Detector, believe func(*recording.Segment) (turns, arrivals bool)) replay.Visitor {
	var (
		tick     detect.Tick
		arrivals []recording.Arrival
		drifted  bool // what follows, up to the next keyframe, may not be what was played
	)
	return replay.Visitor{
		Opened: func(segment *recording.Segment, _ *rules.World) (err error) {
			turns, timed := believe(segment)
			if drifted, arrivals = !turns, nil; timed {
				arrivals, err = segment.Arrivals()
			}
			return err
		},
		Diverged: func(*replay.Divergence) { drifted = true },
		Stepped: func(segment *recording.Segment, turn *recording.Turn, world *rules.World, events []rules.Event) error {
			tick = detect.Tick{
				At: rules.Tick(segment.Match.At(turn.Tick)), World: world, Events: events,
				Substituted: turn.Substituted, Lag: turn.Lag, Arrivals: tick.Arrivals[:0],
			}
			for ; len(arrivals) > 0 && arrivals[0].Tick <= turn.Tick; arrivals = arrivals[1:] {
				a := &arrivals[0]
				tick.Arrivals = append(tick.Arrivals, detect.Arrival{Player: a.Player, Packets: int(a.Packets), LeastEarly: int(a.LeastEarly), MostEarly: int(a.MostEarly)})
			}
			if !drifted {
				detector.Observe(&tick)
			}
			return nil
		},
	}
}
