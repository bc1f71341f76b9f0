package server

import (
	"net/netip"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
	"hypersomnia/prediction"
)

// loadingTicks is how long a client may take to get ready once its download has stopped moving.
const loadingTicks = 60 * rules.Second

type stage uint8

const (
	greeting stage = iota // connected; an admin's tool stays here
	loading               // welcomed, and finding the map
	ready                 // waiting for a seat and a state
	playing               // sent snapshots
	gone
)

// session is one connection.
type session struct {
	peer    link.Peer
	addr    netip.AddrPort
	key     secure.PublicKey
	binding secure.Binding

	stage       stage
	name        string
	party       uint32
	visit       [8]byte
	renaming    *wire.Rename // asked for, and not yet done
	mayRenameAt rules.Tick   // on the server's own count
	player      rules.PlayerID
	heard       rules.Tick // likewise
	maySealAt   rules.Tick // likewise: when it may next have a segment closed
	unsigned    rules.Tick // how much of its play it has failed to sign

	messages, requests, patience, chat, admin, resends, downstream bucket

	stream
}

// stream is the part of a session that starts afresh with each match.
type stream struct {
	since    rules.Tick // on the server's own count: when it last got nearer to playing
	seatedAt rules.Tick
	inputs   inputQueue
	feed     feed

	askedForMap bool
	mapLeft     []byte

	repairs     prediction.Repairs
	repeats     int // copies of the last repair that are still to be sent
	hasBaseline bool
	baseline    rules.Tick
	sending     transfer
}

func (c *session) admitted() bool { return c.stage != greeting && c.stage != gone }

func (s *Server) accept(event link.Event) {
	remote, _ := s.host.Remote(event.Peer)
	c := &session{
		peer: event.Peer, addr: event.Addr, key: remote.Key, binding: remote.Binding, player: rules.Nobody, heard: s.now,
		messages: newBucket(MessageRate, 2*MessageRate), requests: newBucket(MessageRate, 2*MessageRate),
		patience: newBucket(MessageRate/4, 8*MessageRate),
		chat:     newBucket(1, ChatBurst), admin: newBucket(AdminRate, AdminRate),
		resends: newBucket(resendRate, resendRate), downstream: newBucket(DownstreamRate, DownstreamRate/8),
		stream: stream{since: s.now},
	}
	s.sessions, s.byPeer[c.peer] = append(s.sessions, c), c
}

func (s *Server) hello(c *session, hello *wire.Hello) {
	c.name, c.party, c.visit = sanitize.Clean(hello.Name), hello.Party, hello.Visit
	// A player may be back before their old connection has timed out: their client has dialled again, or they have started another.
	for _, old := range s.sessions {
		if old.key == c.key && old.admitted() && (old.visit == c.visit || old.stage == playing && s.now-old.heard > rules.Second) {
			s.orphan(old)
			s.refuse(old, wire.Refusal{Cause: wire.CauseReplaced, Text: "You have joined again from elsewhere."})
		}
	}
	waiting := s.match.seatWaitingFor(c.key)
	var refusal wire.Refusal
	if s.config.Admit != nil {
		refusal = s.config.Admit(Applicant{c.addr, c.key, c.binding, c.name, hello.Proof, hello.HasProof, waiting != rules.Nobody})
	}
	if refusal.Cause == wire.CauseNone && s.People() >= rules.MaxPlayers {
		refusal = wire.Refusal{Cause: wire.CauseFull, Text: "The server is full."}
	}
	if refusal.Cause != wire.CauseNone {
		s.stats.Refusals++
		s.refuse(c, refusal)
		return
	}
	if hello.Physics != s.match.Physics {
		s.log.Warn("a client has another build of the physics library, and may need repairs", "name", c.name)
	}
	if waiting != rules.Nobody {
		s.reclaim(waiting, c)
	}
	s.welcome(c)
}

// expire cuts off a connection that holds a place and does nothing with it.
func (s *Server) expire(c *session) {
	if waited := s.now - c.since; c.stage == greeting && waited > silenceTicks || c.stage == loading && waited > loadingTicks {
		s.hangUp(c, link.TimedOut)
	}
}

func (s *Server) refuse(c *session, refusal wire.Refusal) {
	refusal.Text = clip(refusal.Text, maxTextBytes)
	s.send(c, link.Reliable, &refusal)
	reason := link.Refused
	switch refusal.Cause {
	case wire.CauseShutdown:
		reason = link.Shutdown
	case wire.CauseRestart:
		reason = link.Restarting
	}
	s.host.Disconnect(c.peer, reason)
	s.forget(c, refusal.Cause.String())
}

func (s *Server) hangUp(c *session, reason link.Reason) {
	s.host.Disconnect(c.peer, reason)
	s.forget(c, reason.String())
}

// forget frees a session's seat. The next tick drops it from the list, so loops over that may call this.
func (s *Server) forget(c *session, why string) {
	if c.stage == gone {
		return
	}
	if c.player != rules.Nobody {
		s.log.Info("player leaves", "player", c.player, "name", s.match.seats[c.player].name, "why", why)
		s.vacate(c.player)
	}
	c.stage, c.player = gone, rules.Nobody
	delete(s.byPeer, c.peer)
}
