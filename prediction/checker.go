package prediction

import "errors"

// Checker compares a client's confirmed states with the server's, by their
// hashes. A desync lasts from the first hash that disagrees until a true state
// has been brought up to the confirmed tick. The turns never stop or skip for it.
type Checker struct {
	own                        History[uint64]
	server                     History[uint32]
	confirmed, agreed, noticed Tick
}

// Begin takes the hash of the client's first state, which is the server's own.
func (c *Checker) Begin(tick Tick, hash uint64) {
	c.confirmed, c.agreed, *c.own.Put(tick) = tick, tick, hash
}

// Expect takes the low half of the server's hash after a tick. Not every tick needs one.
func (c *Checker) Expect(tick Tick, hash uint32) {
	if tick > c.confirmed {
		*c.server.Put(tick) = hash
	}
}

// Check takes the hash of the next confirmed state, and reports whether it starts a desync.
func (c *Checker) Check(hash uint64) (desync bool) {
	c.confirmed++
	*c.own.Put(c.confirmed) = hash
	switch want := c.server.Get(c.confirmed); {
	case want == nil || c.noticed != 0:
	case *want == uint32(hash):
		c.agreed = c.confirmed
	default:
		c.noticed = c.confirmed
		return true
	}
	return false
}

// Agreed returns the last tick at which the confirmed state is known to have been right.
func (c *Checker) Agreed() Tick { return c.agreed }

// Desync returns the tick at which the present desync was noticed, or 0 if there is
// none. Send it to [Repairs.Ask] in every tick, since a retransmission would be slower.
func (c *Checker) Desync() Tick { return c.noticed }

// Repair takes the hash of the server's state at a tick that has been confirmed. If that
// shows the confirmed state to be wrong, it calls replay for each later tick, to step the
// server's state with that tick's turn and hash it, and reports true. The caller then
// makes the result its confirmed state, and calls [Predictor.Invalidate].
func (c *Checker) Repair(tick Tick, hash uint64, replay func(Tick) (hash uint64)) (bool, error) {
	then := c.own.Get(tick)
	if then == nil {
		return false, errors.New("it came too late")
	}
	if *then == hash && (c.noticed == 0 || tick < c.noticed) {
		return false, nil
	}
	for *then = hash; tick < c.confirmed; tick++ {
		*c.own.Put(tick + 1) = replay(tick + 1)
	}
	c.agreed, c.noticed = c.confirmed, 0
	return true, nil
}

// Repairs is the server's record of one client's requests for a state. However
// often a request is repeated, one state answers it.
type Repairs struct {
	// Wanted says that a state is owed, and Answered is the tick of the last one that was sent.
	Wanted   bool
	Answered Tick
}

// Ask takes a client's [Checker.Desync], and reports whether the request is new.
func (r *Repairs) Ask(noticed Tick) bool {
	fresh := !r.Wanted && noticed > r.Answered
	r.Wanted = r.Wanted || fresh
	return fresh
}

// Take reports whether a state is owed. If so, the caller sends that of tick now.
func (r *Repairs) Take(now Tick) bool {
	wanted := r.Wanted
	if wanted {
		*r = Repairs{Answered: now}
	}
	return wanted
}
