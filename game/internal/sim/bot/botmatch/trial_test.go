package botmatch

import (
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/arena/design"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
)

const minute = 60 * rules.Second

func setupOf(t testing.TB, name string, mode rules.Mode, seed uint64) *rules.Setup {
	t.Helper()
	m, _, err := arena.Load(name)
	if name == "large" {
		m, err = design.Island(seed, 1024)
	}
	if err != nil {
		t.Fatal(err)
	}
	setup, err := rules.NewSetup(m, mode, seed, rules.DefaultTuning())
	if err != nil {
		t.Fatal(err)
	}
	return setup
}

func TestBotsMakeAGameOfEveryMapWithTrucks(t *testing.T) {
	for _, name := range []string{"arena", "town", "island", "large"} {
		for _, mode := range []rules.Mode{rules.Deathmatch, rules.Raid} {
			m := New(setupOf(t, name, mode, 1), Mixed(16))
			for m.World.Match().Stats.Rounds == 0 && m.World.Tick() < 5*minute {
				m.Play(minute)
			}
			if s := m.World.Match().Stats; s.Rounds == 0 || s.Kills < 10 || s.TruckMetres < 100 || s.MaxRiders < 3 {
				t.Errorf("%s, %s: %+v", name, mode, s)
			}
			for _, kind := range []rules.EventKind{rules.Reloading, rules.Dashed, rules.Thrown, rules.PickedUp, rules.Alighted} {
				if m.Events[kind] == 0 {
					t.Errorf("%s, %s: no event of kind %d", name, mode, kind)
				}
			}
			if m.Worst.Ticks >= 20*rules.Second {
				t.Errorf("%s, %s: stalled: %+v", name, mode, m.Worst)
			}
			botSeconds := 16 * int(m.World.Tick()/rules.Second)
			if m.MoveChanges > 3*botSeconds || m.ButtonChanges > 3*botSeconds || m.AimChanges > 40*botSeconds {
				t.Errorf("%s, %s: the inputs are busier than a person's: %+v", name, mode, m.Tally)
			}
		}
	}
}

// finish plays until a match is over.
func finish(t *testing.T, name string, mode rules.Mode, bots int) *Game {
	t.Helper()
	m := New(setupOf(t, name, mode, 1), Mixed(bots))
	for !m.World.MatchOver() {
		if m.Play(rules.Second); m.World.Tick() > 20*minute {
			t.Fatalf("%s, %s: the match never ends", name, mode)
		}
	}
	if m.Worst.Ticks >= 20*rules.Second {
		t.Errorf("%s, %s: stalled: %+v", name, mode, m.Worst)
	}
	return m
}

func TestBotsBuyPlantDefuseAndThrowSmokeOnEveryMap(t *testing.T) {
	defused := 0
	for _, name := range arena.BuiltinNames() {
		m := finish(t, name, rules.Bomb, 10)
		defused += m.Events[rules.BombDefused]
		for _, kind := range []rules.EventKind{rules.Bought, rules.BombPlanted, rules.SmokeBurst, rules.FlashBurst, rules.PickedUp, rules.SidesSwapped} {
			if m.Events[kind] == 0 {
				t.Errorf("%s: no event of kind %d", name, kind)
			}
		}
	}
	if defused == 0 {
		t.Error("no bomb was defused on any map")
	}
}

func TestBotsWinTheModesWithoutTeamsBeforeTimeIsUp(t *testing.T) {
	for _, mode := range []rules.Mode{rules.FreeForAll, rules.GunGame} {
		w := finish(t, "docks", mode, 12).World
		if c := w.Contest(); c.Ending != rules.ScoreReached || c.Champion == rules.Nobody {
			t.Errorf("%s: %+v", mode, *c)
		}
	}
}

