package bot_test

import (
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
)

func across(kind arena.Kind, x, y, length float64) arena.Object {
	o := thing(kind, arena.NoTeam, x, y)
	o.Angle, o.Size.X = fixed.QuarterTurn, fixed.FromFloat(length)
	return o
}

func TestBotsUseDoorsAndBreakGlassOnlyIfThereIsNoOtherWay(t *testing.T) {
	for seed := range uint64(6) {
		for _, second := range []arena.Kind{arena.Door, arena.Wall} {
			// A window lies straight ahead of the bot, and the enemy far beyond it.
			s := newStage(t, bot.Normal, seed, rules.Deathmatch, arena.Metropolis,
				thing(arena.Spawn, arena.Resistance, 20, 30), thing(arena.Spawn, arena.Metropolis, 120, 30),
				wall(39.7, 0, 40.3, 29), across(arena.Glass, 40, 30, 2), wall(39.7, 31, 40.3, 36), across(second, 40, 37, 2), wall(39.7, 38, 40.3, 60))
			s.until(t, "getting past the wall", 60, func() bool {
				pos, _ := s.Place(0)
				return pos.X > 43*fixed.Metre
			})
			if broke := s.Openness(0) != 0; broke != (second == arena.Wall) {
				t.Errorf("seed %d: with a %v beside it, the glass is broken: %v", seed, second, broke)
			}
		}
	}
}

func TestBotsShootThroughGlassAndFencesAndHoldSandbags(t *testing.T) {
	for _, kind := range []arena.Kind{arena.Glass, arena.Fence, arena.Sandbags} {
		s := newStage(t, bot.Normal, 1, rules.Deathmatch, arena.Metropolis, across(kind, 51, 30, 8),
			thing(arena.Spawn, arena.Resistance, 50, 30), thing(arena.Spawn, arena.Metropolis, 58, 30))
		s.until(t, "a kill", 15, s.did(rules.Kill))
		if pos, _ := s.Place(0); kind == arena.Sandbags && !s.Setup.Sheltered(pos, at(58, 30)) {
			t.Errorf("the bot left the sandbags for %v", pos)
		}
	}
}

func TestBotsOverlookSomebodyInABushUntilTheyFire(t *testing.T) {
	s := newStage(t, bot.Hard, 1, rules.Deathmatch, arena.Metropolis, thing(arena.Bush, arena.NoTeam, 60, 30),
		thing(arena.Spawn, arena.Resistance, 50, 30), thing(arena.Spawn, arena.Metropolis, 60, 30),
		across(arena.Fence, 48, 30, 8), across(arena.Fence, 52, 30, 8), wall(48, 25, 52, 26), wall(48, 34, 52, 35))
	// In a match's first second everybody counts as having just drawn a weapon.
	for range 2 * rules.Second {
		rules.Step(s.World, &rules.Frame{})
	}
	for range 10 * rules.Second {
		if s.step(); s.bot.Target() != rules.Nobody {
			t.Fatal("the bot saw into the bush")
		}
	}
	s.frame.Inputs[1].Buttons = rules.Fire
	s.until(t, "an answer", 5, s.did(rules.Shot))
}
