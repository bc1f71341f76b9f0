package client

import (
	"slices"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

// maxPledges bounds the segments whose signatures may still be on their way.
const maxPledges = 64

// witness digests the turns as the client saw them. The client signs a segment
// only if the server's digest is its own, and its own inputs were applied truly.
type witness struct {
	terms   seal.Digest
	opener  seal.Opener
	pledges []*pledge
	open    *pledge

	applied  rules.Input // the player's, in the last turn
	consumed rules.Tick  // the newest of the player's inputs that the server has used
	settled  rules.Tick  // the last tick of the newest segment whose seal held
}

// pledge is one segment. Its seal and its endorsements may come before its turns.
type pledge struct {
	first   rules.Tick
	segment *seal.Segment
	keys    [rules.MaxPlayers]secure.PublicKey
	closed  bool
	untrue  bool // the server applied something that the player didn't send

	seal      *seal.Seal
	judged    bool
	held      bool
	unchecked []seal.Endorsement
	heardFrom [rules.MaxPlayers]bool
}

func (w *witness) pledgeAt(first rules.Tick) *pledge {
	if i := slices.IndexFunc(w.pledges, func(p *pledge) bool { return p.first == first }); i >= 0 {
		return w.pledges[i]
	}
	p := &pledge{first: first}
	w.pledges = append(w.pledges[max(len(w.pledges)-maxPledges+1, 0):], p)
	return p
}

// openAt starts a segment from the confirmed world. After a repair, that abandons the open one.
func (w *witness) openAt(confirmed *rules.World) {
	w.open = w.pledgeAt(confirmed.Tick())
	w.open.segment, w.open.keys = w.opener.Open(w.terms, confirmed), seal.Keys(confirmed)
}

func (w *witness) begin(match *match.Match, confirmed *rules.World, applied rules.Input) {
	terms := seal.TermsOf(match)
	w.terms, w.applied = terms.Digest(), applied
	w.openAt(confirmed)
}

// witnessTurn takes a turn that the observers have seen.
func (c *Client) witnessTurn(record *tickRecord) {
	w := &c.witness
	p := w.open
	if !w.isTrue(record, c.seat) && !p.untrue {
		p.untrue = true
		c.log.Warn("the server applied an input that this player didn't send, so that part of the match stays unsigned", "tick", record.turn.Tick)
	}
	p.segment.Add(&record.turn, uint32(record.hash))
	if record.turn.Closes {
		p.closed = true
		w.openAt(c.seat.sim.confirmed)
		c.judge(p)
	}
}

// isTrue reports whether the player's part of a turn is what they sent. A substitute
// may only repeat the last input, release it, or be a newer one that came late, less
// some buttons: a server can't pick an aim of its own by calling it a substitute.
func (w *witness) isTrue(record *tickRecord, s *seat) bool {
	tick, control, before := record.turn.Tick, record.turn.Control(s.me), w.applied
	w.applied = control.Input
	if !control.Substituted {
		w.consumed = tick
		return record.sentFor == tick && control == record.sent
	}
	if control.Input == before || control.Input == before.Neutral() || w.consumed == 0 && control.Input == (rules.Input{}) {
		return true
	}
	for late := max(w.consumed+1, tick-min(tick, match.History)); late < tick; late++ {
		old := s.turns.at(late)
		sent := old.sent.Input
		if sent.Buttons &= control.Input.Buttons; old.sentFor == late && sent == control.Input {
			w.consumed = late
			return true
		}
	}
	return false
}

func (c *Client) takeSeal(m *wire.Seal) {
	p := c.witness.pledgeAt(rules.Tick(m.Tick))
	if p.seal != nil {
		return
	}
	if m.Final && c.status == Playing {
		// The match's last turns came just before this, and no tick of the clock will confirm them.
		c.confirm()
		p.closed = p.segment != nil
	}
	p.seal = &seal.Seal{Previous: m.Previous, Digest: m.Digest, Signature: m.Signature}
	c.judge(p)
}

// judge compares a segment with its seal once both are there, and signs it if all is well.
func (c *Client) judge(p *pledge) {
	w := &c.witness
	if p.judged || !p.closed || p.seal == nil || c.seat == nil {
		return
	}
	p.judged = true
	forks := slices.ContainsFunc(w.pledges, func(before *pledge) bool {
		return before.held && before.segment.Last == p.first && before.seal.Digest != p.seal.Previous
	})
	if forks || p.segment.Digest(p.seal.Previous) != p.seal.Digest || !p.seal.SignedBy(c.serverKey) {
		c.log.Debug("a segment's seal doesn't match what this client saw", "tick", p.first)
		return
	}
	p.held, w.settled = true, p.segment.Last
	for _, o := range c.config.Observers {
		if o.Sealed != nil {
			o.Sealed(p.first, *p.seal)
		}
	}
	me, identity := c.seat.me, c.host.Identity()
	if !p.untrue && p.keys[me] == identity.Public() && !c.config.WontSign {
		own := seal.Endorse(identity, me, p.seal.Digest)
		c.send(link.Reliable, &wire.Endorsement{Match: c.welcome.Match, Tick: uint32(p.first), Signature: own.Signature})
		p.unchecked = append(slices.DeleteFunc(p.unchecked, func(e seal.Endorsement) bool { return e.Player == me }), own)
		p.heardFrom[me] = true
	}
	c.passOn(p)
}

func (c *Client) takeEndorsements(m *wire.Endorsements) {
	p := c.witness.pledgeAt(rules.Tick(m.Tick))
	for _, signer := range m.Signers {
		if !p.heardFrom[signer.Player] {
			p.heardFrom[signer.Player] = true
			p.unchecked = append(p.unchecked, seal.Endorsement{Player: rules.PlayerID(signer.Player), Signature: signer.Signature})
		}
	}
	if p.held {
		c.passOn(p)
	}
}

// passOn gives the observers the endorsements that hold, so that a server can't spoil a player's recording with false ones.
func (c *Client) passOn(p *pledge) {
	endorsements := p.unchecked
	p.unchecked = nil
	if !slices.ContainsFunc(c.config.Observers, func(o Observer) bool { return o.Endorsed != nil }) {
		return
	}
	endorsements = slices.DeleteFunc(endorsements, func(e seal.Endorsement) bool { return !e.Holds(p.keys[e.Player], p.seal.Digest) })
	for _, o := range c.config.Observers {
		if o.Endorsed != nil && len(endorsements) > 0 {
			o.Endorsed(p.first, endorsements)
		}
	}
}
