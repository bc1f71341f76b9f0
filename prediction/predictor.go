package prediction

// Tick counts steps. The frame of tick n takes a state from n-1 to n.
type Tick uint32

// Game is a deterministic simulation. A State is a handle, such as a pointer. A
// Frame is everything from outside that one step may know, and an Input is the
// local player's part of it.
type Game[State, Frame, Input any] interface {
	// Confirm steps the confirmed state with a frame from the server.
	Confirm(state State, frame *Frame)
	// Predict steps the predicted state with a guess.
	Predict(state State, frame *Frame)
	// Guess fills in the frame that is likeliest to follow a state. It must
	// depend on its arguments alone.
	Guess(frame *Frame, state State, own Input)
	// Same reports whether two frames have the same effect.
	Same(a, b *Frame) bool
	// Copy makes dst a clone of src.
	Copy(dst, src State)
}

// Limits bound a Predictor's work, however bad the link.
type Limits struct {
	// Depth is the furthest that the prediction runs ahead of its basis. There it waits.
	Depth int
	// Replay is how many steps each Advance earns for rollbacks. A rollback that
	// costs more than has been earned is put off, so deep ones come less often.
	Replay int
}

// Predictor keeps a predicted state ahead of a confirmed one. In each tick, call
// Confirm with whatever frames have arrived, then Reconcile, then Advance.
//
// The predicted state is always what [Predictor.Basis]'s confirmed state becomes
// when stepped with guesses, so a recording of the inputs can reproduce it.
type Predictor[State, Frame, Input any] struct {
	game                 Game[State, Frame, Input]
	limits               Limits
	confirmed, predicted State

	confirmedTick, predictedTick Tick
	basis                        Tick
	head                         Tick    // of the newest input
	inputs                       []Input // of the ticks after confirmedTick, up to head
	stale                        bool    // the server has contradicted the prediction
	credit                       int     // steps earned for rollbacks
	guess                        Frame
}

// NewPredictor starts from a confirmed state at a tick, and overwrites predicted with it.
func NewPredictor[State, Frame, Input any](game Game[State, Frame, Input], confirmed, predicted State, at Tick, limits Limits) *Predictor[State, Frame, Input] {
	game.Copy(predicted, confirmed)
	return &Predictor[State, Frame, Input]{
		game: game, limits: limits, confirmed: confirmed, predicted: predicted,
		confirmedTick: at, predictedTick: at, basis: at, head: at, credit: limits.Depth,
	}
}

// Head returns the tick of the newest input. Advance takes the input of the next.
func (p *Predictor[State, Frame, Input]) Head() Tick { return p.head }

// Basis returns the confirmed tick on which the predicted state rests. It trails
// the confirmed state only while a rollback is owed.
func (p *Predictor[State, Frame, Input]) Basis() Tick { return p.basis }

// Stale reports whether a rollback is owed.
func (p *Predictor[State, Frame, Input]) Stale() bool { return p.stale }

// Advance takes the local player's next input, and shows its effect at once
// unless the prediction has reached its greatest depth.
func (p *Predictor[State, Frame, Input]) Advance(own Input) {
	p.head++
	p.inputs = append(p.inputs, own)
	p.credit = min(p.credit+p.limits.Replay, p.limits.Depth)
	p.catchUp()
}

// Contradiction returns the guess that frame, the next to be confirmed, proves
// wrong. It returns nil if the guess was right or was never made, and while a
// rollback is already owed. The guess is valid until the next call of any method.
func (p *Predictor[State, Frame, Input]) Contradiction(frame *Frame) *Frame {
	if p.stale || p.predictedTick == p.confirmedTick {
		return nil
	}
	// Every guess so far was right, so the prediction passed through the
	// confirmed state, and the guess made there can be made again.
	p.game.Guess(&p.guess, p.confirmed, p.inputs[0])
	if p.game.Same(&p.guess, frame) {
		return nil
	}
	return &p.guess
}

// Confirm steps the confirmed state with the server's next frame.
func (p *Predictor[State, Frame, Input]) Confirm(frame *Frame) {
	p.stale = p.stale || p.predictedTick == p.confirmedTick || p.Contradiction(frame) != nil
	p.game.Confirm(p.confirmed, frame)
	p.confirmedTick++
	if len(p.inputs) > 0 {
		p.inputs = append(p.inputs[:0], p.inputs[1:]...)
	}
	p.head = max(p.head, p.confirmedTick)
	if !p.stale {
		p.basis = p.confirmedTick
	}
}

// Invalidate says that the caller has replaced the contents of the confirmed
// state, at the same tick, so the prediction must be made again.
func (p *Predictor[State, Frame, Input]) Invalidate() { p.stale = true }

// Reconcile rolls back if the prediction was contradicted and the limits allow
// it. It returns whether it did, and how many ticks it simulated again.
func (p *Predictor[State, Frame, Input]) Reconcile() (depth int, rolledBack bool) {
	depth = min(len(p.inputs), p.limits.Depth)
	overtaken := p.predictedTick <= p.confirmedTick
	if !p.stale || depth > p.credit && !overtaken {
		return 0, false
	}
	p.game.Copy(p.predicted, p.confirmed)
	p.stale, p.credit = false, p.credit-depth
	p.basis, p.predictedTick = p.confirmedTick, p.confirmedTick
	p.catchUp()
	return depth, true
}

func (p *Predictor[State, Frame, Input]) catchUp() {
	if p.predictedTick < p.confirmedTick {
		return // overtaken: those inputs are gone, and the next Reconcile starts afresh
	}
	for p.predictedTick < min(p.head, p.basis+Tick(p.limits.Depth)) {
		p.game.Guess(&p.guess, p.predicted, p.inputs[p.predictedTick-p.confirmedTick])
		p.game.Predict(p.predicted, &p.guess)
		p.predictedTick++
	}
}
