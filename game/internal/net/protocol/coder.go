package protocol

import (
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// maxTrust bounds wire.Sweep.Trust. A player's aim is expected to sweep on when that is in its upper half.
const maxTrust = 7

// Coder tells each turn as its difference from what the turns before lead one to expect: that
// everybody holds what they held, and that an aim which has been sweeping smoothly sweeps on.
// The server packs every turn of a match with one, and each client unpacks them with its copy.
type Coder struct {
	last   [rules.MaxPlayers]match.Control
	sweeps [rules.MaxPlayers]wire.Sweep
}

// PackedTurn is a turn as all its receivers are told it, but for their own slots.
type PackedTurn struct {
	Closes      bool
	changes     []wire.Change // up to the highest slot that has one
	commands    []wire.Command
	substituted uint64 // a bit for each slot
}

func (c *Coder) expect(id rules.PlayerID) match.Control {
	control := c.last[id]
	if sweep := c.sweeps[id]; sweep.Trust > maxTrust/2 {
		control.Input.Aim = turned(control.Input.Aim, sweep.Turn)
	}
	return control
}

// learn trusts a sweep more each time it was the better guess, and less each time standing still was.
func (c *Coder) learn(id rules.PlayerID, control match.Control) {
	sweep, turn := &c.sweeps[id], turnBetween(c.last[id].Input.Aim, control.Input.Aim)
	if off := turn - sweep.Turn; off*off < turn*turn {
		sweep.Trust = min(sweep.Trust+1, maxTrust)
	} else if off*off > turn*turn {
		sweep.Trust = max(sweep.Trust, 1) - 1
	}
	c.last[id], sweep.Turn = control, turn
}

// Pack takes the next turn, in which only the first slots have ever been used.
func (c *Coder) Pack(p *PackedTurn, turn *match.Turn, slots int) {
	*p = PackedTurn{Closes: turn.Closes, changes: p.changes[:0], commands: p.commands[:0]}
	width := 0
	for id := range rules.PlayerID(slots) {
		control := turn.Control(id)
		if p.changes = append(p.changes, Diff(c.expect(id), control)); p.changes[id].Changed {
			width = int(id) + 1
		}
		if c.learn(id, control); control.Substituted {
			p.substituted |= 1 << id
		}
	}
	p.changes = p.changes[:width]
	for i := range turn.Frame.Commands {
		p.commands = append(p.commands, packCommand(&turn.Frame.Commands[i]))
	}
}

// Unpack makes the next turn from a valid run of one tick. The player in slot own
// passes the control that it sent for that tick, if it sent one.
func (c *Coder) Unpack(turn *match.Turn, tick rules.Tick, run *wire.Run, own rules.PlayerID, sent *match.Control) {
	turn.Tick, turn.Closes, turn.Frame.Commands = tick, run.Closing&1 != 0, turn.Frame.Commands[:0]
	for i := range run.Commands {
		turn.Frame.Commands = append(turn.Frame.Commands, unpackCommand(&run.Commands[i]))
	}
	for id := range rules.PlayerID(rules.MaxPlayers) {
		control := c.expect(id)
		if int(id) < len(run.Changes) && run.Changes[id].Changed {
			control = Patch(control, &run.Changes[id])
		} else if id == own && sent != nil {
			control = *sent
		}
		turn.SetControl(id, control)
		c.learn(id, control)
	}
}

// Opening returns what a newcomer needs to follow on from the turn that was packed last.
func (c *Coder) Opening(closes bool, slots int) wire.Opening {
	opening := wire.Opening{Closes: closes}
	for id, control := range c.last[:slots] {
		opening.Slots = append(opening.Slots, wire.Slot{Control: Diff(match.Control{}, control), Sweep: c.sweeps[id]})
	}
	return opening
}

// Open is the reverse of Opening. It also gives that turn, without its commands.
func (c *Coder) Open(turn *match.Turn, tick rules.Tick, opening *wire.Opening) {
	*c, *turn = Coder{}, match.Turn{Tick: tick, Closes: opening.Closes}
	for id, slot := range opening.Slots {
		c.last[id], c.sweeps[id] = Patch(match.Control{}, &slot.Control), slot.Sweep
		turn.SetControl(rules.PlayerID(id), c.last[id])
	}
}
