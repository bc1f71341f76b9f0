package server

import (
	"errors"
	"log/slog"
	"slices"
	"sync"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/profile"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/prediction"
)

// Server is the authority over one match at a time.
type Server struct {
	config Config
	host   protocol.Host
	sender protocol.Sender
	log    *slog.Logger

	now      rules.Tick // counts through all matches
	match    *liveMatch
	sessions []*session // in order of arrival, which keeps runs repeatable
	byPeer   map[link.Peer]*session
	working  sync.WaitGroup
	backup   *job
	backupAt rules.Tick // when the next is due

	stats Stats
	meter profile.Meter
	times profile.Times

	decoder  wire.Decoder
	snapshot wire.Snapshot
	backlog  wire.Backlog
}

// Stats counts what a server has done since it started.
type Stats struct {
	Ticks             uint64
	Joins, Refusals   uint64
	Malformed         uint64 // messages that made no sense, and were dropped
	Flooded           uint64 // messages over a rate limit, and dropped
	SubstitutedInputs uint64
	ResentTicks       uint64
	States            uint64 // sent, for joins, repairs and SyncState
	Repairs           uint64 // that clients asked for
}

// New starts a server on a host, which the caller still polls and closes.
func New(host protocol.Host, config Config) *Server {
	s := &Server{
		config: config, host: host, sender: protocol.Sender{Host: host}, log: config.Log,
		byPeer: map[link.Peer]*session{}, meter: profile.Meter{Now: config.Stopwatch}, backupAt: config.BackupTicks,
	}
	if s.log == nil {
		s.log = slog.New(slog.DiscardHandler)
	}
	s.begin(s.prepare(config.Match, config.World).match, 1)
	return s
}

// Poll handles every event that the host has ready.
func (s *Server) Poll() {
	for {
		event, ok := s.host.Poll(0)
		if !ok {
			return
		}
		s.Handle(event)
	}
}

// Handle takes one event from the host.
func (s *Server) Handle(event link.Event) {
	c := s.byPeer[event.Peer]
	switch {
	case event.Kind == link.Connected:
		s.accept(event)
	case c == nil:
	case event.Kind == link.Disconnected:
		s.forget(c, event.Reason.String())
	default:
		s.receive(c, event.Channel, event.Data)
	}
}

// Tick steps the match once, and tells the clients.
func (s *Server) Tick() {
	s.now++
	s.stats.Ticks++
	s.sessions = slices.DeleteFunc(s.sessions, func(c *session) bool { return c.stage == gone })
	s.arrangeSeats()
	events := s.step()

	s.meter.Start(profile.Clone)
	s.captureState()
	s.backUp()
	s.meter.Stop()
	s.announce(events)

	s.meter.Start(profile.Send)
	s.sendPings()
	budget := bulkPiecesATick
	for i := range s.sessions {
		// Starting further on each tick shares the budget fairly.
		c := s.sessions[(i+int(s.now))%len(s.sessions)]
		s.paceSnapshot(c)
		s.repeatRepair(c)
		budget -= s.sendBulk(c, budget)
		s.expire(c)
	}
	s.host.Flush()
	s.meter.Stop()
	s.times = s.meter.Take()
}

// Close tells the clients why they are cut off, and waits for the worker. The
// caller then closes the host.
func (s *Server) Close(text string) { s.close(wire.Refusal{Cause: wire.CauseShutdown, Text: text}) }

// CloseToRestart is Close for a server that may be back in a moment, so the clients dial again.
func (s *Server) CloseToRestart(text string) {
	s.close(wire.Refusal{Cause: wire.CauseRestart, Text: text})
}

func (s *Server) close(goodbye wire.Refusal) {
	s.end()
	for _, c := range s.sessions {
		s.refuse(c, goodbye)
	}
	s.host.Flush()
	s.working.Wait()
	if s.config.Backup != nil && s.now > 0 {
		s.writeBackup(s.match.Match, s.match.world)
	}
}

// Match returns the match that is being played.
func (s *Server) Match() *match.Match { return s.match.Match }

// MatchNumber returns the number by which messages name the match.
func (s *Server) MatchNumber() uint16 { return s.match.welcome.Match }

// World returns the true state, for reading until the next Tick.
func (s *Server) World() *rules.World { return s.match.world }

// HashAt returns the state's hash after one of the last protocol.History ticks.
func (s *Server) HashAt(tick rules.Tick) (hash uint64, ok bool) {
	if past := s.match.hashes.Get(prediction.Tick(tick)); past != nil {
		return *past, true
	}
	return 0, false
}

// Stats returns the counts so far.
func (s *Server) Stats() Stats { return s.stats }

// Times returns the profile of the last tick. It needs Config.Stopwatch.
func (s *Server) Times() profile.Times { return s.times }

// Connections counts the peers, playing or not. With none, nobody notices if Tick isn't called.
func (s *Server) Connections() int { return len(s.byPeer) }

// Send sends a message reliably to a player, if a client plays that slot.
func (s *Server) Send(to rules.PlayerID, m wire.Message) {
	if to < rules.MaxPlayers && s.match.seats[to].client != nil {
		s.send(s.match.seats[to].client, link.Reliable, m)
	}
}

// Broadcast sends a message reliably to every client that has a slot.
func (s *Server) Broadcast(m wire.Message) {
	for id := range rules.PlayerID(rules.MaxPlayers) {
		s.Send(id, m)
	}
}

// send cuts off a client whose queue is full, so that it can't hold memory.
// Any other failure means that the client has gone, and the host's next event says why.
func (s *Server) send(c *session, channel link.Channel, m wire.Message) {
	if c.stage != gone && errors.Is(s.sender.Send(c.peer, channel, m), link.ErrBacklog) && channel != link.Unreliable {
		s.hangUp(c, link.TooSlow)
	}
}
