package rules

import (
	"slices"
	"strings"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

func TestAMapWithAHeapOfPropsIsRefused(t *testing.T) {
	m := yardMap(t, slices.Repeat([]arena.Object{thing(arena.Crate, 50, 50)}, arena.MaxHeap+1)...)
	if _, err := NewSetup(m, Deathmatch, 1, DefaultTuning()); err == nil || !strings.Contains(err.Error(), "Crate at (50, 50) is over the limit") {
		t.Error(err)
	}
}

func TestAMatchGoesFromWarmUpThroughResultsToTheNextRound(t *testing.T) {
	setup, err := NewSetup(yardMap(t, thing(arena.Crate, 50, 50)), Deathmatch, 1, DefaultTuning())
	if err != nil {
		t.Fatal(err)
	}
	y, times := &yard{World: NewWorld(setup)}, &setup.Tuning.Round
	expect := func(phase Phase, round uint16) {
		t.Helper()
		if m := y.Match(); m.Phase != phase || m.Round != round {
			t.Fatalf("want phase %d of round %d: %+v", phase, round, m)
		}
	}
	y.command(joining(0, arena.NoTeam, 0))
	y.run(2 * times.WarmUp)
	expect(WarmUp, 0)
	y.command(joining(1, arena.NoTeam, 0))
	y.run(times.WarmUp)
	expect(Playing, 1)
	crate, _ := y.Bodies.At(0)
	y.teleport(crate, at(60, 60), 5)
	y.kill(0, Event{Player: 1, Team: arena.Resistance})
	y.run(times.Deathmatch)
	expect(Results, 1)
	if y.Match().Winner != arena.Resistance || y.hurt(1, Event{Player: Nobody, Amount: 10}) {
		t.Errorf("the Resistance should have won and be safe: %+v", y.Match())
	}
	y.run(setup.Tuning.Match.Results)
	expect(Playing, 2)
	if y.Bodies.Get(crate).Pos != at(50, 50) || y.Match().Points != [3]int32{} {
		t.Errorf("the round didn't start afresh: %+v", y.Match())
	}
	y.command(Command{Kind: Spectate, Player: 1})
	y.run(Second)
	expect(WarmUp, 2)
}

func TestBalanceKeepsFriendsTogether(t *testing.T) {
	const m, r, bot = arena.Metropolis, arena.Resistance, 99
	for name, c := range map[string]struct {
		parties      []uint32
		joined, want []arena.Team
	}{
		"strangers alternate":        {[]uint32{0, 0, 0, 0}, nil, []arena.Team{m, r, m, r}},
		"a loner makes room":         {[]uint32{7, 0, 0, 7}, nil, []arena.Team{m, r, r, m}},
		"a bot goes first":           {[]uint32{bot, 0, 0, 0}, []arena.Team{m, m, m, r}, []arena.Team{r, m, m, r}},
		"a party moves whole":        {[]uint32{7, 7, 8, 8, 8, 0}, []arena.Team{m, m, m, m, m, r}, []arena.Team{r, r, m, m, m, r}},
		"a big party stays whole":    {[]uint32{7, 7, 7, 0}, []arena.Team{m, m, m, r}, []arena.Team{m, m, m, r}},
		"a party alone plays itself": {[]uint32{7, 7}, nil, []arena.Team{m, r}},
	} {
		y := newYard(t)
		var joins []Command
		for i, party := range c.parties {
			join := joining(PlayerID(i), arena.NoTeam, party)
			if c.joined != nil {
				join.Team = c.joined[i]
			}
			if party == bot {
				join.Profile = Profile{}
			}
			joins = append(joins, join)
		}
		y.command(joins...)
		var got []arena.Team
		for _, p := range y.Players() {
			got = append(got, p.Team)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestPeopleCannotStackATeamButBotsMakeRoom(t *testing.T) {
	y := newYard(t)
	y.command(joining(0, arena.Metropolis, 0), joining(1, arena.Resistance, 0))
	stack := Command{Kind: ChooseTeam, Player: 1, Team: arena.Metropolis}
	if y.command(stack); len(y.events(ChangedTeam)) > 0 {
		t.Fatal("two against none was allowed")
	}
	y.command(Command{Kind: Join, Player: 2}, Command{Kind: Join, Player: 3})
	if y.command(stack); y.Player(1).Team != arena.Metropolis || y.TeamSizes() != [3]int{0, 2, 2} {
		t.Errorf("teams %v", y.TeamSizes())
	}
}

func raidYard(t *testing.T) *yard {
	t.Helper()
	y := playOn(t, yardMap(t, thing(arena.Core, 20, 54), thing(arena.Extraction, 100, 50), thing(arena.Truck, 20, 50)), Raid)
	y.command(joining(0, arena.Metropolis, 0), joining(1, arena.Resistance, 0), Command{Kind: Restart})
	return y
}

func TestTheResistanceWinsByDrivingTheCoreOut(t *testing.T) {
	y := raidYard(t)
	driver := y.crew(arena.Resistance, 0, 1)[0]
	y.run(y.Setup.Tuning.Raid.Winch)
	y.hold(driver, 0, -1, 0)
	y.run(7 * Second)
	if m := y.Match(); len(y.events(CoreLoaded)) != 1 || m.Phase != Results || m.Winner != arena.Resistance || y.Player(driver).Score.Points != extractPoints {
		t.Errorf("%+v, %+v", m, y.Core())
	}
}

func TestADraggedCoreIsSlowGoesBackAndMetropolisWinsOnTime(t *testing.T) {
	y := raidYard(t)
	y.put(1, at(20, 55.5))
	y.tap(1, Use)
	y.hold(1, 0, 1, Sprint)
	y.run(4 * Second)
	if pos, _ := y.CorePlace(); !pos.Within(at(20, 63.5), fixed.Metre) {
		t.Fatalf("after 4 s of dragging the core is at %v", pos)
	}
	y.tap(1, Use)
	y.run(y.Setup.Tuning.Raid.Return)
	if pos, _ := y.CorePlace(); pos != at(20, 54) {
		t.Errorf("the core stayed at %v", pos)
	}
	y.run(y.Match().PhaseEnds - y.Tick())
	if m := y.Match(); m.Phase != Results || m.Winner != arena.Metropolis {
		t.Errorf("%+v", m)
	}
}

func TestAWreckDropsTheCore(t *testing.T) {
	y := raidYard(t)
	y.crew(arena.Resistance, 0, 1)
	y.run(y.Setup.Tuning.Raid.Winch)
	y.damageTruck(0, Event{Player: 0, Team: arena.Metropolis, Amount: 1 << 20})
	y.run(1)
	if y.Core().Truck != NoTruck || y.Bodies.Get(y.Core().Body) == nil || len(y.events(CoreDropped)) != 1 {
		t.Errorf("%+v", y.Core())
	}
}
