package bot_test

import (
	"slices"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
)

func at(x, y float64) fixed.Vec { return fixed.Vec{X: fixed.FromFloat(x), Y: fixed.FromFloat(y)} }

func thing(kind arena.Kind, team arena.Team, x, y float64) arena.Object {
	o := arena.NewObject(kind, at(x, y))
	o.Team = team
	return o
}

func wall(x0, y0, x1, y1 float64) arena.Object {
	return arena.Object{Kind: arena.Wall, Pos: at((x0+x1)/2, (y0+y1)/2), Size: at(x1-x0, y1-y0)}
}

// stage is a flat map 200 x 60 m with a Resistance bot as player 0, and a person as player 1.
type stage struct {
	*rules.World
	bot    *bot.Bot
	frame  rules.Frame
	events []rules.Event
}

func newStage(t *testing.T, skill bot.Skill, seed uint64, mode rules.Mode, other arena.Team, objects ...arena.Object) *stage {
	t.Helper()
	field, err := terrain.New(200, 60)
	if err != nil {
		t.Fatal(err)
	}
	tuning := rules.DefaultTuning()
	tuning.Person.Protection, tuning.Round.WarmUp = 0, 600*rules.Second
	setup, err := rules.NewSetup(&arena.Map{Terrain: field, Objects: objects}, mode, seed, tuning)
	if err != nil {
		t.Fatal(err)
	}
	s := &stage{World: rules.NewWorld(setup), bot: bot.New(bot.NewAtlas(setup), 0, skill, seed)}
	s.frame.Commands = []rules.Command{
		{Kind: rules.Join, Player: 0, Team: arena.Resistance},
		{Kind: rules.Join, Player: 1, Team: other, Profile: rules.Profile{Key: [32]byte{1}}},
	}
	if other == arena.Resistance { // without an opponent, the bot would be moved to even the teams
		s.frame.Commands = append(s.frame.Commands, rules.Command{Kind: rules.Join, Player: 2, Team: arena.Metropolis, Profile: rules.Profile{Key: [32]byte{2}}})
	}
	s.step()
	return s
}

func (s *stage) step() {
	s.frame.Inputs[0] = s.bot.Input(s.World)
	s.events = rules.Step(s.World, &s.frame)
	s.frame.Commands = nil
}

// until steps until something holds, and returns the ticks that it took.
func (s *stage) until(t *testing.T, what string, seconds rules.Tick, holds func() bool) rules.Tick {
	t.Helper()
	for n := range seconds * rules.Second {
		if s.step(); holds() {
			return n + 1
		}
	}
	t.Fatalf("seed %d: not within %d s: %s", s.Setup.Seed, seconds, what)
	return 0
}

func (s *stage) did(kind rules.EventKind) func() bool {
	return func() bool {
		return slices.ContainsFunc(s.events, func(e rules.Event) bool { return e.Kind == kind && e.Player == 0 })
	}
}

func TestBotsTakeTimeToReactAndBetterOnesLess(t *testing.T) {
	var total [bot.SkillCount]rules.Tick
	for skill := range bot.SkillCount {
		for seed := range uint64(20) {
			s := newStage(t, skill, seed, rules.Deathmatch, arena.Metropolis,
				thing(arena.Spawn, arena.Resistance, 50, 30), thing(arena.Spawn, arena.Metropolis, 60, 32))
			took := s.until(t, "a shot", 5, s.did(rules.Shot))
			if took < rules.Second/6 {
				t.Errorf("seed %d: a %s bot fired after %d ticks", seed, skill, took)
			}
			total[skill] += took
			s.until(t, "a kill", 20, s.did(rules.Kill))
		}
	}
	if total[bot.Hard] >= total[bot.Normal] || total[bot.Normal] >= total[bot.Easy] {
		t.Errorf("total reaction times by skill are %v", total)
	}
}

