package rules

import (
	"slices"
	"strings"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// brawl is a small raid, crowded with everything that the rules know.
func brawl(t testing.TB) *World {
	t.Helper()
	objects := []arena.Object{
		wall(50, 35, 31, 1), wall(50, 65, 31, 1), wall(35, 50, 1, 31), wall(65, 50, 1, 31),
		thing(arena.Truck, 42, 44), thing(arena.Truck, 58, 56), thing(arena.Core, 46, 48), thing(arena.Extraction, 61, 39),
		thing(arena.Door, 50, 43), thing(arena.Glass, 54, 44), thing(arena.Bush, 43, 48), thing(arena.Sandbags, 58, 49),
	}
	for i := range 24 {
		objects = append(objects, thing(arena.Crate+arena.Kind(i%3), float64(38+i%12*2), float64(52+i/12*9)))
	}
	for i := range 6 {
		objects = append(objects, thing(arena.Health+arena.Kind(i), float64(40+4*i), 47), thing(arena.Spawn, float64(40+3*i), float64(46+i)+0.5))
	}
	m := yardMap(t, objects...)
	m.Objects = m.Objects[:len(objects)]
	tuning := DefaultTuning()
	tuning.Round.WarmUp, tuning.Raid.Time, tuning.Round.Results, tuning.Truck.Health = Second, 25*Second, Second, 300
	tuning.Raid.AttackerRespawn, tuning.Raid.DefenderRespawn = Second, Second
	setup, err := NewSetup(m, Raid, 1, tuning)
	if err != nil {
		t.Fatal(err)
	}
	return NewWorld(setup)
}

// mash returns frames of random inputs and commands, some of them out of range.
func mash(seed uint64, ticks int) []Frame {
	random, frames := fixed.Rand(seed), make([]Frame, ticks)
	var held [MaxPlayers]Input
	for tick := range frames {
		if bits := random.Uint64(); tick < 40 || bits%30 == 0 {
			command := Command{Kind: CommandKind(bits >> 8 % 12), Player: PlayerID(bits >> 16 % 13), Team: arena.Team(bits >> 24 % 4)}
			if tick < 40 || command.Kind > CommandKindCount {
				command.Kind = Join
			}
			if command.Kind != Restart || bits>>32%4 == 0 {
				frames[tick].Commands = []Command{command}
			}
		}
		bits := random.Uint64()
		held[bits%13] = Input{Aim: Aim(bits >> 8), Move: Move(bits >> 24 % 27), Buttons: Buttons(bits>>32) & (Buttons(bits>>40) | Fire)}
		frames[tick].Inputs = held
	}
	return frames
}

func TestRollbacksOfRandomDepthMatchTheStraightRun(t *testing.T) {
	var seen [EventKindCount]int
	for seed := range uint64(4) {
		frames, wrong := mash(seed, 3000), mash(seed+100, 3000)
		straight := brawl(t)
		confirmed, predicted := straight.Clone(), straight.Clone()
		random := fixed.Rand(seed)
		for tick := 0; tick < len(frames); {
			depth := min(int(random.Between(1, 12)), len(frames)-tick)
			for i := range depth {
				Step(predicted, &wrong[tick+i])
			}
			predicted.Rollback(confirmed.Cosmos)
			for range depth {
				want := Step(straight, &frames[tick])
				Step(confirmed, &frames[tick])
				if got := Step(predicted, &frames[tick]); !slices.Equal(got, want) {
					t.Fatalf("seed %d, tick %d: events %+v, want %+v", seed, tick, got, want)
				}
				for _, e := range want {
					seen[e.Kind]++
				}
				tick++
			}
			if !predicted.Equal(straight.Cosmos) || predicted.Hash() != straight.Rehash() {
				t.Fatalf("seed %d: the worlds differ at tick %d, after a rollback of %d", seed, tick, depth)
			}
			if err := straight.validate(); err != nil {
				t.Fatalf("seed %d, tick %d: %v", seed, tick, err)
			}
		}
	}
	for _, kind := range []EventKind{Kill, Ricochet, Explosion, Crash, Boarded, Alighted, Wrecked, PickedUp, CoreTaken, RoundEnded, Left} {
		if seen[kind] == 0 {
			t.Errorf("the brawl never had an event of kind %d", kind)
		}
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	w, frames := brawl(t), mash(1, 1200)
	start := w.Clone()
	play := func() {
		w.CopyFrom(start.Cosmos)
		for i := range frames {
			Step(w, &frames[i])
			w.Hash()
		}
	}
	if n := testing.AllocsPerRun(2, play); n != 0 {
		t.Errorf("%v allocations in %d ticks", n, len(frames))
	}
}

// FuzzStateFromOutside sends a world a state with one damaged byte of a
// component. The world must refuse it, or else be able to play on from it.
func FuzzStateFromOutside(f *testing.F) {
	random := fixed.Rand(1)
	for range 400 {
		f.Add(uint8(random.Uint64()), uint16(random.Uint64()), uint8(random.Uint64()))
	}
	initial, frames := brawl(f), mash(2, 700)
	source, damaged, receiver := initial.Clone(), initial.Clone(), initial.Clone()
	for i := range 600 {
		Step(source, &frames[i])
	}
	f.Fuzz(func(t *testing.T, store uint8, place uint16, value uint8) {
		damaged.CopyFrom(source.Cosmos)
		receiver.CopyFrom(initial.Cosmos)
		damage(damaged, store, int(place), value)
		if err := receiver.ApplyDelta(damaged.AppendDelta(nil, initial.Cosmos)); err != nil {
			if !receiver.Equal(initial.Cosmos) {
				t.Fatalf("a refused state (%v) changed the world", err)
			}
			return
		}
		for i := 600; i < len(frames); i++ {
			Step(receiver, &frames[i])
		}
	})
}

func TestImpossibleStatesAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*World){
		"player 0": func(w *World) { w.players.Edit(0).Status = Riding },
		"truck 0":  func(w *World) { w.trucks.Edit(0).Riders[2] = 0 },
		"core":     func(w *World) { w.core.Edit(0).Truck = 9 },
		"bullet 0": func(w *World) { w.Bullets.Add(Bullet{Weapon: Ramming}) },
		"tables":   func(w *World) { w.match.Resize(0) },
	} {
		y := newYard(t, thing(arena.Truck, 50, 50))
		y.add(arena.Metropolis, at(20, 20))
		spoilt := y.Clone()
		spoil(spoilt)
		if err := y.ApplyDelta(spoilt.AppendDelta(nil, y.Cosmos)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error about %q, got %v", want, err)
		}
	}
}
