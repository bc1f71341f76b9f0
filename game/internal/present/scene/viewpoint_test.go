package scene

import (
	"slices"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// throw has a player throw a grenade half way to the other, and steps until it bursts.
func (d *duel) throw(id rules.PlayerID, grenade rules.Weapon) {
	*d.world.Player(id).Gun() = rules.Gun{Weapon: grenade, Loaded: 1}
	d.frame.Inputs[id].Buttons, d.frame.Inputs[id].Reach = rules.Throw, rules.ReachOf(5*fixed.Metre)
	d.step()
	d.frame.Inputs[id].Buttons = 0
	d.unseen(int(d.world.Setup.Tuning.Grenade.Fuse))
}

func TestSmokeHidesAnEnemy(t *testing.T) {
	d := newDuel()
	d.throw(0, rules.Smoke)
	d.unseen(30)
	if s := d.step(); len(s.Clouds) != 1 || !s.Person(1).Hidden {
		t.Errorf("%v leave the enemy in sight", s.Clouds)
	}
}

func TestAFlashHidesEverybodyUntilItWearsOff(t *testing.T) {
	d := newDuel()
	d.throw(1, rules.Flash)
	if s := d.step(); s.Blindness != 1 || !s.Person(1).Hidden {
		t.Errorf("at a blindness of %v the enemy is in sight", s.Blindness)
	}
	d.unseen(int(d.world.Setup.Tuning.Grenade.FlashTime))
	if s := d.step(); s.Blindness != 0 || s.Person(1).Hidden {
		t.Errorf("the blindness is still %v", s.Blindness)
	}
}

func TestWhereAllPlayAloneEverybodyElseIsAnOpponent(t *testing.T) {
	d := newDuelOf(rules.FreeForAll)
	d.world.Player(1).Team = d.world.Player(0).Team
	d.put(1, Vec{20, 30})
	if s := d.capture(nil); s.Person(1).Team != s.Team.Opponent() || !s.Person(1).Hidden || s.Person(0).Team != s.Team {
		t.Errorf("the viewer is of %v, and sees %+v", s.Team, s.People)
	}
}

func TestWhoeverIsOutOfTheRoundSeesOnlyWhatTheirTeamDoes(t *testing.T) {
	for mode, hidden := range map[rules.Mode]bool{rules.Deathmatch: false, rules.Bomb: true} {
		d := newDuelOf(mode)
		me := d.world.Player(0)
		me.Status, me.Fell = rules.Dead, Vec{20, 20}.Fixed()
		if s := d.capture(nil); s.Team != arena.Metropolis || s.Person(1).Hidden != hidden {
			t.Errorf("%v: the enemy is hidden: %v", mode, !hidden)
		}
	}
}

func TestARocketsBlastLeavesNoTracer(t *testing.T) {
	d := newDuel()
	hit := rules.Event{Kind: rules.Hit, Weapon: rules.Launcher, Player: 1, Pellet: 16, From: Vec{23, 20}.Fixed(), Pos: Vec{20, 20}.Fixed()}
	d.unseen(1)
	s := d.capture([]rules.Event{hit})
	if len(s.Tracers) > 0 || !slices.ContainsFunc(s.Effects, func(e Effect) bool { return e.Kind == rules.Hit }) {
		t.Errorf("tracers %v, effects %v", s.Tracers, s.Effects)
	}
}
