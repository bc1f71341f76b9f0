package recording

import (
	"crypto/sha256"
	"encoding"
	"errors"
	"fmt"
	"sort"

	"hypersomnia/game/internal/record/recording/internal/stored"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
)

// MatchTrack is one match in a recording. A player who joins a match twice records it twice.
type MatchTrack struct {
	seal.Terms
	Number      int
	First, Last rules.Tick // the match's own ticks; see At
	Segments    []*Segment // at least one

	file      *File
	mapChunk  *chunk
	stretches []stretch
	clients   []clientTrack
}

type clientTrack struct{ steps, detours []*chunk }

// Segment is a keyframe at First, and the turns from First+1 to Last.
type Segment struct {
	Match       *MatchTrack
	Number      int // in its match
	First, Last rules.Tick
	// Break says that the keyframe doesn't follow from the segment before: it is
	// the match's first, or the client that recorded it was repaired or had a gap.
	Break bool

	chunks        []*chunk // those that the receipt covers, from the keyframe on
	receipt, seal *chunk
	endorsements  []*chunk
}

// head returns the newest tick of any track.
func (m *MatchTrack) head() rules.Tick {
	head := m.Last
	for _, track := range m.clients {
		if n := len(track.steps); n > 0 {
			head = max(head, rules.Tick(track.steps[n-1].lastTick()))
		}
	}
	return head
}

// Load prepares the match from the map and the tuning in the recording. That
// takes as long as loading the map, so keep the result.
func (m *MatchTrack) Load() (*match.Match, error) {
	file, err := m.file.read(m.mapChunk)
	if err != nil {
		return nil, err
	}
	if sha256.Sum256(file) != m.MapHash {
		return nil, m.mapChunk.damaged(errors.New("it is not the map that the match was played on"))
	}
	loaded, err := match.Decode(m.MapName, file, m.Mode, m.Seed, m.Tuning)
	if err != nil {
		return nil, fmt.Errorf("match %d: %w", m.Number, err)
	}
	loaded.ID, loaded.Server, loaded.Physics = m.ID, m.Server, m.Physics
	return loaded, nil
}

// SegmentAt returns the segment with the last keyframe at or before a tick, or nil.
func (m *MatchTrack) SegmentAt(tick rules.Tick) *Segment {
	next := sort.Search(len(m.Segments), func(i int) bool { return m.Segments[i].First > tick })
	if next == 0 {
		return nil
	}
	return m.Segments[next-1]
}

// Keyframe puts the segment's opening state into world. Initial is a world of
// the same setup that has never been stepped.
func (s *Segment) Keyframe(world, initial *rules.World) error {
	c := s.chunks[0]
	err := s.Match.file.loadState(c, world, initial)
	if err == nil && world.Tick() != s.First {
		return c.damaged(fmt.Errorf("it holds tick %d, not %d", world.Tick(), s.First))
	}
	return err
}

func (f *File) loadState(c *chunk, world, initial *rules.World) error {
	payload, err := f.read(c)
	if err != nil {
		return err
	}
	world.CopyFrom(initial.Cosmos)
	delta, err := f.decompressor.DecodeAll(payload, nil)
	if err == nil {
		err = world.ApplyDelta(delta)
	}
	if err != nil {
		return c.damaged(err)
	}
	return nil
}

// Turns appends the segment's turns to dst: the first is that of tick First+1.
// With an error, it returns those that precede the damage.
func (s *Segment) Turns(dst []Turn) ([]Turn, error) {
	var whole stored.Turns2
	read, message := &whole.Base, encoding.BinaryUnmarshaler(&whole.Base)
	if hasExtras(s.Match.Tuning) {
		message = &whole
	}
	for _, c := range s.chunks {
		if c.kind != turnsChunk {
			continue
		}
		if err := s.Match.file.decode(c, message); err != nil {
			return dst, err
		}
		if len(read.Turns) != int(c.count) {
			return dst, c.damaged(errCount)
		}
		first := len(dst)
		dst = appendTurns(dst, read, rules.Tick(c.tick))
		input := func(tick int, id rules.PlayerID) *rules.Input { return &dst[first+tick].Frame.Inputs[id] }
		if err := applyExtras(whole.Extras, len(read.Turns), input); err != nil {
			return dst[:first], c.damaged(err)
		}
	}
	return dst, nil
}

