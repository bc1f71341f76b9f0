package seal

import (
	"encoding/binary"

	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// appendTurn writes the signed form of a turn, as docs/formats/recording.md gives it.
// A field that a later ruleset adds to an input or a command is written only under its feature.
func appendTurn(data []byte, ruleset rules.Ruleset, t *match.Turn, stateHash uint32) []byte {
	const endOfInputs = 255
	le := binary.LittleEndian
	data = le.AppendUint32(data, stateHash)
	for id := range rules.PlayerID(rules.MaxPlayers) {
		c := t.Control(id)
		if c.Input = ruleset.Accept(c.Input); c == (match.Control{}) {
			continue
		}
		var substituted byte
		if c.Substituted {
			substituted = 1
		}
		data = le.AppendUint16(append(data, byte(id)), uint16(c.Input.Aim))
		data = append(data, byte(c.Input.Move), byte(c.Input.Buttons), c.Lag, substituted)
		if ruleset.Has(rules.Arsenal) {
			data = append(data, byte(c.Input.Order), c.Input.Reach)
		}
	}
	data = le.AppendUint16(append(data, endOfInputs), uint16(len(t.Frame.Commands)))
	for i := range t.Frame.Commands {
		c := &t.Frame.Commands[i]
		data = append(data, byte(c.Kind), byte(c.Player), byte(c.Team))
		for _, n := range [...]int32{c.Score.Kills, c.Score.Deaths, c.Score.Points} {
			data = le.AppendUint32(data, uint32(n))
		}
		data = append(append(data, c.Profile.Name[:48]...), c.Profile.Key[:32]...)
		data = le.AppendUint32(data, c.Profile.Party)
	}
	return data
}
