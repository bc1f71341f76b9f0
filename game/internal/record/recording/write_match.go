package recording

import (
	"encoding"
	"fmt"
	"slices"

	"hypersomnia/game/internal/record/recording/internal/stored"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
)

const (
	maxNotes = 256 // in a chunk
	// Keyframes come on neighbouring ticks when several players are seated, and making a large world takes many ticks.
	// So a match starts with some spare worlds, and keeps up to maxSpares.
	firstSpares, maxSpares = 2, 4
)

// MatchWriter records one match. Once the match has ended it takes only signatures.
type MatchWriter struct {
	w      *Writer
	number uint16
	terms  seal.Terms
	setup  *rules.Setup
	ended  bool

	tick     rules.Tick            // of the newest turn or keyframe
	opened   rules.Tick            // of the open segment's keyframe
	openings []rules.Tick          // of the latest segments, for which signatures may still come
	hashes   [match.History]uint32 // of the newest ticks
	names    [rules.MaxPlayers]rules.Profile

	turns   *turnBatch // nil while there is none to write
	notes   []stored.Note
	period  int // in which the older of those two was begun
	clients []*ClientWriter

	spare   chan *rules.World // worlds that the Writer's goroutine has made, or finished with
	initial *rules.World      // that goroutine's
}

// BeginMatch ends the match before, and begins one from the state of world. It keeps any
// spares, which are other worlds of the same setup, and otherwise has to make one while the caller waits.
func (w *Writer) BeginMatch(match *match.Match, world *rules.World, spares ...*rules.World) *MatchWriter {
	terms, mapFile := seal.TermsOf(match), match.MapFile
	w.mu.Lock()
	defer w.mu.Unlock()
	w.match.end()
	m := &MatchWriter{w: w, number: uint16(w.matches), terms: terms, setup: world.Setup, spare: make(chan *rules.World, maxSpares)}
	w.match = m
	for _, spare := range spares {
		m.recycle(spare)
	}
	if w.matches++; w.matches > noMatch {
		w.queue(func(s *scribe) { s.fail(fmt.Errorf("a recording holds at most %d matches", noMatch)) })
	}
	w.queue(func(s *scribe) {
		if _, held := s.maps[terms.MapHash]; !held {
			s.maps[terms.MapHash] = s.add(header{kind: mapChunk, match: noMatch}, mapFile)
		}
		s.add(header{kind: matchChunk, match: m.number}, s.encode(encodeTerms(&terms, s.maps[terms.MapHash])))
	})
	w.clock.begin(world.Tick())
	m.stretch()
	m.keyframe(world, true)
	w.queue(func(*scribe) {
		for range firstSpares {
			m.recycle(m.initial.Clone())
		}
	})
	return m
}

func (m *MatchWriter) recycle(world *rules.World) {
	select {
	case m.spare <- world:
	default:
	}
}

func encodeTerms(t *seal.Terms, mapChunk int) *stored.Terms {
	return &stored.Terms{
		MatchID: t.ID, Server: t.Server, MapName: t.MapName, MapHash: t.MapHash, Mode: byte(t.Mode),
		Seed: t.Seed, Tuning: t.Tuning, Physics: t.Physics, MapChunk: uint32(mapChunk),
	}
}

func (m *MatchWriter) header(k kind, tick rules.Tick) header {
	return header{kind: k, match: m.number, tick: uint32(tick)}
}

func (w *Writer) queueMessage(h header, message encoding.BinaryAppender) {
	w.queue(func(s *scribe) { s.add(h, s.encode(message)) })
}

func (w *Writer) queueNotes(h header, notes []stored.Note) {
	for part := range slices.Chunk(notes, maxNotes) {
		w.queueMessage(h, &stored.Notes{Notes: part})
	}
}

func (m *MatchWriter) stretch() {
	m.w.queueMessage(m.header(stretchChunk, m.w.clock.head), &stored.Stretch{At: uint32(m.w.clock.now)})
}

// reach moves the recording's clock on to one of the match's ticks.
func (m *MatchWriter) reach(tick rules.Tick) {
	if clock := &m.w.clock; tick > clock.head {
		if clock.paused() {
			m.stretch()
		}
		clock.reach(tick)
	}
}

// queueState queues a chunk that holds a world, as a delta against the match's initial state.
func (m *MatchWriter) queueState(h header, world *rules.World) {
	var clone *rules.World
	select {
	case clone = <-m.spare:
		clone.CopyFrom(world.Cosmos)
	default:
		clone = world.Clone()
	}
	m.w.queue(func(s *scribe) {
		if m.initial == nil {
			m.initial = rules.NewWorld(m.setup)
		}
		if h.kind == keyframeChunk {
			s.tally = newTally(s.receipt, &m.terms)
		}
		s.add(h, s.compress(clone.AppendDelta(nil, m.initial.Cosmos)))
		m.recycle(clone)
	})
}

