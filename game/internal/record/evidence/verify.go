package evidence

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
	"hypersomnia/netproto/secure"
	"hypersomnia/physics"
)

// Verify checks every signature of a recording, and simulates it again. Open
// the file with recording.OpenChecked, so that every byte has been checked too.
// Trust, unless zero, is the server that must have signed. An error means that
// no verdict could be reached, as for a ruleset that this version doesn't know.
func Verify(ctx context.Context, file *recording.File, trust secure.Fingerprint) (*Verdict, error) {
	a := &audit{Verdict: newVerdict(), file: file, trust: trust, physics: physics.Build(), reached: map[matchKey]*recording.Segment{}}
	a.FromTick, a.ToTick = file.First, file.Last
	if file.Damage != nil {
		a.forged("%v", file.Damage)
	}
	// The receipts come first: they vouch for the terms, so what then fails to load was written so.
	err := a.checkReceipts(file)
	if err == nil {
		err = replay.Share(ctx, file, 1, func() replay.Piece {
			p := new(played)
			return replay.Piece{Visitor: p.visitor(), Collect: func() error { return a.collect(p) }}
		})
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, recording.ErrDamaged) || err != nil && a.Status == Altered:
		a.forged("%v", err)
	case err != nil:
		return nil, err
	}
	a.conclude(file)
	return a.Verdict, nil
}

// audit is a verdict in the making.
type audit struct {
	*Verdict
	file     *recording.File
	trust    secure.Fingerprint
	physics  uint32
	recorder secure.PublicKey
	firsts   []*recording.MatchTrack // the first that each server sealed
	// reached has the last sealed segment of each match, which a player who rejoins records in several parts.
	reached map[matchKey]*recording.Segment
	missed  recording.Tick // between such parts

	*played // the segment in hand

	// These are of the segment before, in the same match.
	before     *recording.Segment
	digest     seal.Digest
	closedHash uint64

	divergences        []*replay.Divergence
	ticks, sealedTicks int
	recorderPlayed     bool
}

type matchKey struct {
	id     [16]byte
	server secure.PublicKey
}

func where(s *recording.Segment) string {
	return fmt.Sprintf("ticks %d to %d", s.Match.At(s.First), s.Match.At(s.Last))
}

// checkReceipts follows the recorder's own chain through the whole file.
func (a *audit) checkReceipts(file *recording.File) error {
	var last *recording.Receipt
	for _, m := range file.Matches {
		for _, s := range m.Segments {
			r, err := s.Receipt()
			switch {
			case errors.Is(err, recording.ErrNoReceipt):
				if !file.Truncated && file.Damage == nil {
					a.forged("the recorder's receipt for %s is missing", where(s))
				}
				continue
			case err != nil:
				return err
			case !r.Holds:
				a.forged("%s are not what the recorder signed", where(s))
			case last == nil:
				a.recorder, a.Recorder = r.Recorder, r.Recorder.Fingerprint().String()
			case r.Recorder != a.recorder:
				a.forged("%s were recorded with another key than those before", where(s))
			case r.Before != last.Digest:
				a.forged("something was removed, moved or changed before %s", where(s))
			}
			a.receipted[s], a.serversWord[s], last = r.Holds, r.Holds && r.Recorder == m.Server, &r
		}
	}
	return nil
}

// collect takes the simulated segments in order.
func (a *audit) collect(p *played) error {
	if a.divergences = append(a.divergences, p.divergences...); p.of == nil {
		return nil
	}
	if p.of.Number == 0 {
		a.before = nil
	}
	a.played = p
	a.recorderPlayed = a.recorderPlayed || p.of.Match.Server == a.recorder || slices.Contains(p.keys[:], a.recorder)
	for i := range p.present {
		who := &p.present[i]
		who.signer = a.signer(who.slot, &who.profile)
		who.signer.substituted += who.substituted
	}
	if !p.whole {
		return nil
	}
	return a.close(p.of)
}

func (a *audit) signer(slot rules.PlayerID, profile *rules.Profile) *Signer {
	s := a.Player(slot, profile.Key)
	if s == nil {
		named := replay.Named(profile.Name.String(), profile.Key)
		s = &Signer{Player: slot, Name: named.Name, Fingerprint: named.Fingerprint, Key: profile.Key, Unsigned: []Span{}}
		a.Players = append(a.Players, s)
	}
	return s
}