var errCount = errors.New("it doesn't hold as many ticks as its header says")

// Arrivals returns the server's word on when inputs reached it. A player's recording has none.
func (s *Segment) Arrivals() (all []Arrival, err error) {
	var read stored.Arrivals
	for _, c := range s.chunks {
		if c.kind != arrivalsChunk {
			continue
		}
		if err := s.Match.file.decode(c, &read); err != nil {
			return nil, err
		}
		for _, a := range read.Arrivals {
			all = append(all, Arrival{rules.Tick(c.tick), rules.PlayerID(a.Player), a.Packets, a.LeastEarly, a.MostEarly})
		}
	}
	return all, nil
}

// Signatures returns the server's seal, which is nil if there is none, and the
// players' endorsements. It checks none of them.
func (s *Segment) Signatures() (sealed *seal.Seal, endorsements []seal.Endorsement, err error) {
	if s.seal != nil {
		var read stored.Seal
		if err := s.Match.file.decode(s.seal, &read); err != nil {
			return nil, nil, err
		}
		sealed = &seal.Seal{Previous: read.Previous, Digest: read.Digest, Signature: read.Signature}
	}
	var read stored.Endorsements
	for _, c := range s.endorsements {
		if err := s.Match.file.decode(c, &read); err != nil {
			return nil, nil, err
		}
		for _, e := range read.Endorsements {
			endorsements = append(endorsements, seal.Endorsement{Player: rules.PlayerID(e.Player), Signature: e.Signature})
		}
	}
	return sealed, endorsements, nil
}

func (m *MatchTrack) client(number int) clientTrack {
	if number < 0 || number >= len(m.clients) {
		return clientTrack{}
	}
	return m.clients[number]
}

// Steps returns a run of up to a second of a client's steps, in consecutive
// ticks: the last run that begins at or before a tick, or nil.
func (m *MatchTrack) Steps(client int, tick rules.Tick) ([]Step, error) {
	c := latestRun(m.client(client).steps, uint32(tick))
	if c == nil {
		return nil, nil
	}
	var whole stored.Steps2
	read, message := &whole.Base, encoding.BinaryUnmarshaler(&whole.Base)
	if hasExtras(m.Tuning) {
		message = &whole
	}
	if err := m.file.decode(c, message); err != nil {
		return nil, err
	}
	if len(read.Steps) != int(c.count) {
		return nil, c.damaged(errCount)
	}
	steps, err := decodeSteps(read, rules.Tick(c.tick))
	if err == nil {
		err = applyExtras(whole.Extras, len(steps), func(tick int, _ rules.PlayerID) *rules.Input { return &steps[tick].Input })
	}
	if err != nil {
		return nil, c.damaged(err)
	}
	return steps, nil
}

// StepRuns returns the tick at which each of a client's runs of steps begins.
func (m *MatchTrack) StepRuns(client int) []rules.Tick {
	steps := m.client(client).steps
	firsts := make([]rules.Tick, len(steps))
	for i, c := range steps {
		firsts[i] = rules.Tick(c.tick)
	}
	return firsts
}

// Detour puts into world the state on which an Astray step's prediction rested.
func (m *MatchTrack) Detour(client int, step *Step, world, initial *rules.World) error {
	c := latestRun(m.client(client).detours, uint32(step.Tick))
	if c == nil {
		return fmt.Errorf("client %d's track is %w: the state that it predicted from at tick %d is missing", client, ErrDamaged, step.Tick)
	}
	err := m.file.loadState(c, world, initial)
	if err == nil && (world.Tick() > step.Basis || step.Predicted-world.Tick() > MaxSegmentTicks) {
		return c.damaged(errOutOfPlace)
	}
	return err
}