// keyframe opens a segment. After a break, it says again who is playing.
func (m *MatchWriter) keyframe(world *rules.World, isBreak bool) {
	m.tick, m.opened = world.Tick(), world.Tick()
	m.openings = append(m.openings[max(len(m.openings)-signatureWindow+1, 0):], m.opened)
	h := m.header(keyframeChunk, m.tick)
	if isBreak {
		h.count = 1
		m.hashes[m.tick%match.History] = uint32(world.Hash())
		for id := range m.names {
			m.names[id] = *world.Profile(rules.PlayerID(id))
		}
		m.w.queueNotes(m.header(rosterChunk, m.tick), roster(world))
	}
	m.queueState(h, world)
}

func roster(world *rules.World) (notes []stored.Note) {
	for i, p := range world.Players() {
		if id := rules.PlayerID(i); p.Status != rules.Absent {
			profile := world.Profile(id)
			note := Note{Kind: Joined, Player: rules.Nobody, Target: id, TargetName: profile.Name.String(), TargetKey: profile.Key, Team: p.Team}
			notes = append(notes, encodeNote(&note, uint32(world.Tick())))
		}
	}
	return notes
}

func (m *MatchWriter) closeSegment() {
	m.flushTurns()
	h := m.header(receiptChunk, m.opened)
	m.w.queue(func(s *scribe) {
		digest := s.tally.digest()
		s.add(h, s.encode(&stored.Receipt{Before: s.receipt, Key: s.identity.Public(), Signature: s.identity.Sign(receiptPurpose, digest[:])}))
		s.receipt = digest
	})
}

// Turn records the turn that has just taken world to its tick, and the events
// of that step. If it closes a segment, world becomes a keyframe.
// After a gap in the ticks it records the state instead, as Replace does.
func (m *MatchWriter) Turn(turn *match.Turn, world *rules.World, events []rules.Event) {
	m.w.mu.Lock()
	defer m.w.mu.Unlock()
	if m.ended || world.Tick() != m.tick+1 {
		m.replace(world)
		return
	}
	m.tick++
	m.reach(m.tick)
	hash := uint32(world.Hash())
	m.hashes[m.tick%match.History] = hash
	if m.turns == nil {
		m.touch()
		m.turns = &turnBatch{Turns: stored.Turns{Turns: make([]stored.Turn, 0, chunkTicks)}}
	}
	m.turns.add(turn, hash)
	for i := range events {
		if events[i].Kind.NeedsConfirmation() {
			m.mark(world, &events[i])
		}
	}
	if turn.Closes || m.tick-m.opened == MaxSegmentTicks {
		m.closeSegment()
		m.keyframe(world, false)
	} else if len(m.turns.Turns.Turns) == chunkTicks {
		m.flushTurns()
	}
}

// Replace records that a client was given a state that doesn't follow from its turns.
// A state from before the newest turn is ignored.
func (m *MatchWriter) Replace(world *rules.World) {
	m.w.mu.Lock()
	defer m.w.mu.Unlock()
	m.replace(world)
}

func (m *MatchWriter) replace(world *rules.World) {
	if !m.ended && world.Tick() >= m.tick {
		m.closeSegment()
		m.reach(world.Tick())
		// A prediction that rests on the new state at the old one's tick needs a detour.
		held, same := m.hashes[m.tick%match.History], world.Tick() == m.tick
		m.keyframe(world, true)
		if same {
			m.hashes[m.tick%match.History] = held
		}
	}
}

// mark notes an event for the timeline.
func (m *MatchWriter) mark(world *rules.World, e *rules.Event) {
	note := Note{Player: rules.Nobody, Target: rules.Nobody, Team: e.Team}
	switch e.Kind {
	case rules.Kill:
		note.Kind, note.Player, note.Target, note.Amount = Kill, e.Player, e.Victim, uint32(e.Weapon)
	case rules.RoundStarted:
		note.Kind, note.Amount = RoundStarted, uint32(world.Match().Round)
	case rules.RoundEnded:
		note.Kind = RoundEnded
	case rules.Joined:
		note.Kind, note.Target = Joined, e.Player
		m.names[e.Player] = *world.Profile(e.Player)
	case rules.Left:
		note.Kind, note.Target = Left, e.Player
	default:
		return
	}
	m.note(note)
}

