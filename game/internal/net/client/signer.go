package client

import (
	"slices"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
	"hypersomnia/prediction"
)

// maxSegments bounds the segments whose signatures may still be on their way.
const maxSegments = 64

// signer digests the turns as the client saw them. The client signs a segment
// only if the server's digest is its own, and its own inputs were applied as it sent them.
type signer struct {
	*shared
	seat *seat // nil unless playing

	terms    seal.Digest
	digester seal.Digester
	segments []*trackedSegment
	open     *trackedSegment

	applied  rules.Input // the player's, in the last turn
	consumed rules.Tick  // the newest of the player's inputs that the server has used
	settled  rules.Tick  // the last tick of the newest segment with a valid seal
}

// trackedSegment is what the client knows of one segment. Its seal and its endorsements may come before its turns.
type trackedSegment struct {
	first   rules.Tick
	segment *seal.Segment
	keys    [rules.MaxPlayers]secure.PublicKey
	closed  bool
	forged  bool // the server applied something that the player didn't send

	seal      *seal.Seal
	verified  bool
	valid     bool // the seal is of the turns that this client saw
	unchecked []seal.Endorsement
	heardFrom [rules.MaxPlayers]bool
}

func (s *signer) segmentAt(first rules.Tick) *trackedSegment {
	if i := slices.IndexFunc(s.segments, func(p *trackedSegment) bool { return p.first == first }); i >= 0 {
		return s.segments[i]
	}
	p := &trackedSegment{first: first}
	s.segments = append(s.segments[max(len(s.segments)-maxSegments+1, 0):], p)
	return p
}

// openAt starts a segment from the confirmed world. After a repair, that abandons the open one.
func (s *signer) openAt(confirmed *rules.World) {
	s.open = s.segmentAt(confirmed.Tick())
	s.open.segment, s.open.keys = s.digester.Open(s.terms, confirmed), seal.Keys(confirmed)
}

func (s *signer) begin(seat *seat, m *match.Match, confirmed *rules.World, turn *match.Turn) {
	terms := seal.TermsOf(m)
	s.seat, s.terms, s.applied = seat, terms.Digest(), turn.Frame.Inputs[seat.me]
	s.openAt(confirmed)
}

// add takes a turn that the observers have seen, with the world that it led to.
func (s *signer) add(turn *match.Turn, confirmed *rules.World, hash uint32) {
	p := s.open
	if !s.asSent(turn) && !p.forged {
		p.forged = true
		s.log.Warn("the server applied an input that this player didn't send, so that part of the match stays unsigned", "tick", turn.Tick)
	}
	p.segment.Add(turn, hash)
	if turn.Closes {
		p.closed = true
		s.openAt(confirmed)
		s.verify(p)
	}
}

// asSent reports whether the player's part of a turn is what they sent. A substitute may
// be the last input again, that input released, or a late input with fewer buttons.
// Anything else would let a server choose a player's aim and call it a substitute.
func (s *signer) asSent(turn *match.Turn) bool {
	tick, control, before := turn.Tick, turn.Control(s.seat.me), s.applied
	s.applied = control.Input
	if !control.Substituted {
		s.consumed = tick
		sent := s.seat.Inputs.Sent(prediction.Tick(tick))
		return sent != nil && control == *sent
	}
	if control.Input == before || control.Input == before.Neutral() || s.consumed == 0 && control.Input == (rules.Input{}) {
		return true
	}
	for late := max(s.consumed+1, tick-min(tick, prediction.HistoryTicks)); late < tick; late++ {
		old := s.seat.Inputs.Sent(prediction.Tick(late))
		if old == nil {
			continue
		}
		sent := old.Input
		if sent.Buttons &= control.Input.Buttons; sent == control.Input {
			s.consumed = late
			return true
		}
	}
	return false
}

// takeSeal takes the server's signature of a segment. The match's last segment ends without a closing turn.
func (s *signer) takeSeal(m *wire.Seal, last bool) {
	p := s.segmentAt(rules.Tick(m.Tick))
	if p.seal != nil {
		return
	}
	if last {
		p.closed = p.segment != nil
	}
	p.seal = &seal.Seal{Previous: m.Previous, Digest: m.Digest, Signature: m.Signature}
	s.verify(p)
}

// verify compares a segment with its seal once both are there, and signs it if all is well.
func (s *signer) verify(p *trackedSegment) {
	if p.verified || !p.closed || p.seal == nil || s.seat == nil {
		return
	}
	p.verified = true
	forks := slices.ContainsFunc(s.segments, func(before *trackedSegment) bool {
		return before.valid && before.segment.Last == p.first && before.seal.Digest != p.seal.Previous
	})
	if forks || p.segment.Digest(p.seal.Previous) != p.seal.Digest || !p.seal.SignedBy(s.serverKey) {
		s.log.Debug("a segment's seal doesn't match what this client saw", "tick", p.first)
		return
	}
	p.valid, s.settled = true, p.segment.Last
	for _, o := range s.config.Observers {
		if o.Sealed != nil {
			o.Sealed(p.first, *p.seal)
		}
	}
	me, identity := s.seat.me, s.host.Identity()
	if !p.forged && p.keys[me] == identity.Public() {
		own := seal.Endorse(identity, me, p.seal.Digest)
		s.send(link.Reliable, &wire.Endorsement{Match: s.welcome.Match, Tick: uint32(p.first), Signature: own.Signature})
		p.unchecked = append(slices.DeleteFunc(p.unchecked, func(e seal.Endorsement) bool { return e.Player == me }), own)
		p.heardFrom[me] = true
	}
	s.announce(p)
}

func (s *signer) takeEndorsements(m *wire.Endorsements) {
	p := s.segmentAt(rules.Tick(m.Tick))
	for _, signer := range m.Signers {
		if !p.heardFrom[signer.Player] {
			p.heardFrom[signer.Player] = true
			p.unchecked = append(p.unchecked, seal.Endorsement{Player: rules.PlayerID(signer.Player), Signature: signer.Signature})
		}
	}
	if p.valid {
		s.announce(p)
	}
}

// announce gives the observers the endorsements that are valid, so that a server can't spoil a player's recording with false ones.
func (s *signer) announce(p *trackedSegment) {
	endorsements := p.unchecked
	p.unchecked = nil
	if !slices.ContainsFunc(s.config.Observers, func(o Observer) bool { return o.Endorsed != nil }) {
		return
	}
	endorsements = slices.DeleteFunc(endorsements, func(e seal.Endorsement) bool { return !e.Holds(p.keys[e.Player], p.seal.Digest) })
	for _, o := range s.config.Observers {
		if o.Endorsed != nil && len(endorsements) > 0 {
			o.Endorsed(p.first, endorsements)
		}
	}
}
