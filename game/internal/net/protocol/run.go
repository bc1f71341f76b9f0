package protocol

import (
	"bytes"
	"slices"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// MaxRunTicks is the most turns in one run.
	MaxRunTicks = 15
	// MaxCommands is the most commands in one turn. It makes any turn fit a datagram.
	MaxCommands = 4
)

// PackRun fills run with the turns after the first, for the player in slot own.
// That player's inputs are left out, unless substituted: it knows what it sent.
// Only the first slots can differ between the turns.
func PackRun(run *wire.Run, turns []*match.Turn, slots int, own rules.PlayerID) {
	run.Ticks, run.Changes, run.Commands = uint8(len(turns)-1), run.Changes[:0], run.Commands[:0]
	change := func(i int, id rules.PlayerID) wire.Change { return changeFor(own, id, turns[i], turns[i+1]) }
	width := 0
	for i := range int(run.Ticks) {
		for slot := slots; slot > width; slot-- {
			if change(i, rules.PlayerID(slot-1)).Changed {
				width = slot
			}
		}
	}
	run.Closing = 0
	for i, turn := range turns[1:] {
		if turn.Closes {
			run.Closing |= 1 << i
		}
		for id := range rules.PlayerID(width) {
			run.Changes = append(run.Changes, change(i, id))
		}
		for j := range turn.Frame.Commands {
			run.Commands = append(run.Commands, packCommand(&turn.Frame.Commands[j], i))
		}
	}
	run.HasCommands = len(run.Commands) > 0 || run.Closing != 0
}

// changeFor returns what the player in slot own is told of a slot's input in a turn.
func changeFor(own, id rules.PlayerID, before, turn *match.Turn) wire.Change {
	if id == own && !turn.Substituted[id] {
		return wire.Change{}
	}
	c := Diff(before.Control(id), turn.Control(id))
	c.Changed = c.Changed || id == own
	return c
}

// SharedRun is a run packed once for all its receivers, whose runs differ only in their own slots.
type SharedRun struct {
	turns []*match.Turn
	slots int
	run   wire.Run
	bits  int
}

// Pack takes what PackRun does. It keeps the turns, which must not change while it is in use.
func (s *SharedRun) Pack(turns []*match.Turn, slots int) {
	s.turns, s.slots = append(s.turns[:0], turns...), slots
	PackRun(&s.run, turns, slots, rules.Nobody)
	s.bits = s.run.BitLen()
}

// For fills run as PackRun would, and returns its length in bits.
func (s *SharedRun) For(run *wire.Run, own rules.PlayerID) (bits int) {
	width := len(s.run.Changes) / int(s.run.Ticks)
	if int(own) >= width-1 { // The receiver's slot may decide the width.
		PackRun(run, s.turns, s.slots, own)
		return run.BitLen()
	}
	run.Ticks, run.HasCommands, run.Closing, bits = s.run.Ticks, s.run.HasCommands, s.run.Closing, s.bits
	run.Changes = append(run.Changes[:0], s.run.Changes...)
	run.Commands = append(run.Commands[:0], s.run.Commands...)
	for i := range int(run.Ticks) {
		c := &run.Changes[i*width+int(own)]
		bits -= c.BitLen()
		*c = changeFor(own, own, s.turns[i], s.turns[i+1])
		bits += c.BitLen()
	}
	return bits
}

func packCommand(c *rules.Command, tick int) wire.Command {
	packed := wire.Command{Tick: uint8(tick), Kind: uint8(c.Kind), Player: uint8(c.Player), Team: uint8(c.Team)}
	if c.Kind == rules.Join {
		packed.Joins, packed.Kills, packed.Deaths, packed.Points = true, c.Score.Kills, c.Score.Deaths, c.Score.Points
		packed.Name, packed.Party = bytes.TrimRight(c.Profile.Name[:], "\x00"), c.Profile.Party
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

// UnpackTurn makes next the turn after before, from a valid run of one tick. The
// player in slot own passes the control that it sent for that tick, if it sent one.
func UnpackTurn(next, before *match.Turn, run *wire.Run, own rules.PlayerID, sent *match.Control) {
	commands := next.Frame.Commands[:0]
	for i := range run.Commands {
		commands = append(commands, unpackCommand(&run.Commands[i]))
	}
	*next = *before
	next.Tick, next.Frame.Commands, next.Closes = before.Tick+1, commands, run.Closing&1 != 0
	if sent != nil {
		next.SetControl(own, *sent)
	}
	for slot := range run.Changes {
		if id := rules.PlayerID(slot); run.Changes[slot].Changed {
			next.SetControl(id, Patch(before.Control(id), &run.Changes[slot]))
		}
	}
}