// Note records chat, a report or a bookmark at the newest tick. It fills in the
// names that are empty, and the target's key.
func (m *MatchWriter) Note(note Note) {
	m.w.mu.Lock()
	defer m.w.mu.Unlock()
	if !m.ended {
		m.note(note)
	}
}

func (m *MatchWriter) note(note Note) {
	if note.Player < rules.MaxPlayers && note.Name == "" {
		note.Name = m.names[note.Player].Name.String()
	}
	if note.Target < rules.MaxPlayers && note.Kind != Chat && note.Kind != Bookmark {
		note.TargetName = m.names[note.Target].Name.String()
		if note.Kind != Kill {
			note.TargetKey = m.names[note.Target].Key
		}
	}
	m.touch()
	m.notes = append(m.notes, encodeNote(&note, uint32(m.tick)))
}

// Arrivals records the server's summary of the second up to a tick. Call it just before that tick's Turn.
func (m *MatchWriter) Arrivals(tick rules.Tick, arrivals []Arrival) {
	var message stored.Arrivals
	for _, a := range arrivals {
		message.Arrivals = append(message.Arrivals, stored.Arrival{
			Player: byte(a.Player), Packets: a.Packets, LeastEarly: a.LeastEarly, MostEarly: a.MostEarly,
		})
	}
	m.w.mu.Lock()
	defer m.w.mu.Unlock()
	if !m.ended && len(arrivals) > 0 {
		m.w.queueMessage(m.header(arrivalsChunk, tick), &message)
	}
}

// signatureWindow is how many segments back a signature may belong.
const signatureWindow = 256

// Seal records the server's signature of the segment that opened at a tick.
func (m *MatchWriter) Seal(opened rules.Tick, seal seal.Seal) {
	m.signed(sealChunk, opened, &stored.Seal{Previous: seal.Previous, Digest: seal.Digest, Signature: seal.Signature})
}

// Endorse records players' signatures of the segment that opened at a tick.
func (m *MatchWriter) Endorse(opened rules.Tick, endorsements []seal.Endorsement) {
	var message stored.Endorsements
	for _, e := range endorsements {
		message.Endorsements = append(message.Endorsements, stored.Endorsement{Player: byte(e.Player), Signature: e.Signature})
	}
	m.signed(endorsementsChunk, opened, &message)
}

func (m *MatchWriter) signed(k kind, opened rules.Tick, message encoding.BinaryAppender) {
	m.w.mu.Lock()
	defer m.w.mu.Unlock()
	if opened == m.opened {
		m.flushTurns() // a signature must not reach the disk before what it signs
	}
	if slices.Contains(m.openings, opened) {
		m.w.queueMessage(m.header(k, opened), message)
	}
}

// touch is called before anything is added to the turns or the notes.
func (m *MatchWriter) touch() {
	if m.turns == nil && len(m.notes) == 0 {
		m.period = m.w.sweeps
	}
}

func (m *MatchWriter) flushTurns() {
	if m.turns != nil {
		count := len(m.turns.Turns.Turns)
		h := m.header(turnsChunk, m.tick-rules.Tick(count)+1)
		h.count = uint16(count)
		if hasExtras(m.terms.Tuning) {
			m.w.queueMessage(h, &stored.Turns2{Base: m.turns.Turns, Extras: m.turns.extras.changes})
		} else {
			m.w.queueMessage(h, &m.turns.Turns)
		}
	}
	m.w.queueNotes(m.header(notesChunk, m.tick), m.notes)
	m.turns, m.notes = nil, nil
}

func (m *MatchWriter) flushOlder(period int) {
	if m.period < period {
		m.flushTurns()
	}
	for _, c := range m.clients {
		if c.period < period {
			c.flush()
		}
	}
}

// End says that the match is over, or that the player has left it.
func (m *MatchWriter) End() {
	m.w.mu.Lock()
	defer m.w.mu.Unlock()
	m.end()
}

func (m *MatchWriter) end() {
	if m == nil || m.ended {
		return
	}
	m.closeSegment()
	for _, c := range m.clients {
		c.flush()
	}
	if m.tick == m.opened {
		// The match may go on in another file, and this empty segment's signatures belong there.
		m.openings = m.openings[:len(m.openings)-1]
	}
	m.ended = true
	w := m.w
	w.match, w.clock.running = nil, false
	if w.views.shown {
		w.clock.now++
		w.clock.moved = true
		w.queueMessage(header{kind: stretchChunk, match: noMatch}, &stored.Stretch{At: uint32(w.clock.now)})
	}
}
