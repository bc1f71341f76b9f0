package server

import (
	"slices"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
	"hypersomnia/netproto/secure"
)

const (
	// endorseTicks is how long a client has to sign a segment. It outlasts any outage that a connection does.
	endorseTicks = 12 * rules.Second
	// relayTicks is the longest that a signature waits for others to be relayed with.
	relayTicks = rules.Second / 2
	// sealAskTicks is how often one client may have a segment closed early.
	sealAskTicks = 20 * rules.Second
	// MaxUnsignedTicks is how much play a client may leave unsigned under
	// Config.RequireSignatures. Signed play pays that back at a tenth of the rate.
	MaxUnsignedTicks = 20 * rules.Second
)

// sealer seals one match's segments, and collects the players' signatures.
type sealer struct {
	terms    seal.Digest
	previous seal.Digest
	digester seal.Digester
	open     *seal.Segment
	signers  [rules.MaxPlayers]*session // who has had every turn of the open segment
	closeNow bool
	sealed   []*sealedSegment // that can still be endorsed
}

type sealedSegment struct {
	first, last rules.Tick
	digest      seal.Digest
	awaited     [rules.MaxPlayers]*session
	unrelayed   []seal.Endorsement
	relayBy     rules.Tick
}

// CloseSegment has the next turn close its segment. Called a moment before the
// match ends, it gives the players time to sign nearly all of it.
func (s *Server) CloseSegment() { s.match.sealer.closeNow = true }

func (s *Server) askForSeal(c *session) {
	if s.now >= c.maySealAt {
		c.maySealAt = s.now + sealAskTicks
		s.CloseSegment()
	}
}

func (m *liveMatch) openSegment() {
	n := &m.sealer
	n.open, n.closeNow = n.digester.Open(n.terms, m.world), false
	for id := range n.signers {
		if n.signers[id] = m.seats[id].client; n.signers[id] != nil && n.signers[id].stage != playing {
			n.signers[id] = nil
		}
	}
}

func (n *sealer) closes(tick rules.Tick) bool {
	return n.closeNow || tick-n.open.First >= seal.SegmentTicks
}

// maySeal is false while another goroutine is still digesting the segment's opening state.
// A repeatable run waits for it instead.
func (s *Server) maySeal() bool { return s.config.WorkerTicks > 0 || s.match.sealer.open.Ready() }

// sealTurn takes a turn that the observers have seen.
func (s *Server) sealTurn(turn *match.Turn) {
	m := s.match
	n := &m.sealer
	n.open.Add(turn, m.hash())
	if turn.Closes {
		s.seal(false)
		m.openSegment()
	}
	for _, segment := range n.sealed {
		if len(segment.unrelayed) > 0 && turn.Tick >= segment.relayBy {
			s.relayEndorsements(segment)
		}
	}
	if len(n.sealed) > 0 && turn.Tick > n.sealed[0].last+endorseTicks {
		s.expireSegment(n.sealed[0])
		n.sealed = slices.Delete(n.sealed, 0, 1)
	}
}

func (s *Server) seal(final bool) {
	n := &s.match.sealer
	seal := n.open.Seal(s.host.Identity(), n.previous)
	n.previous = seal.Digest
	n.sealed = append(n.sealed, &sealedSegment{first: n.open.First, last: n.open.Last, digest: seal.Digest, awaited: n.signers})
	s.Broadcast(&wire.Seal{
		Match: s.MatchNumber(), Tick: uint32(n.open.First), Final: final,
		Previous: seal.Previous, Digest: seal.Digest, Signature: seal.Signature,
	})
	for _, o := range s.config.Observers {
		if o.Sealed != nil {
			o.Sealed(n.open.First, seal)
		}
	}
}

// sealTheEnd signs what there is of the last segment. No player can: the match is over before they hear of it.
func (s *Server) sealTheEnd() {
	n := &s.match.sealer
	for _, segment := range n.sealed {
		s.relayEndorsements(segment)
	}
	if n.open.Last > n.open.First {
		s.seal(true)
		s.match.openSegment()
	}
}

// endorse checks a client's signature. Only its first for a segment is checked, so a flood of them costs little.
func (s *Server) endorse(c *session, m *wire.Endorsement) {
	n := &s.match.sealer
	i := slices.IndexFunc(n.sealed, func(segment *sealedSegment) bool { return segment.first == rules.Tick(m.Tick) })
	if i < 0 || n.sealed[i].awaited[c.player] != c {
		return
	}
	segment := n.sealed[i]
	segment.awaited[c.player] = nil
	endorsement := seal.Endorsement{Player: c.player, Signature: secure.Signature(m.Signature)}
	if !endorsement.Holds(c.key, segment.digest) {
		s.stats.Malformed++
		s.chargeUnsigned(c, segment)
		return
	}
	c.unsigned -= min(c.unsigned, (segment.last-segment.first)/10)
	if len(segment.unrelayed) == 0 {
		segment.relayBy = s.match.world.Tick() + relayTicks
	}
	segment.unrelayed = append(segment.unrelayed, endorsement)
	if segment.awaited == [rules.MaxPlayers]*session{} {
		s.relayEndorsements(segment)
	}
}

func (s *Server) relayEndorsements(segment *sealedSegment) {
	if len(segment.unrelayed) == 0 {
		return
	}
	message := wire.Endorsements{Match: s.MatchNumber(), Tick: uint32(segment.first)}
	for _, e := range segment.unrelayed {
		message.Signers = append(message.Signers, wire.Signer{Player: uint8(e.Player), Signature: e.Signature})
	}
	s.Broadcast(&message)
	for _, o := range s.config.Observers {
		if o.Endorsed != nil {
			o.Endorsed(segment.first, segment.unrelayed)
		}
	}
	segment.unrelayed = nil
}

func (s *Server) expireSegment(segment *sealedSegment) {
	s.relayEndorsements(segment)
	for _, c := range segment.awaited {
		if c != nil && c.stage == playing {
			s.chargeUnsigned(c, segment)
		}
	}
}

func (s *Server) chargeUnsigned(c *session, segment *sealedSegment) {
	if c.unsigned += segment.last - segment.first; s.config.RequireSignatures && c.unsigned > MaxUnsignedTicks {
		s.refuse(c, wire.Refusal{Cause: wire.CauseKicked, Text: "This server needs players to sign its recording, and your game did not."})
	}
}
