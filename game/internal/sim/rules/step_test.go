package rules

import (
	"slices"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/internal/alloctest"
)

// brawl is a small match, crowded with everything that the rules know.
func brawl(t testing.TB, mode Mode) *World {
	t.Helper()
	objects := []arena.Object{
		wall(50, 35, 31, 1), wall(50, 65, 31, 1), wall(35, 50, 1, 31), wall(65, 50, 1, 31),
		thing(arena.Truck, 42, 44), thing(arena.Truck, 58, 56), thing(arena.Core, 46, 48), thing(arena.Extraction, 61, 39),
		thing(arena.Door, 50, 43), thing(arena.Glass, 54, 44), thing(arena.Bush, 43, 48), thing(arena.Sandbags, 58, 49),
		thing(arena.GunTruck, 43, 39), thing(arena.Buggy, 58, 46), {Kind: arena.BombSite, Pos: at(50, 50), Size: at(28, 28)},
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
	tuning.Bomb.Freeze, tuning.Bomb.Plant, tuning.Bomb.Fuse, tuning.Money.Start = Second, 10, 10*Second, 5000
	setup, err := NewSetup(m, mode, 1, tuning)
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
		held[bits%13].Order, held[bits%13].Reach = Order(bits>>48%44), uint8(bits>>56)
		frames[tick].Inputs = held
	}
	return frames
}

func TestRollbacksOfRandomDepthMatchTheStraightRun(t *testing.T) {
	var seen [EventKindCount]int
	for seed, mode := range []Mode{Raid, Raid, Deathmatch, Bomb, GunGame, FreeForAll, GunGame, GunGame} {
		seed := uint64(seed)
		frames, wrong := mash(seed, 3000), mash(seed+100, 3000)
		straight := brawl(t, mode)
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
	for _, kind := range []EventKind{Kill, Ricochet, Explosion, Crash, Boarded, Alighted, Wrecked, PickedUp, CoreTaken, RoundEnded, Left, Bought, BombPlanted, SmokeBurst, Dropped, Promoted} {
		if seen[kind] == 0 {
			t.Errorf("the brawl never had an event of kind %d", kind)
		}
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	for _, mode := range Latest.Modes() {
		w, frames := brawl(t, mode), mash(1, 1200)
		start := w.Clone()
		play := func() {
			w.CopyFrom(start.Cosmos)
			for i := range frames {
				Step(w, &frames[i])
				w.Hash()
			}
		}
		if n := alloctest.Count(play); n != 0 {
			t.Errorf("%s: %v allocations in %d ticks", mode, n, len(frames))
		}
	}
}
