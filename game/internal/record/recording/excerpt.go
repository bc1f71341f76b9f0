package recording

import (
	"io"
	"slices"

	"hypersomnia/game/internal/record/recording/internal/stored"
	"hypersomnia/game/internal/sim/rules"
)

// SegmentsBetween returns the finished segments that have a turn from one tick of the recording to another.
func (f *File) SegmentsBetween(from, to Tick) (segments []*Segment) {
	first, last := -1, -1
	for _, m := range f.Matches {
		for _, s := range m.Segments {
			if s.receipt == nil {
				continue
			}
			if s.Last > s.First && m.At(s.Last) >= from && m.At(s.First) < max(to, 1) {
				if last = len(segments); first < 0 {
					first = last
				}
			}
			segments = append(segments, s)
		}
	}
	// Segments without turns stay in between, since the receipts chain through them.
	return segments[max(first, 0) : last+1]
}

// WriteExcerpt writes a recording of consecutive finished segments, with their
// maps, notes and signatures, and without client tracks.
func (f *File) WriteExcerpt(w io.Writer, segments []*Segment) error {
	out := newContainer(w)
	out.add(header{kind: headingChunk, match: noMatch}, out.encode(&stored.Heading{Source: byte(FromClip), Started: f.Started.Unix(), Game: f.Game}))
	maps := map[*chunk]int{}
	for number := uint16(0); len(segments) > 0 && out.err == nil; number++ {
		m := segments[0].Match
		count := slices.IndexFunc(segments, func(s *Segment) bool { return s.Match != m })
		if count < 0 {
			count = len(segments)
		}
		if _, held := maps[m.mapChunk]; !held {
			maps[m.mapChunk] = f.copyChunk(out, m.mapChunk, noMatch)
		}
		out.add(header{kind: matchChunk, match: number}, out.encode(encodeTerms(&m.Terms, maps[m.mapChunk])))
		out.fail(f.copySegments(out, segments[:count], number))
		segments = segments[count:]
	}
	return out.finish()
}

func (f *File) copyChunk(out *container, c *chunk, match uint16) int {
	payload, err := f.read(c)
	out.fail(err)
	h := c.header
	h.match = match
	return out.add(h, payload)
}

func (f *File) copySegments(out *container, segments []*Segment, match uint16) error {
	m, first, last := segments[0].Match, segments[0].First, segments[len(segments)-1].Last
	loaded, err := m.Load()
	if err != nil {
		return err
	}
	world := rules.NewWorld(loaded.Setup)
	if err := segments[0].Keyframe(world, world); err != nil {
		return err
	}
	stretches := []stretch{{at: m.At(first), first: first}}
	for _, s := range m.stretches[1:] {
		if s.first >= first && s.first < last {
			stretches = append(stretches, s)
		}
	}
	for _, s := range stretches {
		out.add(header{kind: stretchChunk, match: match, tick: uint32(s.first)}, out.encode(&stored.Stretch{At: uint32(s.at)}))
	}
	out.add(header{kind: rosterChunk, match: match, tick: uint32(first)}, out.encode(&stored.Notes{Notes: roster(world)}))
	for _, s := range segments {
		for _, c := range slices.Concat(s.chunks, []*chunk{s.receipt, s.seal}, s.endorsements) {
			if c != nil {
				f.copyChunk(out, c, match)
			}
		}
	}
	return nil
}
