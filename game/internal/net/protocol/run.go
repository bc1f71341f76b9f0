package protocol

import (
	"bytes"
	"slices"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// MaxRunTicks is the most turns in one run.
	MaxRunTicks = 15
	// MaxCommands is the most commands in one turn. It makes any turn fit a datagram.
	MaxCommands = 4
)

// PackRun fills run with consecutive turns, for the player in slot own.
// That player's inputs are left out, unless substituted: it knows what it sent.
func PackRun(run *wire.Run, turns []*PackedTurn, own rules.PlayerID) {
	width := 0
	for _, turn := range turns {
		if width = max(width, len(turn.changes)); turn.substituted>>own&1 != 0 {
			width = max(width, int(own)+1)
		}
	}
	size := width * len(turns)
	run.Ticks, run.Closing, run.Commands = uint8(len(turns)), 0, run.Commands[:0]
	run.Changes = slices.Grow(run.Changes[:0], size)[:size]
	for i, turn := range turns {
		row := run.Changes[i*width:][:width]
		clear(row[copy(row, turn.changes):])
		if turn.substituted>>own&1 != 0 {
			row[own].Changed = true
		} else if int(own) < width {
			row[own] = wire.Change{}
		}
		if turn.Closes {
			run.Closing |= 1 << i
		}
		for _, c := range turn.commands {
			c.Tick = uint8(i)
			run.Commands = append(run.Commands, c)
		}
	}
	run.HasCommands = len(run.Commands) > 0 || run.Closing != 0
}

func packCommand(c *rules.Command) wire.Command {
	packed := wire.Command{Kind: uint8(c.Kind), Player: uint8(c.Player), Team: uint8(c.Team)}
	if c.Kind == rules.Join {
		packed.Joins, packed.Kills, packed.Deaths, packed.Points = true, c.Score.Kills, c.Score.Deaths, c.Score.Points
		packed.Name, packed.Party = bytes.Clone(bytes.TrimRight(c.Profile.Name[:], "\x00")), c.Profile.Party
		packed.HasKey, packed.Key = !c.Profile.Bot(), c.Profile.Key
	}
	return packed
}

func unpackCommand(packed *wire.Command) rules.Command {
	c := rules.Command{
		Kind: rules.CommandKind(packed.Kind), Player: rules.PlayerID(packed.Player), Team: arena.Team(packed.Team),
		Score:   rules.Score{Kills: packed.Kills, Deaths: packed.Deaths, Points: packed.Points},
		Profile: rules.Profile{Key: packed.Key, Party: packed.Party},
	}
	copy(c.Profile.Name[:], packed.Name)
	return c
}

// ValidRun reports whether a run's parts fit together.
func ValidRun(run *wire.Run) bool {
	ticks := int(run.Ticks)
	outside := func(c wire.Command) bool { return c.Tick >= run.Ticks }
	return len(run.Changes)%ticks == 0 && len(run.Changes)/ticks <= rules.MaxPlayers && !slices.ContainsFunc(run.Commands, outside)
}

// CopyTick makes dst a run of one tick of a valid run, counted from 0. It shares no memory with that run.
func CopyTick(dst, run *wire.Run, tick int) {
	width := len(run.Changes) / int(run.Ticks)
	dst.Ticks, dst.Closing = 1, run.Closing>>tick&1
	dst.Changes, dst.Commands = append(dst.Changes[:0], run.Changes[tick*width:][:width]...), dst.Commands[:0]
	for _, c := range run.Commands {
		if int(c.Tick) == tick {
			c.Tick, c.Name = 0, bytes.Clone(c.Name)
			dst.Commands = append(dst.Commands, c)
		}
	}
	dst.HasCommands = len(dst.Commands) > 0 || dst.Closing != 0
}
