package evidence

import (
	"context"
	"errors"

	"hypersomnia/game/internal/detect"
	"hypersomnia/game/internal/recording"
	"hypersomnia/game/internal/replay"
	"hypersomnia/game/internal/rules"
)

// Detect runs the detectors over a recording's match track. Given its verdict,
// they see only what the server sealed, and only arrivals that it signed itself;
// with a nil verdict they see everything. They stop at a damaged chunk.
func Detect(ctx context.Context, file *recording.File, verdict *Verdict) ([]detect.Player, error) {
	detector := detect.New()
	var arrivals []recording.Arrival
	var tick detect.Tick
	err := replay.Walk(ctx, file, replay.Visitor{
		Opened: func(s *recording.Segment, _ *rules.World) (err error) {
			if arrivals = nil; verdict == nil || verdict.serversWord[s] {
				arrivals, err = s.Arrivals()
			}
			return err
		},
		Stepped: func(s *recording.Segment, turn *recording.Turn, world *rules.World, events []rules.Event) error {
			if verdict != nil && !verdict.Sealed(s) {
				return nil
			}
			tick = detect.Tick{At: rules.Tick(s.Match.At(turn.Tick)), World: world, Events: events, Substituted: turn.Substituted, Lag: turn.Lag}
			for ; len(arrivals) > 0 && arrivals[0].Tick <= turn.Tick; arrivals = arrivals[1:] {
				a := &arrivals[0]
				tick.Arrivals = append(tick.Arrivals, detect.Arrival{Player: a.Player, Packets: int(a.Packets), LeastEarly: int(a.LeastEarly), MostEarly: int(a.MostEarly)})
			}
			detector.Observe(&tick)
			return nil
		},
	})
	if err != nil && !errors.Is(err, recording.ErrDamaged) {
		return nil, err
	}
	return detector.Report(), nil
}
