package protocol

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

func randomTurn(random *rand.Rand, before *match.Turn, slots int) *match.Turn {
	turn := *before
	turn.Tick, turn.Frame.Commands = before.Tick+1, nil
	for id := range rules.PlayerID(slots) {
		c := turn.Control(id)
		switch random.IntN(8) {
		case 0:
			c.Input = match.InRange(rules.Input{Aim: rules.Aim(random.Uint32()), Move: rules.Move(random.IntN(30)), Buttons: rules.Buttons(random.Uint32())})
		case 3, 4, 5:
			c.Input.Aim = turned(c.Input.Aim, int32(id)-9)
		case 1:
			c.Lag += uint8(random.IntN(3) - 1)
		case 2:
			c.Lag, c.Substituted = uint8(random.Uint32()), random.IntN(2) == 0
		}
		turn.SetControl(id, c)
	}
	for range random.IntN(MaxCommands+1) * random.IntN(2) {
		c := rules.Command{Kind: rules.CommandKind(random.IntN(int(rules.CommandKindCount))), Player: 63, Team: arena.Team(random.IntN(3))}
		if c.Kind == rules.Join {
			c.Score = rules.Score{Kills: random.Int32(), Deaths: 2, Points: -random.Int32()}
			c.Profile = rules.Profile{Name: rules.NameOf("Žofie"), Key: [32]byte{5: byte(random.IntN(2))}, Party: random.Uint32()}
		}
		turn.Frame.Commands = append(turn.Frame.Commands, c)
	}
	return &turn
}

func TestEveryTurnCrossesTheWireExactly(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		slots := 1 + random.IntN(rules.MaxPlayers)
		own := rules.PlayerID(random.IntN(slots))
		var packer, unpacker Coder
		var turns []*match.Turn
		var packed []*PackedTurn
		last := &match.Turn{}
		play := func(ticks int) {
			turns, packed = nil, nil
			for i := range ticks {
				last = randomTurn(random, last, slots)
				turns, packed = append(turns, last), append(packed, &PackedTurn{})
				packer.Pack(packed[i], last, slots)
			}
		}
		play(20) // before the receiver joins
		var opening wire.Opening
		var first match.Turn
		if body, err := new(packer.Opening(false, slots)).AppendBinary(nil); err != nil || opening.UnmarshalBinary(body) != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if unpacker.Open(&first, last.Tick, &opening); unpacker != packer || first.Frame.Inputs != last.Frame.Inputs {
			t.Fatalf("seed %d: a newcomer starts from %+v", seed, first)
		}
		play(1 + random.IntN(MaxRunTicks))
		var sent, received wire.Run
		PackRun(&sent, packed, own)
		body, err := sent.AppendBinary(nil)
		if err == nil {
			err = received.UnmarshalBinary(body)
		}
		if err != nil || !ValidRun(&received) {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for i, want := range turns {
			var one wire.Run
			var got match.Turn
			remembered := want.Control(own)
			if remembered.Substituted {
				remembered = match.Control{Input: rules.Input{Aim: 77}, Lag: 5}
			}
			CopyTick(&one, &received, i)
			if unpacker.Unpack(&got, want.Tick, &one, own, &remembered); !reflect.DeepEqual(&got, want) {
				t.Fatalf("seed %d, turn %d:\n got %+v\nwant %+v", seed, i, got, *want)
			}
		}
	}
}

func TestASweepCostsABitAndNoiseIsNotTakenForOne(t *testing.T) {
	const ticks = 2000
	random := rand.New(rand.NewPCG(1, 0))
	var coder Coder
	var turn match.Turn
	var packed PackedTurn
	var noise, plain, sweep int
	for range ticks {
		before := turn.Control(1)
		turn.Frame.Inputs[0].Aim = turned(turn.Frame.Inputs[0].Aim, 40)
		turn.Frame.Inputs[1].Aim = turned(before.Input.Aim, random.Int32N(61)-30)
		turn.Lag[2]++ // so that the changes reach this far
		coder.Pack(&packed, &turn, 3)
		sweep, noise, plain = sweep+packed.changes[0].BitLen(), noise+packed.changes[1].BitLen(), plain+new(Diff(before, turn.Control(1))).BitLen()
	}
	if sweep > ticks*11/10 || noise > plain*102/100 {
		t.Errorf("in %d ticks a sweep took %d bits, and noise %d where plain differences take %d", ticks, sweep, noise, plain)
	}
}

func TestTheLargestTurnAndPieceFitOneDatagram(t *testing.T) {
	var turn match.Turn
	for id := range rules.PlayerID(rules.MaxPlayers) {
		turn.SetControl(id, match.Control{Input: rules.Input{Aim: rules.AimSteps / 2, Move: 24, Buttons: rules.AllButtons}, Lag: match.MaxLag, Substituted: true})
	}
	for range MaxCommands {
		turn.Frame.Commands = append(turn.Frame.Commands, rules.Command{
			Score:   rules.Score{Kills: math.MinInt32, Deaths: math.MinInt32, Points: math.MinInt32},
			Profile: rules.Profile{Name: rules.Name{47: 'x'}, Key: [32]byte{1}, Party: math.MaxUint32},
		})
	}
	snapshot := wire.Snapshot{Heard: true, Spare: math.MinInt32}
	var packed PackedTurn
	new(Coder).Pack(&packed, &turn, rules.MaxPlayers)
	PackRun(&snapshot.Run, []*PackedTurn{&packed}, 0)
	const slack = 16
	for _, size := range []int{snapshot.BitLen()/8 + slack, 1 + wire.StatePieceMaxBytes, 1 + wire.MapPieceMaxBytes} {
		if size > secure.MaxUnreliable {
			t.Errorf("%d bytes, and a datagram holds %d", size, secure.MaxUnreliable)
		}
	}
}

func TestUnwrapFindsTheNearestTick(t *testing.T) {
	for _, c := range []struct{ tick, near rules.Tick }{{0, 0}, {2048, 2047}, {2047, 2050}, {99_000, 100_000}, {101_000, 100_000}} {
		if got := Unwrap(uint16(c.tick%2048), SnapshotTickBits, c.near); got != c.tick {
			t.Errorf("tick %d near %d came out as %d", c.tick, c.near, got)
		}
	}
}

func FuzzDecodeState(f *testing.F) {
	for _, delta := range [][]byte{{1, 2, 3}, bytes.Repeat([]byte{1, 2, 3}, compressFrom)} {
		data, compressed, err := EncodeState(&wire.State{Delta: delta})
		var state wire.State
		if err != nil || compressed != (len(delta) > 3) || DecodeState(&state, data, compressed) != nil || !bytes.Equal(state.Delta, delta) {
			f.Fatalf("a delta of %d bytes did not survive: %v", len(delta), err)
		}
		f.Add(data, compressed)
	}
	f.Fuzz(func(t *testing.T, data []byte, compressed bool) {
		var state wire.State
		if DecodeState(&state, data, compressed) == nil && len(state.Delta) > match.MaxStateBytes {
			t.Fatalf("a delta of %d bytes", len(state.Delta))
		}
	})
}
