package seal

import (
	"crypto/sha256"
	"encoding/binary"
	"hash"

	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// SegmentTicks is the longest that a server lets a segment run. It closes one
// sooner when it seats a player, so that they can sign from their first turn.
const SegmentTicks = 6 * rules.Second

// The purposes keep one kind of signature from passing for another.
const (
	sealPurpose        = "hypersomnia seal 1"
	endorsementPurpose = "hypersomnia endorsement 1"
)

// Digest is a SHA-256 sum.
type Digest = [sha256.Size]byte

// Terms is all that never changes in a match, with the map by its hash.
type Terms struct {
	ID      [16]byte
	Server  secure.PublicKey
	MapName string
	MapHash Digest
	Mode    rules.Mode
	Seed    uint64
	Tuning  []byte // as rules.Tuning encodes itself, with the ruleset's number
	Physics uint32 // the server's physics.Build
}

// TermsOf describes a match. It hashes the map's file, so keep the result.
func TermsOf(m *match.Match) Terms {
	return Terms{m.ID, m.Server, m.Setup.Map.Name, sha256.Sum256(m.MapFile), m.Setup.Mode, m.Setup.Seed, m.EncodedTuning(), m.Physics}
}

// Digest names the terms. Every signature of the match covers it.
func (t *Terms) Digest() Digest {
	le := binary.LittleEndian
	data := append([]byte("hypersomnia match 1"), t.ID[:]...)
	data = append(append(append(data, t.Server[:]...), t.MapHash[:]...), byte(t.Mode))
	data = le.AppendUint32(le.AppendUint64(data, t.Seed), t.Physics)
	data = append(le.AppendUint32(data, uint32(len(t.MapName))), t.MapName...)
	return sha256.Sum256(append(data, t.Tuning...))
}

// Segment digests a run of turns with the state that they start from, in a form
// that depends on neither the network's messages nor a recording's bytes.
type Segment struct {
	First, Last rules.Tick // of the state, and of the newest turn

	ruleset rules.Ruleset
	sum     hash.Hash
	opening chan Digest // brings the state's digest; nil once that is in sum
	pending []byte      // turns that are not in sum yet
}

// OpenSegment starts from a state of the match whose terms have that digest.
func OpenSegment(terms Digest, world *rules.World) *Segment {
	s := newSegment(terms, world)
	s.opening <- digestOf(world)
	return s
}

func newSegment(terms Digest, world *rules.World) *Segment {
	s := &Segment{First: world.Tick(), Last: world.Tick(), ruleset: world.Setup.Tuning.Ruleset, sum: sha256.New(), opening: make(chan Digest, 1)}
	s.sum.Write(terms[:])
	return s
}

func digestOf(world *rules.World) Digest {
	sum := sha256.New()
	_ = world.WriteCanonical(sum) // a hash never fails
	return Digest(sum.Sum(nil))
}

// Ready reports whether Digest would return without waiting for a Digester.
func (s *Segment) Ready() bool { return s.opening == nil || len(s.opening) > 0 }

// catchUp waits for the state's digest, and brings the sum up to date.
func (s *Segment) catchUp() {
	if s.opening != nil {
		state := <-s.opening
		s.sum.Write(state[:])
		s.opening = nil
	}
	s.sum.Write(s.pending)
	s.pending = s.pending[:0]
}

// Add takes the next turn, and the low half of the hash of the state that it led to.
func (s *Segment) Add(t *match.Turn, stateHash uint32) {
	s.Last++
	if s.pending = appendTurn(s.pending, s.ruleset, t, stateHash); s.Ready() {
		s.catchUp()
	}
}

// Digest returns what is signed for the segment so far, given that of the one
// before it. A match's first segment follows zeros.
func (s *Segment) Digest(previous Digest) Digest {
	s.catchUp()
	return sha256.Sum256(s.sum.Sum(previous[:]))
}

// Seal is the server's signature of a segment.
type Seal struct {
	Previous, Digest Digest
	Signature        secure.Signature
}

// Seal signs the segment as its server.
func (s *Segment) Seal(server secure.Identity, previous Digest) Seal {
	digest := s.Digest(previous)
	return Seal{previous, digest, server.Sign(sealPurpose, digest[:])}
}

// SignedBy reports whether a server signed the seal's digest.
func (s *Seal) SignedBy(server secure.PublicKey) bool {
	return server.Verify(sealPurpose, s.Digest[:], s.Signature)
}

// Endorsement is a player's signature of a segment. It names the slot, so that
// it can't vouch for a puppet that the server has given the same key.
type Endorsement struct {
	Player    rules.PlayerID
	Signature secure.Signature
}

// Endorse signs a segment's digest as the player in a slot.
func Endorse(player secure.Identity, slot rules.PlayerID, digest Digest) Endorsement {
	return Endorsement{slot, player.Sign(endorsementPurpose, append(digest[:], byte(slot)))}
}

// Holds reports whether the endorsement is a key's signature of a digest.
func (e *Endorsement) Holds(key secure.PublicKey, digest Digest) bool {
	return key != secure.PublicKey{} && key.Verify(endorsementPurpose, append(digest[:], byte(e.Player)), e.Signature)
}

// Keys returns who holds each slot of a world. A bot's key is zero, as is an empty slot's.
func Keys(world *rules.World) (keys [rules.MaxPlayers]secure.PublicKey) {
	for id := range rules.PlayerID(len(world.Players())) {
		keys[id] = world.Profile(id).Key
	}
	return keys
}
