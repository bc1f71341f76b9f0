package rules

import (
	"strings"
	"testing"
	"unsafe"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// FuzzStateFromOutside sends a world a state with one damaged byte of a
// component. The world must refuse it, or else be able to play on from it.
func FuzzStateFromOutside(f *testing.F) {
	random := fixed.Rand(1)
	for range 660 {
		f.Add(uint8(random.Uint64()), uint16(random.Uint64()), uint8(random.Uint64()))
	}
	type worlds struct{ initial, source, damaged, receiver *World }
	var byMode []worlds
	frames := mash(2, 700)
	for _, mode := range []Mode{Raid, Bomb, GunGame} {
		initial := brawl(f, mode)
		source := initial.Clone()
		for i := range 600 {
			Step(source, &frames[i])
		}
		source.Bullets.Add(Bullet{From: at(40, 40), Vel: at(20, 20), Left: 599, Expires: 650, Weapon: Launcher, Truck: NoTruck})
		source.Drops.Add(Drop{Pos: at(46, 48), Expires: 690, Gun: Gun{Weapon: Sniper}})
		source.smokes.Add(smoke{Pos: at(50, 50), Burst: 500})
		byMode = append(byMode, worlds{initial, source, initial.Clone(), initial.Clone()})
	}
	f.Fuzz(func(t *testing.T, store uint8, place uint16, value uint8) {
		w := byMode[int(store)/damageable%len(byMode)]
		w.damaged.CopyFrom(w.source.Cosmos)
		w.receiver.CopyFrom(w.initial.Cosmos)
		damage(w.damaged, store, int(place), value)
		if err := w.receiver.ApplyDelta(w.damaged.AppendDelta(nil, w.initial.Cosmos)); err != nil {
			if !w.receiver.Equal(w.initial.Cosmos) {
				t.Fatalf("a refused state (%v) changed the world", err)
			}
			return
		}
		for i := 600; i < len(frames); i++ {
			id := PlayerID(i % 13)
			w.receiver.UseOf(id)
			w.receiver.CanSee(id, at(46, 48))
			w.receiver.BombPlace()
			w.receiver.BombProgress()
			Step(w.receiver, &frames[i])
		}
	})
}

func TestImpossibleStatesAreRefused(t *testing.T) {
	for _, c := range []struct {
		want  string
		spoil func(*World)
	}{
		{"player 0", func(w *World) { w.players.Edit(0).Status = Riding }},
		{"truck 0", func(w *World) { w.trucks.Edit(0).Riders[2] = 0 }},
		{"core", func(w *World) { w.core.Edit(0).Truck = 9 }},
		{"bullet 0", func(w *World) { w.Bullets.Add(Bullet{Weapon: Ramming}) }},
		{"tables", func(w *World) { w.match.Resize(0) }},
		{"tables", func(w *World) { w.kits.Resize(1) }},
		{"kit of player 0", func(w *World) { w.kits.Edit(0).pack.Push(Gun{Weapon: Sniper}) }},
		{"kit of player 0", func(w *World) { w.players.Edit(0).Gun().Weapon = Turret }},
		{"kit of player 0", func(w *World) { w.kits.Edit(0).Level = 17 }},
		{"kit of player 0", func(w *World) { w.kits.Edit(0).Loadout.Primary = WeaponCount }},
		{"drop 0", func(w *World) { w.Drops.Add(Drop{Gun: Gun{Weapon: Turret}}) }},
		{"contest", func(w *World) { w.contest.Edit(0).Champion = MaxPlayers }},
		{"bomb", func(w *World) { w.bomb.Edit(0).State = Planted }},
		{"bomb", func(w *World) { w.bomb.Edit(0).Carrier = 0 }},
	} {
		y := newYard(t, thing(arena.Truck, 50, 50))
		y.add(arena.Metropolis, at(20, 20))
		spoilt := y.Clone()
		c.spoil(spoilt)
		if err := y.ApplyDelta(spoilt.AppendDelta(nil, y.Cosmos)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want an error about %q, got %v", c.want, err)
		}
	}
}

// damageable is the number of stores that damage knows.
const damageable = 11

func damage(w *World, store uint8, place int, value byte) {
	item := place >> 8
	switch store % damageable {
	case 0:
		overwrite(w.players.Edit(item%w.players.Len()), place, value)
	case 1:
		overwrite(w.trucks.Edit(item%w.trucks.Len()), place, value)
	case 2:
		overwrite(w.core.Edit(0), place, value)
	case 3:
		overwrite(w.match.Edit(0), place, value)
	case 4:
		id, _ := w.Bullets.At(item % w.Bullets.Slots())
		overwrite(w.Bullets.Edit(id), place, value)
	case 5:
		overwrite(w.kits.Edit(item%w.kits.Len()), place, value)
	case 6:
		overwrite(w.contest.Edit(0), place, value)
	case 7:
		overwrite(w.bomb.Edit(0), place, value)
	case 8:
		id, _ := w.Drops.At(item % w.Drops.Slots())
		overwrite(w.Drops.Edit(id), place, value)
	case 9:
		id, _ := w.smokes.At(item % w.smokes.Slots())
		overwrite(w.smokes.Edit(id), place, value)
	default:
		id, _ := w.Bodies.At(item % w.Bodies.Slots())
		overwrite(w.Bodies.Edit(id), place, value)
	}
}

func overwrite[T any](item *T, place int, value byte) {
	if item != nil {
		bytes := unsafe.Slice((*byte)(unsafe.Pointer(item)), unsafe.Sizeof(*item))
		bytes[place&0xff%len(bytes)] = value
	}
}
