package recording

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"hypersomnia/game/internal/record/recording/internal/stored"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
)

var errOutOfPlace = errors.New("it is out of place")

// add fits the next chunk into the file's structure. It reads the payload only of a summarised kind.
func (f *File) add(c *chunk, payload []byte) error {
	switch {
	case len(f.chunks) == maxChunks || c.tick > maxTick || int(c.count) > chunkTicks || c.track >= MaxClients:
		return errors.New("it is beyond the format's limits")
	case (c.kind == headingChunk) != (c.number == 0):
		return errOutOfPlace
	}
	var err error
	switch {
	case c.match == noMatch:
		err = f.addToFile(c, payload)
	case c.kind == matchChunk:
		err = f.addMatch(c, payload)
	case int(c.match) < len(f.Matches):
		err = f.Matches[c.match].add(c, payload)
	default:
		err = errOutOfPlace
	}
	if err == nil {
		f.chunks = append(f.chunks, c)
	}
	return err
}

func (f *File) addToFile(c *chunk, payload []byte) error {
	switch c.kind {
	case headingChunk:
		var heading stored.Heading
		if err := heading.UnmarshalBinary(payload); err != nil {
			return err
		}
		f.Source, f.Game = Source(heading.Source), heading.Game
		f.Started = time.Unix(min(max(heading.Started, 0), 1<<37), 0) // years stay within four digits
		return nil
	case mapChunk:
		return nil
	case stretchChunk:
		return f.addStretch(nil, c, payload)
	case marksChunk:
		return f.addNotes(nil, c, payload)
	case viewsChunk:
		f.Clients = max(f.Clients, 1)
		return appendRun(&f.views, c)
	}
	return errOutOfPlace
}

// appendRun adds a chunk that covers ticks to a list of those that cover earlier ones.
func appendRun(runs *[]*chunk, c *chunk) error {
	if n := len(*runs); c.count == 0 || n > 0 && c.tick <= (*runs)[n-1].lastTick() {
		return errOutOfPlace
	}
	*runs = append(*runs, c)
	return nil
}

func (c *chunk) lastTick() uint32 { return c.tick + uint32(c.count) - 1 }

// latestRun returns the last of the chunks that begins at or before a tick, or nil.
func latestRun(runs []*chunk, tick uint32) *chunk {
	after, _ := slices.BinarySearchFunc(runs, uint64(tick)+1, func(c *chunk, t uint64) int { return cmp.Compare(uint64(c.tick), t) })
	if after == 0 {
		return nil
	}
	return runs[after-1]
}

func (f *File) addMatch(c *chunk, payload []byte) error {
	var m stored.Terms
	if err := m.UnmarshalBinary(payload); err != nil {
		return err
	}
	if int(c.match) != len(f.Matches) || f.open != nil || m.MapChunk >= uint32(len(f.chunks)) || f.chunks[m.MapChunk].kind != mapChunk {
		return errOutOfPlace
	}
	terms := seal.Terms{
		ID: m.MatchID, Server: m.Server, MapName: m.MapName, MapHash: m.MapHash,
		Mode: rules.Mode(m.Mode), Seed: m.Seed, Tuning: m.Tuning, Physics: m.Physics,
	}
	f.Matches = append(f.Matches, &MatchTrack{Terms: terms, Number: int(c.match), file: f, mapChunk: f.chunks[m.MapChunk]})
	return nil
}

func (f *File) addStretch(m *MatchTrack, c *chunk, payload []byte) error {
	var read stored.Stretch
	if err := read.UnmarshalBinary(payload); err != nil {
		return err
	}
	next := stretch{Tick(read.At), m, rules.Tick(c.tick)}
	if n := len(f.stretches); next.at > maxTick || n > 0 && next.at < f.stretches[n-1].at {
		return errOutOfPlace
	}
	if m != nil {
		if n := len(m.stretches); n > 0 && !m.stretches[n-1].leadsTo(next) {
			return errOutOfPlace
		}
		m.stretches = append(m.stretches, next)
	}
	f.stretches = append(f.stretches, next)
	return nil
}

func (f *File) addNotes(m *MatchTrack, c *chunk, payload []byte) error {
	var read stored.Notes
	if err := read.UnmarshalBinary(payload); err != nil {
		return err
	}
	notes := make([]Note, len(read.Notes))
	for i := range notes {
		note, err := decodeNote(&read.Notes[i])
		if err != nil {
			return err
		}
		// Chat and reports may lie only where a receipt covers them.
		belongs := note.Kind < Correction && m != nil
		switch c.kind {
		case rosterChunk:
			belongs = note.Kind == Joined
		case marksChunk:
			belongs = note.Kind == Correction && m != nil || note.Kind == ScreenShown && m == nil
		}
		if !belongs {
			return fmt.Errorf("it may not hold a note of the kind %q", note.Kind)
		}
		if note.Match, note.Client = m, int(c.track); c.kind == notesChunk {
			// Otherwise anybody could add to an unfinished segment a note that seems to lie in a signed one.
			if note.Segment = f.open; note.Tick < f.open.First || note.Tick > f.open.Last {
				return errors.New("a note is dated outside its segment")
			}
		}
		notes[i] = note
	}
	f.Notes = append(f.Notes, notes...)
	return nil
}

