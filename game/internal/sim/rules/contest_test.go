package rules

import (
	"slices"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

func TestSidesSwapAtHalfTimeAndWinsFollowThePlayers(t *testing.T) {
	for _, mode := range []Mode{Bomb, Raid} {
		y := contestOn(t, mode, thing(arena.BombSite, 60, 20), thing(arena.Core, 20, 20), thing(arena.Extraction, 150, 20))
		y.Setup.Tuning.SetLimits(mode, 3, 0, false)
		for range 2 {
			y.endRound(arena.Metropolis, TimeUp)
			y.nextRound()
		}
		if y.Player(guard).Team != arena.Resistance || y.Player(raider).Team != arena.Metropolis || y.Match().Wins != [3]int32{0, 0, 2} ||
			len(y.events(SidesSwapped)) != 1 || y.Kit(guard).Money != 800 {
			t.Fatalf("%s: at half-time the first player is %v with %d, and wins are %v", mode, y.Player(guard).Team, y.Kit(guard).Money, y.Match().Wins)
		}
		y.endRound(arena.Resistance, Eliminated)
		if c := y.Contest(); !y.MatchOver() || c.Winner != arena.Resistance || c.RoundWins != [3]uint32{0, 2, 1} {
			t.Errorf("%s: %+v", mode, *c)
		}
	}
}

func TestAMatchWhoseHalvesAreEvenIsADraw(t *testing.T) {
	y := bombYard(t)
	y.Setup.Tuning.SetLimits(Bomb, 2, 0, false)
	y.wipe(arena.Metropolis)
	y.nextRound()
	if y.wipe(arena.Metropolis); !y.MatchOver() || y.Contest().Winner != arena.NoTeam {
		t.Errorf("%+v", *y.Contest())
	}
}

func TestAMatchEndsWithItsRecordsAndThenANewOneStarts(t *testing.T) {
	y := contestOn(t, Deathmatch)
	y.Setup.Tuning.SetLimits(Deathmatch, 1, 0, false)
	y.put(guard, at(20, 20))
	y.put(raider, at(26, 20))
	for _, target := range []fixed.Vec{at(26, 20), at(20, 0), at(26, 20), at(26, 20)} {
		y.aim(guard, target)
		y.tap(guard, Fire)
		y.run(Second / 2)
	}
	y.slay(otherGuard, raider, Knife)
	y.run(1)
	if r := y.Kit(guard).Record; r != (Record{Assists: 1, Damage: 45, Fired: 4, Hits: 3}) || r.Accuracy() != fixed.Percent(75) {
		t.Errorf("the helper's record is %+v", r)
	}
	if r := y.Kit(otherGuard).Record; r != (Record{Damage: 125 - 45}) {
		t.Errorf("the killer's record is %+v", r)
	}
	if c, ends := y.Contest(), y.events(MatchEnded); !y.MatchOver() || c.Best != otherGuard || len(ends) != 1 || ends[0].Team != arena.Metropolis {
		t.Fatalf("%+v, %+v", *c, ends)
	}
	if y.run(y.Setup.Tuning.Match.Results - 1); !y.MatchOver() || y.Player(otherGuard).Score.Kills != 1 {
		t.Error("the results didn't stand")
	}
	if y.run(1); y.MatchOver() || y.Player(otherGuard).Score != (Score{}) || y.Kit(guard).Record != (Record{}) || y.Contest().Matches != 1 {
		t.Errorf("the next match starts with %+v and %+v", y.Player(otherGuard).Score, *y.Contest())
	}
}

func TestAScratchIsNoAssistAndNeitherIsAPredecessorsWound(t *testing.T) {
	y := contestOn(t, Deathmatch)
	y.wound(guard, raider, Pistol, 24)
	y.wound(guard, otherRaider, Pistol, 60)
	y.slay(otherGuard, raider, Rifle)
	y.command(Command{Kind: Leave, Player: guard})
	y.command(joining(guard, arena.Metropolis, 0))
	if y.slay(otherGuard, otherRaider, Rifle); len(y.events(Kill)) != 2 || len(y.events(Assist)) > 0 {
		t.Errorf("assists: %+v", y.events(Assist))
	}
}

func TestFriendlyFireHurtsOnlyIfItIsOnAndCostsPoints(t *testing.T) {
	for _, on := range []bool{false, true} {
		y := contestOn(t, Deathmatch)
		y.Setup.Tuning.SetLimits(Deathmatch, 0, 0, on)
		y.put(guard, at(20, 20))
		y.put(otherGuard, at(24, 20))
		y.hold(guard, 0, 0, Fire)
		y.run(2 * Second)
		if kills := y.events(Kill); (len(kills) == 1) != on || on && (!kills[0].Friendly || y.Player(guard).Score != Score{Points: -killPoints}) {
			t.Errorf("friendly fire %v: %+v, %+v", on, kills, y.Player(guard).Score)
		}
	}
}

func TestInAFreeForAllEverybodyIsAnEnemyAndOneWins(t *testing.T) {
	y := contestOn(t, FreeForAll)
	y.Setup.Tuning.SetLimits(FreeForAll, 2, 0, false)
	y.put(guard, at(20, 20))
	y.put(otherGuard, at(24, 20))
	y.hold(guard, 0, 0, Fire)
	y.run(2 * Second)
	if y.Player(guard).Score.Kills != 1 || y.Player(guard).Health != 100 || y.Leader() != guard || y.MatchOver() {
		t.Fatalf("kills: %+v", y.events(Kill))
	}
	y.slay(raider, raider, Blast)
	y.slay(guard, otherRaider, Rifle)
	if y.run(1); !y.MatchOver() || y.Contest().Champion != guard || y.Player(raider).Score.Kills != 0 {
		t.Errorf("%+v", *y.Contest())
	}
}

func TestAGunGameGoesUpTheLadderAndEndsWithTheKnife(t *testing.T) {
	y := contestOn(t, GunGame, thing(arena.Shotgun, 50, 50), thing(arena.Health, 60, 50))
	y.order(guard, Get(Sniper))
	for _, gun := range allGuns() {
		if !slices.Contains(Ladder(), gun) {
			t.Errorf("the ladder lacks the %s", gun)
		}
	}
	for level, weapon := range Ladder() {
		if y.Player(guard).Gun().Weapon != weapon || y.MatchOver() || len(y.lying()) > 0 || len(y.Setup.Pickups) != 1 {
			t.Fatalf("at level %d the player has %v, and %v lie about", level, y.carried(guard), y.lying())
		}
		y.slay(guard, otherRaider, Ramming) // which promotes nobody
		y.slay(guard, raider, weapon)
		y.run(y.Setup.Tuning.Round.Respawn + 1)
	}
	if !y.MatchOver() || y.Contest().Champion != guard || y.KillsBy(Knife) != 1 {
		t.Errorf("%+v", *y.Contest())
	}
}

func TestAKnifeSetsItsVictimBackALevel(t *testing.T) {
	y := contestOn(t, GunGame)
	y.slay(guard, otherGuard, Ladder()[0])
	y.slay(raider, guard, Knife)
	if y.run(y.Setup.Tuning.Round.Respawn + 1); y.Player(guard).Gun().Weapon != Ladder()[0] || y.Player(raider).Gun().Weapon != Ladder()[1] {
		t.Errorf("the victim has %v and the killer %v", y.carried(guard), y.carried(raider))
	}
}
