package server

import (
	"crypto/rand"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/profile"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
	"hypersomnia/physics"
	"hypersomnia/prediction"
)

// liveMatch is all of a server's state that ends when the map changes.
type liveMatch struct {
	*match.Match
	welcome *wire.Welcome
	world   *rules.World
	atlas   *bot.Atlas

	opened rules.Tick
	turn   match.Turn // the last
	coder  protocol.Coder
	packed prediction.History[protocol.PackedTurn]
	hashes prediction.History[uint64] // of the state after each turn
	sealer sealer

	seats    [rules.MaxPlayers]seat
	slots    int             // that have ever been used
	commands []rules.Command // waiting for a turn with room
	departed map[secure.PublicKey]departure

	// These belong to the worker while encoding is set.
	initial   *rules.World
	clone     *rules.World        // made in advance, like all the clones, so that no tick allocates a world
	baselines *protocol.Baselines // the clones under SyncState
	encoding  *stateJob
	captured  rules.Tick

	spare *rules.World // for backups
}

// Prepared is a match that can begin at once. It serves for one Begin.
type Prepared struct{ match *liveMatch }

// Prepare does all the work for a match that grows with its map. Any goroutine may call it.
// If the match's ID is zero, a random one is drawn.
func (s *Server) Prepare(next *match.Match) Prepared { return s.prepare(next, nil) }

func (s *Server) prepare(described *match.Match, world *rules.World) Prepared {
	own := *described
	if own.ID == [16]byte{} {
		_, _ = rand.Read(own.ID[:]) // it never fails
	}
	own.Server, own.Physics = s.host.Identity().Public(), physics.Build()
	m := &liveMatch{
		Match: &own, welcome: protocol.Welcome(&own, 0, s.config.SyncState), world: world, atlas: bot.NewAtlas(own.Setup),
		initial: rules.NewWorld(own.Setup), departed: map[secure.PublicKey]departure{},
	}
	if world == nil {
		m.world = m.initial.Clone()
	}
	if s.config.SyncState {
		m.baselines = protocol.NewBaselines(m.initial)
	} else {
		m.clone = rules.NewWorld(own.Setup)
	}
	if s.config.Backup != nil {
		m.spare = rules.NewWorld(own.Setup)
	}
	m.opened = m.world.Tick()
	*m.hashes.Put(prediction.Tick(m.opened)) = m.world.Hash()
	terms := seal.TermsOf(&own)
	m.sealer.terms, m.sealer.digester.Follows = terms.Digest(), true
	m.openSegment()
	for _, o := range s.config.Observers {
		if o.Preparing != nil {
			o.Preparing(m.Match)
		}
	}
	return Prepared{m}
}

// ChangeMatch is Prepare and Begin, for a caller who can wait.
func (s *Server) ChangeMatch(next *match.Match) { s.Begin(s.Prepare(next)) }

// Begin ends the match and takes the clients to another.
func (s *Server) Begin(next Prepared) {
	s.end()
	last := s.match
	s.begin(next.match, last.welcome.Match+1)
	s.backupAt = min(s.backupAt, s.now+rules.Second)
	s.carrySeats(last)
	for _, c := range s.sessions {
		if c.admitted() {
			s.welcome(c)
		}
	}
}

func (s *Server) begin(m *liveMatch, number uint16) {
	s.match, m.welcome.Match = m, number
	s.meter.Watch(m.world)
	s.adoptPlayers()
	s.log.Info("match begins", "map", m.Setup.Map.Name, "mode", m.Setup.Mode, "tick", m.opened)
	for _, o := range s.config.Observers {
		if o.Began != nil {
			o.Began(m.Match, m.world)
		}
	}
}

func (s *Server) end() {
	for _, c := range s.sessions {
		s.sendSnapshot(c) // whatever its rate, so that it has the turns of the last seal
	}
	s.sealTheEnd()
	for _, o := range s.config.Observers {
		if o.Ended != nil {
			o.Ended()
		}
	}
}

func (s *Server) welcome(c *session) {
	c.stage, c.stream = loading, stream{since: s.now, inputs: newInputQueue()}
	c.inputs.active = s.match.world.Tick()
	s.send(c, link.Reliable, s.match.welcome)
}

// step makes the next turn and applies it. Nothing else changes the world.
func (s *Server) step() []rules.Event {
	m := s.match
	tick := m.world.Tick() + 1
	turn := &m.turn
	taken := min(len(m.commands), protocol.MaxCommands)
	*turn = match.Turn{Tick: tick, Frame: rules.Frame{Commands: append(turn.Frame.Commands[:0], m.commands[:taken]...)}}
	m.commands = append(m.commands[:0], m.commands[taken:]...)

	s.meter.Start(profile.Bots)
	for id := range rules.PlayerID(m.slots) {
		switch seat := &m.seats[id]; {
		case seat.client != nil:
			turn.SetControl(id, seat.client.inputs.take(tick))
		case seat.bot != nil:
			turn.Frame.Inputs[id] = match.InRange(seat.bot.Input(m.world))
		case seat.orphan:
			turn.SetControl(id, match.Control{Input: m.world.LastInput(id).Neutral(), Substituted: true})
		}
		if turn.Substituted[id] {
			s.stats.SubstitutedInputs++
		}
	}
	if s.config.Rewrite != nil {
		s.config.Rewrite(turn)
		for _, command := range turn.Frame.Commands {
			m.slots = max(m.slots, min(int(command.Player)+1, rules.MaxPlayers))
		}
	}
	events := rules.Step(m.world, &turn.Frame)
	s.meter.Start(profile.Hash)
	*m.hashes.Put(prediction.Tick(tick)) = m.world.Hash()
	s.meter.Stop()
	turn.Closes = m.sealer.closes(tick) && s.maySeal()
	m.coder.Pack(m.packed.Put(prediction.Tick(tick)), turn, m.slots)
	return events
}

// announce shows the tick's turn to the observers and the sealer. By now it is known whether it closes a segment.
func (s *Server) announce(events []rules.Event) {
	m := s.match
	turn := &m.turn
	if turn.Tick%rules.Second == 0 {
		s.reportArrivals()
	}
	for _, o := range s.config.Observers {
		if o.Applied != nil {
			o.Applied(turn, m.world, events)
		}
	}
	s.sealTurn(turn)
}

// hash returns the low half of the world's hash, as snapshots and seals carry it.
func (m *liveMatch) hash() uint32 { return uint32(*m.hashes.Get(prediction.Tick(m.world.Tick()))) }
