package evidence_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/recording"
	. "hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
	"hypersomnia/netproto/secure"
)

// forger is a server's owner who rewrites a recording well: the simulation,
// every hash, every checksum and all of the server's own signatures are made anew.
type forger struct {
	match    func(*match.Match)
	keyframe func(segment int, world *rules.World)
	turn     func(*match.Turn)
	// endorse may replace the players' signatures, which are otherwise copied.
	endorse func(digest seal.Digest, old []seal.Endorsement) []seal.Endorsement
	// server and recorder, if set, replace the server's key for the seals and the receipts.
	server, recorder *secure.Identity
}

func (f forger) forge(t *testing.T, data []byte) []byte {
	_, old := Match(t, data)
	match, owner := Must(old.Load()), played().Config.ServerIdentity()
	server := *cmp.Or(f.server, &owner)
	match.Server = server.Public()
	world := rules.NewWorld(match.Setup)
	Must(0, old.Segments[0].Keyframe(world, world))
	if f.match != nil {
		f.match(match)
		changed := rules.NewWorld(match.Setup)
		changed.CopyFrom(world.Cosmos)
		world = changed
	}
	var tape Tape
	w, terms := tape.Record(recording.FromServer, *cmp.Or(f.recorder, &server)), seal.TermsOf(match)
	first, _, _ := old.Segments[0].Signatures()
	previous := first.Previous
	var m *recording.MatchWriter
	for _, s := range old.Segments {
		before := world.Hash()
		if f.keyframe != nil {
			f.keyframe(s.Number, world)
		}
		if m == nil {
			m = w.BeginMatch(match, world)
		} else if world.Hash() != before {
			m.Replace(world)
		}
		segment := seal.OpenSegment(terms.Digest(), world)
		for _, turn := range Must(s.Turns(nil)) {
			if turn.Closes = turn.Tick == s.Last; f.turn != nil {
				f.turn(&turn.Turn)
			}
			m.Turn(&turn.Turn, world, rules.Step(world, &turn.Frame))
			segment.Add(&turn.Turn, uint32(world.Hash()))
		}
		if s.Last == s.First {
			continue
		}
		sealed := segment.Seal(server, previous)
		m.Seal(s.First, sealed)
		_, endorsements, _ := s.Signatures()
		if f.endorse != nil {
			endorsements = f.endorse(sealed.Digest, endorsements)
		}
		m.Endorse(s.First, endorsements)
		previous = sealed.Digest
	}
	return Must(&tape, w.Close()).Bytes()
}

func strip(seal.Digest, []seal.Endorsement) []seal.Endorsement { return nil }

func at600(change func(*match.Turn)) func(*match.Turn) {
	return func(turn *match.Turn) {
		if turn.Tick == 600 {
			change(turn)
		}
	}
}

func turnAim(player int) func(*match.Turn) {
	return at600(func(turn *match.Turn) { turn.Frame.Inputs[player].Aim ^= 512 })
}

func TestAFaithfulCopyPasses(t *testing.T) {
	if v := judge(t, forger{}.forge(t, played().Lab)); v.Status != evidence.OK || v.Players[0].SignedShare < 0.9 {
		t.Fatal(v)
	}
}

func TestForgeriesSignedWithTheServersKeyAreCaught(t *testing.T) {
	whole, part := played().Lab, clip(t, played().Lab, 550, 650)
	for name, c := range map[string]struct {
		forger
		of []byte
	}{
		"the suspect's inputs": {forger{turn: turnAim(0)}, whole},
		"a bot's inputs":       {forger{turn: turnAim(3)}, whole},
		"a clip's keyframe":    {forger{keyframe: func(_ int, w *rules.World) { w.FlipBit() }}, part},
		"the suspect's lag":    {forger{turn: at600(func(turn *match.Turn) { turn.Lag[0] += 9 })}, whole},
		"a substitution":       {forger{turn: at600(func(turn *match.Turn) { turn.Substituted[0] = !turn.Substituted[0] })}, whole},
		"a command":            {forger{turn: at600(func(turn *match.Turn) { turn.Frame.Commands = []rules.Command{{Kind: rules.Leave, Player: 3}} })}, whole},
		"the tuning": {forger{match: func(m *match.Match) {
			tuning := m.Setup.Tuning
			tuning.Guns[rules.Marksman].Damage++
			m.Setup = Must(rules.NewSetup(m.Setup.Map, m.Setup.Mode, m.Setup.Seed, tuning))
		}}, part},
		"the map": {forger{match: func(m *match.Match) {
			edited := Must(arena.Decode(m.MapFile))
			edited.Objects = append(edited.Objects, arena.NewObject(arena.Wall, edited.Size().MulDiv(1, 2)))
			m.MapFile, m.Setup = Must(arena.Encode(edited)), Must(rules.NewSetup(edited, m.Setup.Mode, m.Setup.Seed, m.Setup.Tuning))
		}}, part},
		"the physics build": {forger{match: func(m *match.Match) { m.Physics++ }}, part},
		"another match":     {forger{match: func(m *match.Match) { m.ID[0]++ }}, part},
		"whose signature is whose": {forger{endorse: func(_ seal.Digest, old []seal.Endorsement) []seal.Endorsement {
			return []seal.Endorsement{{Player: 1 - old[0].Player, Signature: old[0].Signature}}
		}}, part},
	} {
		v := judge(t, c.forge(t, c.of))
		if v.Status != evidence.Altered || v.Authentic || !strings.Contains(v.Problems[0], "not what player") {
			t.Errorf("forging %s:\n%v", name, v)
		}
	}
}

