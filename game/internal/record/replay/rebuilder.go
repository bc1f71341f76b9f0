package replay

import (
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/rules"
)

// Rebuilder rebuilds any player's screen from the match track alone: the state
// that their recorded lag says they had confirmed, stepped with their own inputs
// and with the guesses that every client makes. It suits a recording that has no
// client track of that player. One goroutine uses it.
type Rebuilder struct {
	behind *Player
	world  *rules.World
	// The two segments that were read last, so that a look back across a keyframe reads nothing twice.
	read [2]struct {
		segment *recording.Segment
		turns   []recording.Turn
	}
}

// NewRebuilder returns a rebuilder of the screens in a file.
func NewRebuilder(file *recording.File) *Rebuilder { return &Rebuilder{behind: NewPlayer(file)} }

// Turn returns the turn of one of a match's ticks, or nil if the recording lacks it.
func (r *Rebuilder) Turn(match *recording.MatchTrack, tick rules.Tick) *recording.Turn {
	if tick <= match.First || tick > match.Last {
		return nil
	}
	segment := match.SegmentAt(tick - 1)
	slot := &r.read[segment.Number%len(r.read)]
	if slot.segment != segment {
		// Damage leaves the turns before it, and the player that shows this tick reports it.
		slot.segment = segment
		slot.turns, _ = segment.Turns(slot.turns[:0])
	}
	if i := int(tick - segment.First - 1); i < len(slot.turns) {
		return &slot.turns[i]
	}
	return nil
}

// Screen returns what a player predicted for a frame's tick, and the confirmed
// world that it rested on. Both are for reading, until the next call.
func (r *Rebuilder) Screen(f *Frame, player rules.PlayerID) (predicted, confirmed *rules.World, err error) {
	now := f.Truth.Tick()
	basis := now
	if f.Turn != nil && player < rules.MaxPlayers {
		basis -= min(rules.Tick(f.Turn.Lag[player]), now-f.Match.First)
	}
	// A match's last tick shares its place with whatever comes next, so it needs the truth itself.
	past, err := r.behind.Seek(f.Match.At(basis))
	if err != nil || past.Match != f.Match {
		return f.Truth, f.Truth, err
	}
	if r.world == nil || r.world.Setup != past.Truth.Setup {
		r.world = rules.NewWorld(past.Truth.Setup)
	}
	r.world.CopyFrom(past.Truth.Cosmos)
	err = guess.Predict(r.world, player, now, func(tick rules.Tick) (rules.Input, error) {
		if turn := r.Turn(f.Match, tick); turn != nil {
			return turn.Frame.Inputs[player], nil
		}
		return r.world.LastInput(player), nil
	}, func([]rules.Event) {})
	return r.world, past.Truth, err
}