func TestAHiddenEnemyChangesNothingUntilHeard(t *testing.T) {
	play := func(enemy rules.Input) (inputs []rules.Input) {
		s := newStage(t, bot.Hard, 1, rules.Deathmatch, arena.Metropolis, wall(55, 0, 56, 60),
			thing(arena.Spawn, arena.Resistance, 50, 30), thing(arena.Spawn, arena.Metropolis, 65, 30))
		s.frame.Inputs[1] = enemy
		for range 10 * rules.Second {
			s.step()
			inputs = append(inputs, s.frame.Inputs[0])
		}
		return inputs
	}
	still := play(rules.Input{})
	if !slices.Equal(still, play(rules.Input{Move: rules.MoveOf(0, 2), Buttons: rules.Steady})) {
		t.Error("the bot answered someone who crept about behind a wall")
	}
	if slices.Equal(still, play(rules.Input{Buttons: rules.Fire})) {
		t.Error("the bot ignored gunfire")
	}
}

func TestABotPicksUpArmour(t *testing.T) {
	s := newStage(t, bot.Normal, 1, rules.Deathmatch, arena.Metropolis, thing(arena.Armour, 0, 16, 34),
		thing(arena.Spawn, arena.Resistance, 20, 30), thing(arena.Spawn, arena.Metropolis, 190, 30))
	s.until(t, "a pickup", 4, s.did(rules.PickedUp))
}

func TestABotRidesWithAPersonAndGetsOutWhenTheyDo(t *testing.T) {
	s := newStage(t, bot.Normal, 1, rules.Deathmatch, arena.Resistance, thing(arena.Truck, 0, 20, 30),
		thing(arena.Spawn, arena.Resistance, 20, 32.5), thing(arena.Spawn, arena.Resistance, 22, 27.5), thing(arena.Spawn, arena.Metropolis, 195, 55))
	s.frame.Inputs[1].Buttons = rules.Use
	s.until(t, "the bot is a passenger", 6, func() bool { return s.Player(0).Status == rules.Riding && s.Player(0).Seat > 0 })
	s.frame.Inputs[1] = rules.Input{Move: rules.MoveOf(0, -2)}
	s.until(t, "they drive 80 m", 15, func() bool { return s.TruckBody(0).Pos.X > 100*fixed.Metre })
	s.frame.Inputs[1] = rules.Input{Buttons: rules.Sprint}
	s.until(t, "the truck stops", 10, func() bool { return s.TruckBody(0).Vel.Len() < fixed.Metre })
	if s.Player(0).Status != rules.Riding {
		t.Fatal("the bot jumped out on the way")
	}
	s.frame.Inputs[1].Buttons = rules.Use
	s.until(t, "the bot gets out", 2, s.did(rules.Alighted))
}

func TestARaiderBacksATruckOutOfAGarageAndBringsTheCoreHome(t *testing.T) {
	drove := 0
	for seed := range uint64(8) {
		truck := thing(arena.Truck, 0, 14, 30)
		truck.Angle = fixed.HalfTurn
		s := newStage(t, bot.Normal, seed, rules.Raid, arena.Resistance, truck, wall(10, 26, 11, 34), wall(10, 26, 18, 27), wall(10, 33, 18, 34),
			wall(90, 12, 92, 60), thing(arena.Core, 0, 180, 40), thing(arena.Extraction, 0, 30, 10),
			thing(arena.Spawn, arena.Resistance, 22, 36), thing(arena.Spawn, arena.Resistance, 22, 40), thing(arena.Spawn, arena.Metropolis, 195, 30))
		loaded := false
		s.until(t, "the core arrives", 160, func() bool {
			loaded = loaded || s.did(rules.CoreLoaded)()
			core, _ := s.CorePlace()
			return core.Within(s.Setup.Extraction.Pos, s.Setup.Extraction.Size.X/2+fixed.Metre)
		})
		if loaded {
			drove++
		}
	}
	if drove < 4 {
		t.Errorf("only %d of 8 raiders used the truck", drove)
	}
}

func TestCallSignsDiffer(t *testing.T) {
	for seed := range uint64(10) {
		taken := map[string]bool{"": true}
		for id := range rules.PlayerID(rules.MaxPlayers) {
			name := bot.Name(seed, id)
			if taken[name] {
				t.Fatalf("seed %d: player %d is %q", seed, id, name)
			}
			taken[name] = true
		}
	}
}

func TestSkillsParse(t *testing.T) {
	for skill := range bot.SkillCount + 1 {
		if got, err := bot.ParseSkill(skill.String()); (err == nil) != (skill < bot.SkillCount) || err == nil && got != skill {
			t.Errorf("%s parses as %s, %v", skill, got, err)
		}
	}
}