func TestStrippedSignaturesAreShown(t *testing.T) {
	// Each digest covers the one before, so all that follows a forgery must go unsigned too.
	keys := []secure.PublicKey{played().Config.ClientIdentity(0).Public(), played().Config.ClientIdentity(1).Public()}
	stale := func(digest seal.Digest, old []seal.Endorsement) []seal.Endorsement {
		return slices.DeleteFunc(old, func(e seal.Endorsement) bool { return !e.Holds(keys[e.Player], digest) })
	}
	v := judge(t, forger{turn: turnAim(0), endorse: stale}.forge(t, played().Lab))
	unsigned := v.Players[0].Unsigned[len(v.Players[0].Unsigned)-1]
	if unsigned.From >= 600 || unsigned.To != v.ToTick || !strings.Contains(v.String(), "only the server's word") {
		t.Error(v)
	}
}

func TestAKeyThatWasSwappedIsAnotherFingerprint(t *testing.T) {
	puppet, suspect := secure.NewIdentity(), played().Config.ClientIdentity(0).Public()
	v := judge(t, forger{
		turn: func(turn *match.Turn) {
			for i := range turn.Frame.Commands {
				if key := &turn.Frame.Commands[i].Profile.Key; *key == suspect {
					*key = puppet.Public()
				}
			}
		},
		endorse: strip,
	}.forge(t, played().Lab))
	if v.Player(0, suspect) != nil || v.Player(0, puppet.Public()).Fingerprint != puppet.Public().Fingerprint().String() {
		t.Error(v)
	}
}

func TestAStateThatDoesNotFollowIsCaughtWithNoPlayersSignature(t *testing.T) {
	v := judge(t, forger{endorse: strip, keyframe: func(segment int, w *rules.World) {
		if segment == 3 {
			w.FlipBit()
		}
	}}.forge(t, played().Lab))
	if v.Status != evidence.Altered || !strings.Contains(v.Problems[0], "replaced the state") {
		t.Error(v)
	}
}

func TestAnotherServersSignatureIsUntrusted(t *testing.T) {
	other := secure.NewIdentity()
	v := judge(t, forger{server: &other, endorse: strip}.forge(t, played().Lab))
	if v.Status != evidence.Untrusted || !v.Authentic || v.Signer != other.Public().Fingerprint().String() || v.Err() == nil {
		t.Error(v)
	}
	if v := judge(t, forger{recorder: &other}.forge(t, played().Lab)); v.Status != evidence.Altered || !strings.Contains(v.Problems[0], "neither the server nor a player") {
		t.Errorf("recorded again by a stranger:\n%v", v)
	}
}

func TestDriftIsToldFromAServerThatBreaksTheRules(t *testing.T) {
	for build, want := range []evidence.Status{evidence.Altered, evidence.Drift} {
		var world *rules.World
		v := judge(t, forger{
			match: func(m *match.Match) { m.Physics += uint32(build) }, endorse: strip,
			keyframe: func(_ int, w *rules.World) { world = w },
			turn:     at600(func(*match.Turn) { world.FlipBit() }),
		}.forge(t, played().Lab))
		if v.Status != want || !v.Authentic || !strings.Contains(v.Problems[0], "tick 600") {
			t.Errorf("want %s:\n%v", want, v)
		}
	}
}

