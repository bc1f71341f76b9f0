package replay

import (
	"slices"

	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// reach is the longest move forward that counts as playing on, and so has
// events. It is a frame at 16 times the speed and 15 frames a second.
const reach = 64

// loadedMatch is a match that has been loaded, shared by the cursors of one goroutine.
type loadedMatch struct {
	*recording.MatchTrack
	loaded  *match.Match
	initial *rules.World
	cursors []*cursor
	recent  []segmentTurns
	steps   int // simulated so far
}

type segmentTurns struct {
	segment *recording.Segment
	turns   []recording.Turn
	err     error // why the turns stop short
}

func loadTrack(m *recording.MatchTrack) (*loadedMatch, error) {
	loaded, err := m.Load()
	if err != nil {
		return nil, err
	}
	return newLoadedMatch(m, loaded), nil
}

func newLoadedMatch(m *recording.MatchTrack, loaded *match.Match) *loadedMatch {
	return &loadedMatch{MatchTrack: m, loaded: loaded, initial: rules.NewWorld(loaded.Setup)}
}

// turn returns the turn of a tick within a segment.
func (r *loadedMatch) turn(s *recording.Segment, tick rules.Tick) (*recording.Turn, error) {
	const kept = 4
	i := slices.IndexFunc(r.recent, func(t segmentTurns) bool { return t.segment == s })
	if i < 0 {
		turns, err := s.Turns(make([]recording.Turn, 0, s.Last-s.First))
		r.recent = append(r.recent[max(len(r.recent)-kept+1, 0):], segmentTurns{s, turns, err})
		i = len(r.recent) - 1
	}
	if n := int(tick - s.First - 1); n < len(r.recent[i].turns) {
		return &r.recent[i].turns[n], nil
	}
	return nil, r.recent[i].err
}

func (r *loadedMatch) step(world *rules.World, frame *rules.Frame) []rules.Event {
	r.steps++
	return rules.Step(world, frame)
}

// segmentOf returns the segment from which the state of a tick is made. Where a
// client was repaired, that tick has two states, and this is the earlier.
func (r *loadedMatch) segmentOf(tick rules.Tick) *recording.Segment {
	s := r.SegmentAt(tick)
	for s.First == tick && s.Number > 0 && r.Segments[s.Number-1].Last == tick && (s.Break || r.Segments[s.Number-1].First == tick) {
		s = r.Segments[s.Number-1]
	}
	return s
}

// cursor is a world that follows the match track.
type cursor struct {
	track   *loadedMatch
	world   *rules.World
	segment *recording.Segment // nil while the world is not on the track
	// driftedAt is the first tick since the keyframe whose hash isn't the recorded one, or 0.
	driftedAt rules.Tick
}

func (r *loadedMatch) newCursor() *cursor {
	c := &cursor{track: r, world: rules.NewWorld(r.loaded.Setup)}
	r.cursors = append(r.cursors, c)
	return c
}

// seek moves to a tick of the match, or as near as the track goes. If that is
// playing on, it passes the events on the way to see, and reports true.
func (c *cursor) seek(tick rules.Tick, see func([]rules.Event)) (playedOn bool, err error) {
	r := c.track
	tick = max(tick, r.First)
	target := r.segmentOf(tick)
	tick = min(tick, target.Last)
	if playedOn = c.segment != nil && tick >= c.world.Tick() && tick-c.world.Tick() <= reach; !playedOn {
		see = nil
		err = c.startNear(target, tick)
	}
	for err == nil && (c.segment != target || c.world.Tick() < tick) {
		if c.world.Tick() == c.segment.Last {
			err = c.enter(r.Segments[c.segment.Number+1])
		} else {
			err = c.advance(see)
		}
	}
	return playedOn, err
}

// startNear goes to the latest state at hand that leads to a tick: a cursor's, or else the keyframe.
func (c *cursor) startNear(s *recording.Segment, tick rules.Tick) error {
	var best *cursor
	for _, other := range c.track.cursors {
		if other.segment == s && other.world.Tick() <= tick && (best == nil || other.world.Tick() > best.world.Tick()) {
			best = other
		}
	}
	if best == nil {
		return c.enter(s)
	}
	c.copyFrom(best)
	return nil
}

func (c *cursor) copyFrom(other *cursor) {
	c.world.CopyFrom(other.world.Cosmos)
	c.segment, c.driftedAt = other.segment, other.driftedAt
}

func (c *cursor) enter(s *recording.Segment) error {
	c.segment, c.driftedAt = nil, 0
	if err := s.Keyframe(c.world, c.track.initial); err != nil {
		return err
	}
	c.segment = s
	return nil
}

func (c *cursor) advance(see func([]rules.Event)) error {
	turn, err := c.track.turn(c.segment, c.world.Tick()+1)
	if err != nil {
		return err
	}
	events := c.track.step(c.world, &turn.Frame)
	if c.driftedAt == 0 && uint32(c.world.Hash()) != turn.Hash {
		c.driftedAt = turn.Tick
	}
	if see != nil {
		see(events)
	}
	return nil
}

// lastTurn returns the turn that led to the world, or nil if the recording has none.
func (c *cursor) lastTurn() *recording.Turn {
	s, tick := c.segment, c.world.Tick()
	for s.First == tick && s.Number > 0 {
		s = c.track.Segments[s.Number-1]
	}
	if tick <= s.First || tick > s.Last {
		return nil
	}
	turn, _ := c.track.turn(s, tick) // damage there is no reason not to show what follows it
	return turn
}
