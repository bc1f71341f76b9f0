package client

import (
	"errors"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/profile"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/prediction"
)

const (
	// MaxDepth is the furthest that a client predicts, in ticks. There the world waits for the server.
	MaxDepth = 128
	// ReplayTicks is the most ticks that rollbacks simulate again, on average, for each tick played.
	ReplayTicks = 24
)

// worlds are a seat's two worlds. The confirmed one is stepped only with the server's
// turns, and the predicted one is always an earlier confirmed one, stepped with guesses.
// Each frame calls confirmNext for the turns that have come, then reconcile, then advance.
type worlds struct {
	*shared
	seat                          *seat
	confirmed, predicted, scratch *rules.World
	predictor                     *prediction.Predictor[*rules.World, rules.Frame, rules.Input]
	turns                         prediction.History[match.Turn] // that have been confirmed
	coder                         protocol.Coder

	events     eventFeed
	lastEvents []rules.Event // of the last confirmed step
	inquiry    guess.Inquiry
	correction Correction // being put together
	prediction Prediction // the last that the observers were shown
}

// newWorlds starts from a seat's first state.
func newWorlds(s *seat, states *stateReceiver, first *arrivedState) (*worlds, error) {
	if first.tick != s.confirmedTick() {
		return nil, errors.New("it does not belong to the seat")
	}
	w := &worlds{shared: s.shared, seat: s, events: newEventFeed(s.me, &s.tally.Hits), inquiry: guess.Inquiry{Me: s.me}}
	w.confirmed, w.predicted, w.scratch = states.initial.Clone(), states.initial.Clone(), states.initial.Clone()
	if err := states.decode(w.scratch, first); err != nil {
		return nil, err
	}
	tick := s.Turns.Confirmed()
	w.confirmed.CopyFrom(w.scratch.Cosmos)
	w.predictor = prediction.NewPredictor(w, w.confirmed, w.predicted, tick, prediction.Limits{Depth: MaxDepth, Replay: ReplayTicks})
	w.meter.Watch(w.confirmed)
	w.meter.Watch(w.predicted)
	w.coder.Open(w.turns.Put(tick), first.tick, &first.Opening)
	w.tally.ConfirmedTick, w.tally.confirmedHash, w.tally.Unrepaired = first.tick, w.confirmed.Hash(), false
	s.checker.Begin(tick, w.tally.confirmedHash)
	return w, nil
}

// confirmNext steps the confirmed world with the next turn and returns that, or nil if it hasn't come.
func (w *worlds) confirmNext() *match.Turn {
	s := w.seat
	run := s.Turns.Next()
	if run == nil {
		return nil
	}
	tick := s.Turns.Confirmed()
	turn, sent := w.turns.Put(tick), s.Inputs.Sent(tick)
	w.coder.Unpack(turn, rules.Tick(tick), run, s.me, sent)
	if sent != nil && tick >= s.First() && turn.Substituted[s.me] {
		w.tally.LateInputs++
		w.view.Figures.LateInputs++
	}
	wrong := w.predictor.Contradiction(&turn.Frame)
	w.noteTurn(turn, sent, wrong)
	w.predictor.Confirm(&turn.Frame)
	if wrong != nil && w.config.Explain {
		describe(&w.correction, w.scratch, w.confirmed)
	}
	if alter := w.config.Hooks.Alter; alter != nil && alter(w.confirmed) {
		w.predictor.Invalidate()
	}
	w.checkHash()
	for _, o := range w.config.Observers {
		if o.Applied != nil {
			o.Applied(turn, w.confirmed, w.lastEvents)
		}
	}
	return turn
}

// reconcile rolls the prediction back if it must, and says why.
func (w *worlds) reconcile() {
	w.inquiry.Confirmed(w.confirmed.Tick(), rules.Tick(w.seat.Inputs.Head()))
	w.inquiry.Look(w.predicted)
	depth, rolledBack := w.predictor.Reconcile()
	if !rolledBack {
		return
	}
	tell(w.shared, w.confirmed, func(o *Observer) func(*rules.World) { return o.Rebased })
	// If no tick was wrong, the confirmed world merely overtook the predicted one.
	if w.inquiry.Conclude(&w.correction, w.predicted, depth); w.correction.First != 0 {
		w.view.Figures.RollbackTicks, w.view.Figures.CorrectionSize = depth, w.correction.Size
		w.view.Figures.OwnCorrection = w.correction.Own.Size
		w.tally.addCorrection(&w.correction)
		tell(w.shared, &w.correction, func(o *Observer) func(*Correction) { return o.Corrected })
	}
	w.correction = Correction{}
}

// advance makes the inputs that are owed, and predicts their effect.
func (w *worlds) advance() {
	for s := w.seat; s.Owed() > 0; {
		s.act(w.predicted, w.predictor.Basis())
		w.predictor.Advance(s.held.Input)
		w.prediction = Prediction{
			Me: s.me, Tick: rules.Tick(s.Inputs.Head()), Input: s.held.Input, World: w.predicted, Confirmed: w.confirmed,
			Basis: rules.Tick(w.predictor.Basis()), Stale: w.predictor.Stale(),
		}
		for _, o := range w.config.Observers {
			if o.Sent != nil {
				o.Sent(w.prediction.Tick, s.held)
			}
			if o.Predicted != nil {
				o.Predicted(&w.prediction)
			}
		}
	}
}

// The rest is the game as the predictor sees it: a prediction.Game.

func (w *worlds) Guess(frame *rules.Frame, world *rules.World, own rules.Input) {
	guess.Frame(frame, world, w.seat.me, own)
}

func (w *worlds) Same(a, b *rules.Frame) bool {
	return a.Inputs == b.Inputs && len(a.Commands)+len(b.Commands) == 0
}

func (w *worlds) Confirm(world *rules.World, frame *rules.Frame) {
	w.lastEvents = rules.Step(world, frame)
	w.events.confirm(w.lastEvents)
}

func (w *worlds) Predict(world *rules.World, frame *rules.Frame) {
	w.events.predict(rules.Step(world, frame))
}

func (w *worlds) Copy(dst, src *rules.World) {
	w.meter.Start(profile.Clone)
	dst.Rollback(src.Cosmos)
	w.meter.Stop()
}