func TestBotsKillWithEveryGunAndDriveEveryVehicle(t *testing.T) {
	m := New(setupOf(t, "town", rules.Deathmatch, 1), Mixed(16))
	driven := map[arena.Kind]bool{}
	idle := func() (guns []rules.Weapon) {
		for gun := range rules.WeaponCount {
			if gun.IsGun() && m.World.KillsBy(gun) == 0 {
				guns = append(guns, gun)
			}
		}
		return guns
	}
	for len(idle()) > 0 || len(driven) < 3 {
		if m.World.Tick() > 30*minute {
			t.Fatalf("no kill with %v, and the bots drove %v", idle(), driven)
		}
		m.Play(rules.Second)
		for i, truck := range m.World.Trucks() {
			if id := rules.TruckID(i); truck.Riders[0] != rules.Nobody && m.World.TruckBody(id).Vel.Len() > 10*fixed.Metre {
				driven[m.World.Setup.Vehicle(id).Kind] = true
			}
		}
	}
}

func TestABotThatCannotMoveIsReportedAsStalled(t *testing.T) {
	setup := setupOf(t, "town", rules.Deathmatch, 1)
	setup.Tuning.Person.Acceleration = 0
	m := New(setup, Mixed(2))
	if m.Play(minute); m.Worst.Ticks < 20*rules.Second {
		t.Errorf("the worst stall is %+v", m.Worst)
	}
}

func TestBotsFightOnUnderATuningOfAlmostAllZeros(t *testing.T) {
	setup := setupOf(t, "arena", rules.Raid, 1)
	setup.Tuning = rules.Tuning{Person: setup.Tuning.Person, Grounds: setup.Tuning.Grounds, Raid: setup.Tuning.Raid}
	for gun := range setup.Tuning.Guns {
		setup.Tuning.Guns[gun] = rules.GunTuning{Pace: fixed.One, Range: 30 * fixed.Metre, Magazine: 1}
	}
	m := New(setup, Mixed(8))
	if m.Play(minute); m.Events[rules.Shot] == 0 || m.Events[rules.Boarded] == 0 {
		t.Errorf("events by kind: %v", m.Events)
	}
}

func TestTheSameSeedGivesTheSamePlay(t *testing.T) {
	play := func(seed uint64) uint64 {
		m := New(setupOf(t, "town", rules.Raid, seed), Mixed(8))
		m.Play(minute)
		return m.World.Hash()
	}
	if first := play(1); first != play(1) || first == play(2) {
		t.Error("play doesn't follow the seed")
	}
}

func TestEachSkillBeatsTheOneBelow(t *testing.T) {
	for _, better := range []bot.Skill{bot.Normal, bot.Hard} {
		worse := better - 1
		m := New(setupOf(t, "arena", rules.Deathmatch, 1), []bot.Skill{better, worse, better, worse, better, worse, better, worse})
		m.Play(5 * minute)
		var kills [2]int
		for i, n := range m.Kills {
			kills[i%2] += n
		}
		if kills[0] < kills[1]*5/4 {
			t.Errorf("%s against %s: %d kills to %d", better, worse, kills[0], kills[1])
		}
	}
}

func TestBotsCarryOnWhenTheWorldJumpsBack(t *testing.T) {
	m := New(setupOf(t, "arena", rules.Raid, 1), Mixed(16))
	past := m.World.Clone()
	for i := range rules.Tick(300) {
		m.Play(20)
		past.CopyFrom(m.World.Cosmos)
		m.Play(1 + i%15)
		m.World.CopyFrom(past.Cosmos)
	}
	if kills := m.World.Match().Stats.Kills; kills < 10 || m.Worst.Ticks >= 20*rules.Second {
		t.Errorf("%d kills, and the worst stall is %+v", kills, m.Worst)
	}
}

func BenchmarkBots(b *testing.B) {
	for _, name := range []string{"arena", "island", "large"} {
		b.Run(name, func(b *testing.B) {
			m := New(setupOf(b, name, rules.Raid, 1), Mixed(16))
			for b.Loop() {
				m.Play(1)
			}
			b.ReportMetric(float64(m.Thinking.Nanoseconds())/float64(16*b.N), "ns/bot-tick")
		})
	}
}
