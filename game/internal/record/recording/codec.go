package recording

import (
	"bytes"
	"errors"
	"strings"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/record/recording/internal/stored"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// turnBatch gathers one chunk of turns.
type turnBatch struct {
	stored.Turns
	slots   [rules.MaxPlayers]match.Control
	changes []stored.Change // backs the turns' own
	extras  extraBatch
}

func (b *turnBatch) add(t *match.Turn, hash uint32) {
	var changes [rules.MaxPlayers]stored.Change
	used := 0
	for i := range b.slots {
		b.extras.add(len(b.Turns.Turns), rules.PlayerID(i), t.Frame.Inputs[i])
		if next := t.Control(rules.PlayerID(i)); next != b.slots[i] {
			changes[i], used = change(&b.slots[i], next), i+1
		}
	}
	if cap(b.changes)-len(b.changes) < used {
		b.changes = make([]stored.Change, 0, used*chunkTicks)
	}
	start := len(b.changes)
	b.changes = append(b.changes, changes[:used]...)
	turn := stored.Turn{Hash: hash, Changes: b.changes[start:], HasCommands: len(t.Frame.Commands) > 0}
	for _, c := range t.Frame.Commands {
		turn.Commands = append(turn.Commands, stored.Command{
			Kind: byte(c.Kind), Player: byte(c.Player), Team: byte(c.Team),
			Kills: c.Score.Kills, Deaths: c.Score.Deaths, Points: c.Score.Points,
			Name: unpadded(c.Profile.Name[:]), Key: unpadded(c.Profile.Key[:]), Party: c.Profile.Party,
		})
	}
	b.Turns.Turns = append(b.Turns.Turns, turn)
}

func unpadded(data []byte) []byte { return bytes.Clone(bytes.TrimRight(data, "\x00")) }

func appendTurns(dst []Turn, from *stored.Turns, first rules.Tick) []Turn {
	var turn Turn
	for n, t := range from.Turns {
		for id := range rules.PlayerID(len(t.Changes)) {
			turn.SetControl(id, changed(turn.Control(id), &t.Changes[id]))
		}
		turn.Tick, turn.Hash, turn.Frame.Commands = first+rules.Tick(n), t.Hash, nil
		for _, c := range t.Commands {
			command := rules.Command{
				Kind: rules.CommandKind(c.Kind), Player: rules.PlayerID(c.Player), Team: arena.Team(c.Team),
				Score: rules.Score{Kills: c.Kills, Deaths: c.Deaths, Points: c.Points}, Profile: rules.Profile{Party: c.Party},
			}
			copy(command.Profile.Name[:], c.Name)
			copy(command.Profile.Key[:], c.Key)
			turn.Frame.Commands = append(turn.Frame.Commands, command)
		}
		dst = append(dst, turn)
	}
	return dst
}

// stepBatch gathers one chunk of a client's steps.
type stepBatch struct {
	stored.Steps
	own    match.Control
	extras extraBatch
}

func centimetres(m fixed.Metres) uint32 {
	return uint32(min(max((int64(m)*100+int64(fixed.Metre)/2)/int64(fixed.Metre), 0), 1<<16-1))
}

func (b *stepBatch) add(s *Step) {
	b.extras.add(len(b.Steps.Steps), 0, s.Input)
	step := stored.Step{
		Input:  change(&b.own, match.Control{Input: s.Input}),
		Behind: uint32(s.Tick - s.Confirmed), Owed: uint32(s.Confirmed - s.Basis), Waiting: uint32(s.Tick - s.Predicted),
		Astray: s.Astray, RolledBack: s.RolledBack, Correction: centimetres(s.Correction), Hash: s.Hash,
	}
	step.Strained = step.Owed != 0 || step.Waiting != 0 || step.Astray
	b.Steps.Steps = append(b.Steps.Steps, step)
}

// MaxPrediction is the most ticks that a recorded prediction may run ahead of its basis.
const MaxPrediction = 4 * rules.Second

func decodeSteps(from *stored.Steps, first rules.Tick) ([]Step, error) {
	var own match.Control
	steps := make([]Step, len(from.Steps))
	for i, s := range from.Steps {
		own = changed(own, &s.Input)
		tick := first + rules.Tick(i)
		basis, predicted := int64(tick)-int64(s.Behind)-int64(s.Owed), int64(tick)-int64(s.Waiting)
		if basis < 0 || predicted < basis || predicted-basis > int64(MaxPrediction) {
			return nil, errors.New("a step's ticks are out of order")
		}
		steps[i] = Step{
			Player: rules.PlayerID(from.Player), Tick: tick, Input: own.Input,
			Confirmed: tick - rules.Tick(s.Behind), Basis: rules.Tick(basis), Predicted: rules.Tick(predicted),
			RolledBack: s.RolledBack, Astray: s.Astray, Correction: fixed.Centimetres(int(s.Correction)), Hash: s.Hash,
		}
	}
	return steps, nil
}

// clipped returns at most limit bytes of text, as valid UTF-8.
func clipped(text string, limit int) string {
	return strings.ToValidUTF8(text[:min(len(text), limit)], "")
}

func encodeNote(n *Note, tick uint32) stored.Note {
	return stored.Note{
		Kind: byte(n.Kind), Tick: tick, Player: byte(n.Player), Target: byte(n.Target), Team: byte(n.Team), TeamOnly: n.TeamOnly,
		Name: clipped(n.Name, rules.MaxNameBytes), TargetName: clipped(n.TargetName, rules.MaxNameBytes),
		TargetKey: unpadded(n.TargetKey[:]), Text: clipped(n.Text, 512), Amount: n.Amount,
	}
}

func decodeNote(n *stored.Note) (Note, error) {
	if NoteKind(n.Kind) >= noteKindCount || arena.Team(n.Team) > arena.Resistance {
		return Note{}, errors.New("a note has an unknown kind or team")
	}
	note := Note{
		Kind: NoteKind(n.Kind), Tick: rules.Tick(n.Tick), Player: rules.PlayerID(n.Player), Target: rules.PlayerID(n.Target),
		Name: n.Name, TargetName: n.TargetName, Team: arena.Team(n.Team), TeamOnly: n.TeamOnly, Text: n.Text, Amount: n.Amount,
	}
	copy(note.TargetKey[:], n.TargetKey)
	return note, nil
}

// The bits of stored.View.Flags, and the steps of the cursor in one unit.
const (
	cursorHidden = 1 << iota
	scoreboardUp
	largeMapUp
	hasMenu = 1 << 7

	cursorGrain = 4
)

func flagIf(set bool, flag byte) byte {
	if set {
		return flag
	}
	return 0
}

func cursorSteps(units float32) int16 {
	if steps := units * cursorGrain; steps > -1<<15 && steps < 1<<15-1 {
		return int16(steps)
	}
	return 0
}