func (m *MatchTrack) add(c *chunk, payload []byte) error {
	f, tick := m.file, rules.Tick(c.tick)
	if c.kind == sealChunk || c.kind == endorsementsChunk {
		return m.addSignature(c)
	}
	if m != f.Matches[len(f.Matches)-1] || len(m.stretches) == 0 && c.kind != stretchChunk {
		return errOutOfPlace
	}
	switch c.kind {
	case stretchChunk:
		return f.addStretch(m, c, payload)
	case rosterChunk, marksChunk:
		return f.addNotes(m, c, payload)
	case stepsChunk, detourChunk:
		return m.addToClient(c)
	case keyframeChunk:
		first := len(m.Segments) == 0
		if f.open != nil || tick < m.Last || first && tick != m.stretches[0].first || !first && c.count == 0 && tick != m.Last {
			return errOutOfPlace
		}
		if first {
			m.First = tick
		}
		f.open = &Segment{Match: m, Number: len(m.Segments), First: tick, Last: tick, Break: c.count != 0 || first, chunks: []*chunk{c}}
		m.Segments, m.Last = append(m.Segments, f.open), tick
		return nil
	}
	if f.open == nil {
		return errOutOfPlace
	}
	return f.open.add(c, payload)
}

func (s *Segment) add(c *chunk, payload []byte) error {
	f := s.Match.file
	switch c.kind {
	case receiptChunk:
		if rules.Tick(c.tick) != s.First {
			return errOutOfPlace
		}
		s.receipt, f.open = c, nil
		return nil
	case turnsChunk:
		if rules.Tick(c.tick) != s.Last+1 || c.count == 0 || s.Last+rules.Tick(c.count)-s.First > MaxSegmentTicks {
			return errOutOfPlace
		}
		s.Last += rules.Tick(c.count)
		s.Match.Last = s.Last
	case notesChunk:
		if err := f.addNotes(s.Match, c, payload); err != nil {
			return err
		}
	case arrivalsChunk:
	default:
		return errOutOfPlace
	}
	s.chunks = append(s.chunks, c)
	return nil
}

func (m *MatchTrack) addSignature(c *chunk) error {
	s := m.SegmentAt(rules.Tick(c.tick))
	switch {
	case s == nil || s.First != rules.Tick(c.tick) || c.kind == sealChunk && s.seal != nil || len(s.endorsements) == rules.MaxPlayers:
		return errOutOfPlace
	case c.kind == sealChunk:
		s.seal = c
	default:
		s.endorsements = append(s.endorsements, c)
	}
	return nil
}

func (m *MatchTrack) addToClient(c *chunk) error {
	for len(m.clients) <= int(c.track) {
		m.clients = append(m.clients, clientTrack{})
	}
	m.file.Clients = max(m.file.Clients, len(m.clients))
	track := &m.clients[c.track]
	if c.kind == stepsChunk {
		return appendRun(&track.steps, c)
	}
	if n := len(track.detours); n > 0 && c.tick <= track.detours[n-1].tick {
		return errOutOfPlace
	}
	track.detours = append(track.detours, c)
	return nil
}

// complete works out what depends on all of the chunks.
func (f *File) complete() {
	// Only the last match can lack a keyframe, in a file that stops just there.
	empty := func(m *MatchTrack) bool { return m != nil && len(m.Segments) == 0 }
	f.Matches = slices.DeleteFunc(f.Matches, empty)
	f.stretches = slices.DeleteFunc(f.stretches, func(s stretch) bool { return empty(s.match) })
	f.Notes = slices.DeleteFunc(f.Notes, func(n Note) bool { return empty(n.Match) })
	if f.Source == FromClip && len(f.stretches) > 0 {
		f.First = f.stretches[0].at
	}
	f.Last = f.First
	for _, m := range f.Matches {
		f.Last = max(f.Last, m.At(m.Last))
	}
	if n := len(f.views); n > 0 {
		f.Last = max(f.Last, Tick(f.views[n-1].lastTick()))
	}
	for i := range f.Notes {
		if n := &f.Notes[i]; n.Match != nil {
			n.At = min(n.Match.At(n.Tick), f.Last)
		} else {
			n.At, n.Tick = min(Tick(n.Tick), f.Last), 0
		}
	}
	slices.SortStableFunc(f.Notes, func(a, b Note) int { return cmp.Compare(a.At, b.At) })
}