// splice records some of the match's segments again in a player's session, each as a visit of its own.
func splice(t *testing.T, numbers ...int) []byte {
	_, old := Match(t, played().Lab)
	var segments []*recording.Segment
	for _, number := range numbers {
		segments = append(segments, old.Segments[number])
	}
	return visit(segments...)
}

// visit keeps every signature that the segments had.
func visit(segments ...*recording.Segment) []byte {
	var tape Tape
	w := tape.Record(recording.FromGame, played().Config.ClientIdentity(1))
	for _, s := range segments {
		match := Must(s.Match.Load())
		world := rules.NewWorld(match.Setup)
		Must(0, s.Keyframe(world, world))
		m := w.BeginMatch(match, world)
		for _, turn := range Must(s.Turns(nil)) {
			m.Turn(&turn.Turn, world, rules.Step(world, &turn.Frame))
		}
		seal, endorsements, _ := s.Signatures()
		m.Seal(s.First, *seal)
		m.Endorse(s.First, endorsements)
	}
	return Must(&tape, w.Close()).Bytes()
}

func TestASessionOnTwoServersSaysWhichPartToClip(t *testing.T) {
	other := secure.NewIdentity()
	_, elsewhere := Match(t, forger{server: &other, endorse: strip}.forge(t, played().Lab))
	_, trusted := Match(t, played().Lab)
	data := visit(elsewhere.Segments[2], trusted.Segments[3])
	m := Scan(t, data).Matches[1]
	from, to := m.At(m.First)+1, m.At(m.Last)
	if v := judge(t, data); v.Status != evidence.Untrusted || !strings.Contains(v.String(), fmt.Sprintf("did sign ticks %d to %d", from, to)) {
		t.Error(v)
	}
	if v := judge(t, clip(t, data, from, to)); v.Status != evidence.OK {
		t.Error(v)
	}
}

func TestSignedPlayCannotBeRepeatedOrQuietlyPicked(t *testing.T) {
	if v := judge(t, splice(t, 2, 3)); v.Status != evidence.OK || strings.Contains(v.String(), "missing") {
		t.Errorf("in order:\n%v", v)
	}
	for _, segments := range [][]int{{2, 2}, {3, 2}, {2, 3, 2}} {
		if v := judge(t, splice(t, segments...)); v.Status != evidence.Altered || v.Authentic || !strings.Contains(v.Problems[0], "repeat") {
			t.Errorf("segments %v:\n%v", segments, v)
		}
	}
	if v := judge(t, splice(t, 2, 4)); v.Status != evidence.OK || !strings.Contains(v.String(), "is missing from the middle") {
		t.Errorf("with a gap:\n%v", v)
	}
}

func TestChatAddedToACutFileIsNobodysWord(t *testing.T) {
	const keyframeKind, notesKind = 6, 8
	data := clip(t, played().Lab, 0, 1200)
	file, match := Match(t, data)
	said := file.Notes[slices.IndexFunc(file.Notes, func(n recording.Note) bool { return n.Kind == recording.Chat })]
	if v := Must(evidence.Verify(t.Context(), file, [16]byte{})); !v.Vouched(&said) || strings.Contains(v.String(), "nobody has signed") {
		t.Fatal(v)
	}
	last := match.Segments[len(match.Segments)-2]
	var keyframeEnds []int
	offsets := Chunks(data)
	for i, at := range offsets[:len(offsets)-1] {
		if data[at] == keyframeKind {
			keyframeEnds = append(keyframeEnds, offsets[i+1])
		}
	}
	// insult cuts the file after that segment's keyframe, and adds a line said at a segment's start.
	insult := func(when *recording.Segment) []byte {
		var tape Tape
		loaded := Must(match.Load())
		world, w := rules.NewWorld(loaded.Setup), tape.Record(recording.FromGame, secure.NewIdentity())
		Must(0, when.Keyframe(world, world))
		w.BeginMatch(loaded, world).Note(recording.Note{Kind: recording.Chat, Text: "I cheat"})
		donor := Must(&tape, w.Close()).Bytes()
		at := Chunks(donor)
		i := slices.IndexFunc(at, func(at int) bool { return donor[at] == notesKind })
		return Resum(slices.Concat(data[:keyframeEnds[last.Number]], donor[at[i]:at[i+1]]))
	}
	if v := judge(t, insult(match.Segments[2])); v.Status != evidence.Altered {
		t.Errorf("dated in a signed segment:\n%v", v)
	}
	if v := judge(t, insult(last)); v.Status != evidence.Truncated || !strings.Contains(v.String(), "nobody has signed the chat") {
		t.Errorf("dated at the cut:\n%v", v)
	}
}