func (a *audit) close(s *recording.Segment) error {
	seal, endorsements, err := s.Signatures()
	if err != nil {
		return err
	}
	var signed [rules.MaxPlayers]bool
	if seal != nil {
		digest := a.segment.Digest(seal.Previous)
		a.checkSeal(s, seal, digest)
		signed = a.checkEndorsements(s, endorsements, digest)
		a.digest = digest
	} else if len(endorsements) > 0 || a.serversWord[s] && s.Last > s.First && !a.mayLackSeal(s) {
		a.forged("the server's seal of %s is missing", where(s))
	}
	if s.Break && s.Number > 0 && (a.serversWord[s] || a.sealed[s] && a.follows(s) && a.openedHash != a.closedHash) {
		a.fault(Altered, "the server replaced the state at tick %d", s.Match.At(s.First))
	}
	a.tally(s, &signed)
	a.before, a.closedHash = s, a.finalHash
	return nil
}

// mayLackSeal reports whether the file can end between a server's receipt for a segment and its seal, which comes next.
func (a *audit) mayLackSeal(s *recording.Segment) bool {
	unfinished := a.file.Truncated || a.file.Damage != nil || a.file.Source == recording.FromClip
	return unfinished && s.Match.Number == len(a.file.Matches)-1 && s.Number >= len(s.Match.Segments)-2
}

// follows reports whether a segment takes up where a sealed one left off.
func (a *audit) follows(s *recording.Segment) bool {
	return a.before != nil && a.sealed[a.before] && a.before.Last == s.First
}

func (a *audit) checkSeal(s *recording.Segment, signed *seal.Seal, digest seal.Digest) {
	key := matchKey{s.Match.ID, s.Match.Server}
	switch server, earlier := s.Match.Server, a.reached[key]; {
	case digest != signed.Digest:
		a.forged("%s are not what the server sealed", where(s))
	case !signed.SignedBy(server):
		a.forged("the seal of %s is not the server's signature", where(s))
	case a.follows(s) && signed.Previous != a.digest || s.First == 0 && signed.Previous != seal.Digest{}:
		a.forged("the seal of %s doesn't follow from the one before", where(s))
	case earlier != nil && s.First < earlier.Last:
		// Every signature of a copy holds, and a lucky moment that is counted often enough looks like a cheat.
		a.forged("%s repeat play that comes earlier in the file, or are out of order", where(s))
	default:
		if earlier != nil && earlier.Match != s.Match {
			a.missed += recording.Tick(s.First - earlier.Last)
		}
		a.sealed[s], a.reached[key] = true, s
		if !slices.ContainsFunc(a.firsts, func(m *recording.MatchTrack) bool { return m.Server == server }) {
			a.firsts = append(a.firsts, s.Match)
		}
	}
}

func (a *audit) checkEndorsements(s *recording.Segment, endorsements []seal.Endorsement, digest seal.Digest) (signed [rules.MaxPlayers]bool) {
	for _, e := range endorsements {
		if signed[e.Player] {
			continue
		}
		if signed[e.Player] = e.Holds(a.keys[e.Player], digest); !signed[e.Player] {
			a.forged("%s are not what player %d signed", where(s), e.Player)
		}
	}
	return signed
}

func (a *audit) tally(s *recording.Segment, signed *[rules.MaxPlayers]bool) {
	m := s.Match
	from := s.First
	if a.before != nil {
		from = a.before.Last // a gap counts as unsealed
	}
	a.ticks += int(s.Last - from)
	unsealedTo := s.Last
	if a.sealed[s] {
		a.sealedTicks += int(s.Last - s.First)
		unsealedTo = s.First
	}
	if unsealedTo > from {
		a.Unsealed = extend(a.Unsealed, Span{m.At(from), m.At(unsealedTo)})
	}
	for _, p := range a.present {
		who := p.signer
		who.ticks += int(p.last - p.first)
		if a.sealed[s] && signed[who.Player] && a.keys[who.Player] == who.Key {
			who.signed += int(p.last - p.first)
		} else {
			who.Unsigned = extend(who.Unsigned, Span{m.At(p.first), m.At(p.last)})
		}
	}
}

func share(part, whole int) float64 {
	return math.Floor(1e4*float64(part)/float64(max(whole, 1))) / 1e4
}

