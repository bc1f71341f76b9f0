package evidence

import (
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
	"hypersomnia/netproto/secure"
)

// played is what simulating one segment shows, without regard to the others.
type played struct {
	of                    *recording.Segment
	segment               *seal.Segment
	keys                  [rules.MaxPlayers]secure.PublicKey // at the keyframe
	present               []presence
	holders               [rules.MaxPlayers]int // indexes present, plus one
	openedHash, finalHash uint64
	whole                 bool // every turn could be read
	divergences           []*replay.Divergence
}

// presence is a run of turns in one segment in which one person held a slot.
type presence struct {
	slot        rules.PlayerID
	profile     rules.Profile
	first, last rules.Tick // the state before the first of them, and the last
	substituted int
	signer      *Signer // set by the audit
}

func (p *played) visitor() replay.Visitor {
	return replay.Visitor{
		Opened: func(s *recording.Segment, world *rules.World) error {
			p.of, p.segment, p.keys, p.openedHash = s, seal.OpenSegment(s.Match.Digest(), world), seal.Keys(world), world.Hash()
			return nil
		},
		Stepped: p.step,
		Closed: func(_ *recording.Segment, world *rules.World) error {
			p.whole, p.finalHash = true, world.Hash()
			return nil
		},
		Diverged: func(d *replay.Divergence) { p.divergences = append(p.divergences, d) },
	}
}

func (p *played) step(s *recording.Segment, turn *recording.Turn, world *rules.World, _ []rules.Event) error {
	p.segment.Add(&turn.Turn, turn.Hash)
	for id := range rules.PlayerID(len(world.Players())) {
		profile := world.Profile(id)
		if profile.Bot() {
			p.holders[id] = 0
			continue
		}
		// A player can't have sent an input for the turn in which they join, nor sign it.
		if p.holders[id] == 0 && p.keys[id] != profile.Key && turn.Substituted[id] && turn.Tick == s.Last {
			continue
		}
		if held := p.holders[id]; held == 0 || p.present[held-1].profile.Key != profile.Key {
			p.present = append(p.present, presence{slot: id, profile: *profile, first: turn.Tick - 1})
			p.holders[id] = len(p.present)
		}
		who := &p.present[p.holders[id]-1]
		if who.last = turn.Tick; turn.Substituted[id] {
			who.substituted++
		}
	}
	return nil
}
