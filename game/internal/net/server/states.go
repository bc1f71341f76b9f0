package server

import (
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/prediction"
)

const (
	// unreliablePieces is the most pieces of a state that go unreliably.
	// Of a larger one, some piece would usually be lost.
	unreliablePieces = 4
	// repairRepeats is how many unreliable copies follow a repair, so that a loss need not wait for a retransmission.
	repairRepeats = 2
)

// stateJob is one clone of the world, to be encoded for some clients.
type stateJob struct {
	*job
	tick    rules.Tick
	orders  []stateOrder
	opening wire.Opening
}

type stateOrder struct {
	to       *session
	baseline *rules.World // nil for the initial state
	opens    bool
	periodic bool

	transfer // the result
	err      error
}

// captureState sends the states that the worker has finished, and gives it a
// clone if anybody needs another. The clone is all that a join costs the tick.
func (s *Server) captureState() {
	m := s.match
	if m.encoding != nil {
		if !s.finished(m.encoding.job) {
			return
		}
		for i := range m.encoding.orders {
			s.deliver(&m.encoding.orders[i])
		}
		m.encoding = nil
	}
	now := m.world.Tick()
	if m.captured != 0 && now < m.captured+protocol.StateTicks(m.initial) {
		return
	}
	var orders []stateOrder
	for _, c := range s.sessions {
		if order, ok := s.orderState(c); ok {
			orders = append(orders, order)
		}
	}
	if len(orders) == 0 {
		return
	}
	work := &stateJob{tick: now, orders: orders, opening: m.coder.Opening(m.turn.Closes, m.slots)}
	clone := m.clone
	if s.config.SyncState {
		clone = m.baselines.Keep(m.world)
	} else {
		clone.CopyFrom(m.world.Cosmos)
	}
	work.job = s.start(func() { work.encode(clone, m.initial) })
	m.encoding, m.captured = work, now
}

func (s *Server) orderState(c *session) (order stateOrder, ok bool) {
	m := s.match
	now := m.world.Tick()
	if c.stage == ready && c.player != rules.Nobody && m.world.Profile(c.player).Key == c.key && s.maySeal() {
		s.open(c)
		return stateOrder{to: c, opens: true}, true
	}
	wanted := c.repairs.Wanted || s.config.SyncState
	if c.stage != playing || !wanted || !c.sending.done() || !c.downstream.has(s.now, 0) {
		return order, false
	}
	order = stateOrder{to: c, periodic: !c.repairs.Wanted}
	if s.config.SyncState && c.hasBaseline && c.baseline < now && now-c.baseline <= protocol.BaselineTicks {
		order.baseline = m.baselines.Find(c.baseline)
	}
	// A state that queued behind another would be stale when it arrived.
	if order.periodic && s.host.Stats(c.peer).QueuedBytes > protocol.PieceBytes {
		return order, false
	}
	c.repairs.Take(prediction.Tick(now))
	return order, true
}

// open starts a client's snapshots from the present tick.
func (s *Server) open(c *session) {
	id := c.player
	c.stage, c.seatedAt = playing, s.match.world.Tick()
	c.feed = newFeed(c.seatedAt)
	// The segment closes, so that the client can sign all that it sees.
	s.match.turn.Closes, s.match.packed.Get(prediction.Tick(c.seatedAt)).Closes = true, true
	s.send(c, link.Bulk, &wire.Seat{Match: s.match.welcome.Match, Player: uint8(id), Tick: uint32(c.seatedAt)})
	for _, o := range s.config.Observers {
		if o.Seated != nil {
			o.Seated(id)
		}
	}
}

// encode runs on the worker. Clients with the same baseline share one encoding.
func (j *stateJob) encode(world, initial *rules.World) {
	type kind struct {
		baseline *rules.World
		opens    bool
	}
	encoded := map[kind]*stateOrder{}
	for i := range j.orders {
		order := &j.orders[i]
		if same := encoded[kind{order.baseline, order.opens}]; same != nil {
			order.transfer, order.err = same.transfer, same.err
			continue
		}
		encoded[kind{order.baseline, order.opens}] = order
		state, baseline := wire.State{Opens: order.opens, Opening: j.opening}, initial
		if order.baseline != nil {
			baseline = order.baseline
			state.HasBaseline, state.BaselineAge = true, uint32(j.tick-baseline.Tick())
		}
		state.Delta = world.AppendDelta(nil, baseline.Cosmos)
		order.tick = j.tick
		order.data, order.compressed, order.err = protocol.EncodeState(&state)
	}
}

func (s *Server) deliver(order *stateOrder) {
	c := order.to
	if c.stage != playing {
		return
	}
	if order.err != nil {
		s.log.Error("the state can't be sent", "error", order.err)
		s.hangUp(c, link.BadData)
		return
	}
	s.stats.States++
	c.sending, c.repeats = order.transfer, 0
	c.downstream.spend(s.now, order.wireBytes())
	switch {
	case order.opens || order.count() > unreliablePieces:
	case order.periodic:
		s.sendUnreliably(c)
	default:
		c.repeats = repairRepeats
	}
}

// repeatRepair sends one more copy of a repair, in a later tick than the last.
func (s *Server) repeatRepair(c *session) {
	if c.repeats > 0 && c.sending.done() {
		c.repeats, c.sending.sent = c.repeats-1, 0
		c.downstream.spend(s.now, c.sending.wireBytes())
		s.sendUnreliably(c)
	}
}

func (s *Server) sendUnreliably(c *session) {
	for !c.sending.done() {
		s.send(c, link.Unreliable, c.sending.next(s.match.welcome.Match))
	}
}
