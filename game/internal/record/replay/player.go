package replay

import (
	"cmp"
	"fmt"
	"slices"

	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// Player shows any tick of a recording. A seek starts from the keyframe before
// it, so it takes as long in the last minute as in the first. One goroutine uses it.
type Player struct {
	file  *recording.File
	views *recording.Views
	frame Frame

	track *loadedMatch
	// mark trails the truth, so that stepping back doesn't start from the keyframe each time.
	truth, mark *cursor
	clients     map[int]*screen
	retired     int // the steps of earlier matches
}

// Frame is one tick of a recording. It and its world are for reading, until the next Seek.
type Frame struct {
	At recording.Tick
	// View is what the window showed, if HasView.
	View    recording.View
	HasView bool

	// The rest is zero between matches.
	Match  *recording.MatchTrack
	Loaded *match.Match
	// Tick is the match's. Truth is the server's world then, or its last if a client's clock had run further.
	Tick  rules.Tick
	Truth *rules.World
	// Turn led to Truth. It is nil at a match's first tick.
	Turn *recording.Turn
	// Events are those since the frame before. There are none after a jump.
	Events []rules.Event
	// Jumped says that the frame doesn't follow from the one before by up to a second of play.
	Jumped bool
	// Drifted says that this build's simulation has left the recorded one, at DriftedAt.
	// It is back on track at the next keyframe.
	Drifted   bool
	DriftedAt recording.Tick
}

// NewPlayer returns a player that has not been to any tick. The caller closes the file afterwards.
func NewPlayer(file *recording.File) *Player { return &Player{file: file, views: file.Views()} }

// Seek goes to a tick, or to the nearest that the recording has. An error names
// a damaged chunk; other ticks may still be sought.
func (p *Player) Seek(at recording.Tick) (*Frame, error) {
	at = min(max(at, p.file.First), p.file.Last)
	f := &p.frame
	*f = Frame{At: at, Events: f.Events[:0], Jumped: at < f.At || at-f.At > reach}
	if p.views != nil {
		var err error
		if f.View, f.HasView, err = p.views.At(at); err != nil {
			return nil, err
		}
	}
	match, tick := p.file.Locate(at)
	if match == nil {
		return f, nil
	}
	if err := p.load(match); err != nil {
		return nil, err
	}
	p.prepareJump(tick)
	playedOn, err := p.truth.seek(tick, func(events []rules.Event) { f.Events = append(f.Events, events...) })
	if err != nil {
		return nil, err
	}
	f.Match, f.Loaded, f.Tick, f.Truth, f.Turn = match, p.track.loaded, tick, p.truth.world, p.truth.lastTurn()
	f.Jumped = f.Jumped || !playedOn
	if f.Drifted = p.truth.driftedAt != 0; f.Drifted {
		f.DriftedAt = match.At(p.truth.driftedAt)
	}
	return f, nil
}

func (p *Player) load(match *recording.MatchTrack) error {
	if p.track != nil && p.track.MatchTrack == match {
		return nil
	}
	next, err := loadTrack(match)
	if err != nil {
		return err
	}
	p.retired = p.Simulated()
	p.track, p.truth, p.mark, p.clients = next, next.newCursor(), next.newCursor(), map[int]*screen{}
	return nil
}

// prepareJump moves the mark and the clients' bases to their places before a tick,
// earliest first. Each then starts from the one before, so the segment is simulated once.
func (p *Player) prepareJump(tick rules.Tick) {
	const trail = rules.Second / 2
	if now := p.truth.world.Tick(); p.truth.segment != nil && tick >= now && tick-now <= reach {
		return
	}
	type stop struct {
		*cursor
		tick rules.Tick
	}
	var stops []stop
	s := p.track.segmentOf(max(tick, p.track.First))
	if at := p.mark.world.Tick(); p.mark.segment != s || at > tick || tick-at > trail {
		stops = append(stops, stop{p.mark, max(tick, s.First+trail) - trail})
	}
	for _, c := range p.clients {
		if step, _ := c.step(tick); step != nil {
			c.valid, stops = false, append(stops, stop{c.basis, step.Basis})
		}
	}
	slices.SortFunc(stops, func(a, b stop) int { return cmp.Compare(a.tick, b.tick) })
	for _, next := range stops {
		_, _ = next.seek(next.tick, nil) // whoever needs a damaged chunk meets it again
	}
	p.truth.segment = nil
}

// Step goes so many ticks forward, or back if they are negative.
func (p *Player) Step(ticks int) (*Frame, error) {
	return p.Seek(recording.Tick(min(max(int64(p.frame.At)+int64(ticks), 0), int64(p.file.Last))))
}

// Client recomputes what one client showed at the present frame. It returns nil
// if that client wasn't playing. Call it for each frame to get each event once.
func (p *Player) Client(number int) (*Prediction, error) {
	if p.frame.Match == nil {
		return nil, nil
	}
	if p.clients[number] == nil {
		p.clients[number] = newScreen(p.track, number)
	}
	return p.clients[number].seek(p.frame.Tick)
}

// Simulated counts the steps that the player has simulated so far.
func (p *Player) Simulated() int {
	if p.track == nil {
		return 0
	}
	return p.retired + p.track.steps
}

// StateAt returns the match that is on at a tick, and the server's world then, to play on from.
func StateAt(file *recording.File, at recording.Tick) (*match.Match, *rules.World, error) {
	if at < file.First || at > file.Last {
		return nil, nil, outside(file, at)
	}
	frame, err := NewPlayer(file).Seek(at)
	if err != nil {
		return nil, nil, err
	}
	if frame.Match == nil {
		return nil, nil, fmt.Errorf("no match is on at tick %d", at)
	}
	return frame.Loaded, frame.Truth, nil
}

func outside(file *recording.File, at recording.Tick) error {
	return fmt.Errorf("there is no tick %d: the recording runs from %d to %d", at, file.First, file.Last)
}