func (a *audit) conclude(file *recording.File) {
	a.SealedShare = share(a.sealedTicks, a.ticks)
	for _, p := range a.Players {
		p.SignedShare, p.SubstitutedShare = share(p.signed, p.ticks), share(p.substituted, p.ticks)
	}
	if a.Recorder != "" && !a.recorderPlayed && a.Status != Altered {
		a.forged("it was signed by %s, who is neither the server nor a player", a.Recorder)
	}
	a.judgeDivergences()
	a.judgeServers(file)
	if file.Truncated {
		a.fault(Truncated, "the file is cut short after tick %d; it is authentic only as far as it is signed", file.Last)
	}
	a.caution(file)
}

func (a *audit) judgeDivergences() {
	for _, d := range a.divergences {
		switch s := d.Segment; {
		case !a.sealed[s] && !a.serversWord[s] && a.Status != Altered:
			// A player's game records its own desyncs. Nobody vouches for that part, and it is shown so.
		case s.Match.Physics != a.physics:
			a.fault(Drift, "%s; the server had another build of the physics library", d)
		default:
			a.fault(Altered, "%s, although the server had this build of the physics library", d)
		}
	}
}

func (a *audit) judgeServers(file *recording.File) {
	if len(a.firsts) > 0 {
		a.Signer = a.firsts[0].Server.Fingerprint().String()
	} else if a.Authentic = false; a.Status != Altered && (!file.Truncated || a.trust != secure.Fingerprint{}) {
		a.fault(Untrusted, "no server has signed any of it")
	}
	trusting := a.trust != secure.Fingerprint{}
	for i, m := range a.firsts {
		switch found := m.Server.Fingerprint(); {
		case trusting && found != a.trust:
			a.fault(Untrusted, "the match at tick %d is signed by server %s, not by %s", m.At(m.First), found, a.trust)
		case trusting && len(a.firsts) > 1:
			a.Cautions = append(a.Cautions, fmt.Sprintf("the trusted server did sign ticks %d to %d, which \"evidence clip\" can cut out", m.At(m.First)+1, m.At(m.Last)))
		case i > 0:
			a.Cautions = append(a.Cautions, fmt.Sprintf("the match at tick %d is signed by another server, %s", m.At(m.First), found))
		}
	}
}

// These are the shares beyond which a player's part needs a word of caution.
const (
	fewSigned       = 0.9
	manySubstituted = 0.1
)

func (a *audit) caution(file *recording.File) {
	add := func(format string, values ...any) { a.Cautions = append(a.Cautions, fmt.Sprintf(format, values...)) }
	if a.trust == (secure.Fingerprint{}) && a.Signer != "" {
		add("anybody can make a key: check that the server's and the players' fingerprints are the ones that you know")
	}
	// A clip doesn't say what it was cut from, but its key does.
	if a.Lab = file.Source == recording.FromLab || slices.ContainsFunc(file.Matches, func(m *recording.MatchTrack) bool {
		return m.Server == secure.IdentityFromSeed(seal.LabSecret(m.Seed, "server", 0)).Public()
	}); a.Lab {
		add("the lab derives its keys from its seed, so its signatures prove nothing")
	}
	const slant = "leaving play out can slant the detectors' figures"
	if a.Signer != "" && !a.MostlySealed() {
		add("the server's signature covers %s of the play, and only that is judged; %s", Percent(a.SealedShare), slant)
	}
	if a.missed > 0 {
		add("%s is missing from the middle of a match, as when a player rejoins; %s", replay.Clock(a.missed), slant)
	}
	if i := slices.IndexFunc(file.Notes, func(n recording.Note) bool {
		return (n.Kind == recording.Chat || n.Kind == recording.Report) && !a.Vouched(&n)
	}); i >= 0 {
		add("nobody has signed the chat or the report at tick %d, so anybody could have put it there", file.Notes[i].At)
	}
	for _, p := range a.Players {
		if p.SignedShare < fewSigned {
			add("player %d (%s) signed %s of their play; for the rest, their inputs are only the server's word", p.Player, p.Name, Percent(p.SignedShare))
		}
		if p.SubstitutedShare > manySubstituted {
			add("the server substituted %s of the inputs of player %d (%s)", Percent(p.SubstitutedShare), p.Player, p.Name)
		}
	}
}
