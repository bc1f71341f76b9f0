package main

import (
	"context"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

const (
	// bunch is how many ticks the server's turns come at a time. It shares no factor with the detectors' own stride.
	bunch = 5
	// deepest is the most ticks that a prediction runs. A player who is further behind has their inputs made up.
	deepest = 25
)

// quickMatch is a match with no network, at a small part of a lab's cost. Turns reach the clients
// in bunches, so clients with about the same lag have confirmed the same tick, and can share a prediction.
type quickMatch struct {
	truth       *rules.World
	predictions [deepest/bunch + 1]*rules.World // by the tick that they started from
	guessed     rules.Frame
	seats       []quickSeat
	random      fixed.Rand
}

type quickSeat struct {
	entrant
	pilot    client.Pilot
	now      link.Path
	calm     bool
	changeAt rules.Tick
}

// playQuickly plays a line-up, with the detectors looking on. They get no arrival times, so no speedhack is looked for.
func (l lineup) playQuickly(ctx context.Context, ticks rules.Tick) ([]outcome, error) {
	m, err := match.Load(l.mapName, l.mode, l.seed)
	if err != nil {
		return nil, err
	}
	q, atlas := quickMatch{truth: rules.NewWorld(m.Setup), random: fixed.Rand(^l.seed)}, bot.NewAtlas(m.Setup)
	for i := range q.predictions {
		q.predictions[i] = q.truth.Clone()
	}
	var (
		frame    rules.Frame
		score    scores
		detector = detect.New()
		tick     = detect.Tick{World: q.truth}
	)
	for i, e := range l.entrants {
		id := rules.PlayerID(i)
		q.seats = append(q.seats, quickSeat{entrant: e, pilot: e.Pilot(atlas, id, l.seed), now: e.path})
		frame.Commands = append(frame.Commands, rules.Command{Kind: rules.Join, Player: id, Team: arena.Metropolis + arena.Team(i%2)})
	}
	for ; tick.At < ticks && ctx.Err() == nil; tick.At++ {
		for i := range q.seats {
			lag, late := q.lag(&q.seats[i])
			var input rules.Input
			if input, tick.Lag[i] = q.act(rules.PlayerID(i), lag); !late {
				frame.Inputs[i] = input
			}
			tick.Substituted[i] = late
		}
		tick.Events, frame.Commands = rules.Step(q.truth, &frame), nil
		score.count(q.truth, tick.Events)
		if detector.Observe(&tick); q.truth.Tick()%bunch == 0 {
			q.prediction(q.truth.Tick()).CopyFrom(q.truth.Cosmos)
		}
	}
	return score.outcomes(detector.Report()), ctx.Err()
}

func (q *quickMatch) prediction(from rules.Tick) *rules.World {
	return q.predictions[from/bunch%rules.Tick(len(q.predictions))]
}

// lag returns the least that a seat's confirmed tick is behind now, and whether its next input comes too late.
func (q *quickMatch) lag(s *quickSeat) (lag rules.Tick, late bool) {
	if s.line == bursty && q.truth.Tick() >= s.changeAt {
		path, ticks := weather(s.path, s.calm, &q.random)
		s.now, s.changeAt, s.calm = path, q.truth.Tick()+rules.Tick(ticks), !s.calm
	}
	const whole = 1 << 20
	lag = match.Ticks(s.now.Up.Delay + s.now.Down.Delay + s.now.Up.Jitter)
	lost := float64(q.random.Between(0, whole)) < whole*s.now.Up.Loss/4 // the next packet repeats most lost inputs in time
	return min(lag, deepest-bunch), lost || s.now.Up.Outage || lag > deepest-bunch
}

// act asks a pilot for an input, and returns the lag that a client would report with it. A client's own inputs
// are in its prediction, so the pilot's true self is lent to the shared one. That is done on foot only.
func (q *quickMatch) act(id rules.PlayerID, lag rules.Tick) (rules.Input, uint8) {
	now, pilot, me := q.truth.Tick(), q.seats[id].pilot, q.truth.Player(id)
	if now < deepest+bunch || me.Status != rules.Walking {
		return pilot.Input(q.truth), 1
	}
	from := (now - lag) / bunch * bunch
	w := q.prediction(from)
	for w.Tick() < now {
		guess.Frame(&q.guessed, w, id, w.LastInput(id))
		rules.Step(w, &q.guessed)
	}
	guessed := w.Player(id)
	if guessed.Status != rules.Walking || guessed.Body != me.Body {
		return pilot.Input(q.truth), 1
	}
	defer lend(guessed, me)()
	defer lend(w.Kit(id), q.truth.Kit(id))()
	// Not the whole body, which may be a link in its own world's chain of sleepers.
	body, truth := w.Bodies.Get(me.Body), q.truth.Bodies.Get(me.Body)
	defer lend(&body.Pos, &truth.Pos)()
	defer lend(&body.Vel, &truth.Vel)()
	return pilot.Input(w), uint8(now + 1 - from)
}

// lend overwrites a value, until the function that it returns is called.
func lend[T any](to, from *T) (takeBack func()) {
	old := *to
	*to = *from
	return func() { *to = old }
}
