package prediction

import (
	"encoding/binary"
	"fmt"
	"time"
)

// Client plays one seat of a Server. Its confirmed world follows the server's
// turns, and its predicted world shows the player's inputs at once. One that falls
// more than HistoryTicks behind can't catch up, and must join again.
type Client[W World[Input], Input comparable] struct {
	// Player is the client's seat, or -1 until the first world has come. Like the counts, it is for reading.
	Player             int
	Rollbacks, Repairs int

	rules                       Rules[W, Input]
	send                        func(packet []byte)
	confirmed, predicted, truth *state[W, Input]
	truthAt                     Tick // of a world from the server that awaits its turn, or 0
	timeline                    *Timeline[Input, []Input]
	predictor                   *Predictor[*state[W, Input], []Input, Input]
	checker                     Checker
	turns                       History[[]Input] // that have been confirmed
}

// NewClient returns a client that waits for its first world. Its packets may be lost, repeated or reordered.
func NewClient[W World[Input], Input comparable](rules Rules[W, Input], send func(packet []byte)) *Client[W, Input] {
	return &Client[W, Input]{Player: -1, rules: rules, send: send, confirmed: rules.newState(), predicted: rules.newState(), truth: rules.newState()}
}

// Predicted returns the world to draw.
func (c *Client[W, Input]) Predicted() W { return c.predicted.world }

// Confirmed returns the newest world that the server has decided, and its tick. Read scores from it.
func (c *Client[W, Input]) Confirmed() (W, Tick) { return c.confirmed.world, c.checker.confirmed }

// Receive takes a packet from the server.
func (c *Client[W, Input]) Receive(now time.Time, packet []byte) error {
	var h serverHeader
	n, err := binary.Decode(packet, binary.LittleEndian, &h)
	if err != nil || int(h.Player) >= c.rules.Players {
		return ErrBadPacket
	}
	if h.IsWorld {
		return c.takeWorld(now, h, packet[n:])
	}
	inputs, err := decodeInputs[Input](packet[n:], c.rules.Players)
	if err != nil || c.Player < 0 {
		return err
	}
	for tick := h.Tick; len(inputs) > 0; tick-- {
		rest := len(inputs) - c.rules.Players
		if slot := c.timeline.Turns.Put(tick); slot != nil {
			*slot = inputs[rest:]
		}
		inputs = inputs[:rest]
	}
	if h.Hash != 0 {
		c.checker.Expect(h.Tick, h.Hash)
	}
	c.timeline.Heard(h.Tick, now)
	c.timeline.Ack(h.Tick, h.Newest)
	return nil
}

func (c *Client[W, Input]) takeWorld(now time.Time, h serverHeader, saved []byte) error {
	c.truthAt = 0
	if err := c.truth.world.UnmarshalBinary(saved); err != nil {
		return fmt.Errorf("%w: the world of tick %d: %w", ErrBadPacket, h.Tick, err)
	}
	if c.Player >= 0 {
		c.truthAt = h.Tick
		return nil
	}
	c.Player = int(h.Player)
	game := seatOf[W, Input](c.Player)
	game.Copy(c.confirmed, c.truth)
	c.predictor = NewPredictor(game, c.confirmed, c.predicted, h.Tick, Limits{Depth: MaxLead, Replay: 24})
	c.timeline = NewTimeline[Input, []Input](c.rules.Rate, h.Tick, now)
	c.checker.Begin(h.Tick, c.confirmed.hash())
	return nil
}

// Update plays a tick with what the player holds, if one is due, and reports whether
// it did. Call it at least once a tick. The round trip only starts the clock and
// paces requests, so an estimate will do.
func (c *Client[W, Input]) Update(now time.Time, roundTrip time.Duration, held Input) bool {
	t := c.timeline
	if t == nil {
		return false
	}
	if t.clock == nil {
		t.Start(now, roundTrip)
	}
	if _, due := t.Take(now); !due {
		return false
	}
	if c.confirm(); !t.Steer(now, roundTrip) {
		return false
	}
	if _, rolledBack := c.predictor.Reconcile(); rolledBack {
		c.Rollbacks++
	}
	for t.Owed() > 0 {
		t.Inputs.Add(held)
		c.predictor.Advance(held)
	}
	first, count := t.Gap(roundTrip)
	c.send(appendBinary(appendBinary(nil, clientHeader{t.Inputs.Head(), first, count, c.checker.Desync()}), t.Inputs.Unacked()))
	return true
}

func (c *Client[W, Input]) confirm() {
	turns := &c.timeline.Turns
	for turn := turns.Next(); turn != nil; turn = turns.Next() {
		*c.turns.Put(turns.Confirmed()) = *turn
		c.predictor.Confirm(turn)
		c.checker.Check(c.confirmed.hash())
	}
	if c.truthAt == 0 || c.truthAt > turns.Confirmed() {
		return
	}
	// A world that came too late to use is dropped.
	repaired, _ := c.checker.Repair(c.truthAt, c.truth.hash(), func(tick Tick) uint64 {
		c.truth.step(*c.turns.Get(tick))
		return c.truth.hash()
	})
	if c.truthAt = 0; repaired {
		c.confirmed.world, c.truth.world = c.truth.world, c.confirmed.world
		c.predictor.Invalidate()
		c.Repairs++
	}
}
