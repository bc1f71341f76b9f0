package replay

import (
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/rules"
)

// Vantage rebuilds any player's screen from the match track alone: the state
// that their recorded lag says they had confirmed, stepped with their own inputs
// and with the guesses that every client makes. It suits a recording that has no
// client track of that player. One goroutine uses it.
type Vantage struct {
	behind *Player
	world  *rules.World
	// The two segments that were read last, so that a look back across a keyframe reads nothing twice.
	read [2]struct {
		segment *recording.Segment
		turns   []recording.Turn
	}
}

// NewVantage returns a vantage on a file.
func NewVantage(file *recording.File) *Vantage { return &Vantage{behind: NewPlayer(file)} }

// Turn returns the turn of one of a match's ticks, or nil if the recording lacks it.
func (v *Vantage) Turn(match *recording.Match, tick rules.Tick) *recording.Turn {
	if tick <= match.First || tick > match.Last {
		return nil
	}
	segment := match.SegmentAt(tick - 1)
	slot := &v.read[segment.Number%len(v.read)]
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
func (v *Vantage) Screen(f *Frame, player rules.PlayerID) (predicted, confirmed *rules.World, err error) {
	now := f.Truth.Tick()
	basis := now
	if f.Turn != nil && player < rules.MaxPlayers {
		basis -= min(rules.Tick(f.Turn.Lag[player]), now-f.Match.First)
	}
	// A match's last tick shares its place with whatever comes next, so it needs the truth itself.
	past, err := v.behind.Seek(f.Match.At(basis))
	if err != nil || past.Match != f.Match {
		return f.Truth, f.Truth, err
	}
	if v.world == nil || v.world.Setup != past.Truth.Setup {
		v.world = rules.NewWorld(past.Truth.Setup)
	}
	v.world.CopyFrom(past.Truth.Cosmos)
	err = guess.Predict(v.world, player, now, func(tick rules.Tick) (rules.Input, error) {
		if turn := v.Turn(f.Match, tick); turn != nil {
			return turn.Frame.Inputs[player], nil
		}
		return v.world.LastInput(player), nil
	}, func([]rules.Event) {})
	return v.world, past.Truth, err
}
