package detect_test

import (
	"strings"
	"testing"

	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/run/lab/cheat"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
)

const minute = 60 * rules.Second

// botGame is eight of the best bots on the arena, with no network. The first few have a cheat each.
type botGame struct {
	*detect.Detector
	tick  detect.Tick
	frame rules.Frame
	hands []func(*rules.World) rules.Input
}

func newMatch(t testing.TB, cheats ...cheat.Cheat) *botGame {
	t.Helper()
	arenaMap, _, err := arena.Load("arena")
	if err != nil {
		t.Fatal(err)
	}
	setup, err := rules.NewSetup(arenaMap, rules.Deathmatch, 1, rules.DefaultTuning())
	if err != nil {
		t.Fatal(err)
	}
	m := &botGame{Detector: detect.New(), tick: detect.Tick{World: rules.NewWorld(setup)}}
	atlas := bot.NewAtlas(setup)
	for id := range rules.PlayerID(8) {
		b := bot.New(atlas, id, bot.Hard, 1)
		if m.hands = append(m.hands, b.Input); int(id) < len(cheats) {
			m.hands[id] = cheats[id].Wrap(b, id, 1).Input
		}
		m.frame.Commands = append(m.frame.Commands, rules.Command{Kind: rules.Join, Player: id, Team: arena.Metropolis + arena.Team(id%2)})
	}
	return m
}

func (m *botGame) play(ticks rules.Tick) {
	for range ticks {
		for i, hand := range m.hands {
			m.frame.Inputs[i] = hand(m.tick.World)
		}
		m.tick.Events = rules.Step(m.tick.World, &m.frame)
		m.tick.At++
		m.frame.Commands = nil
		m.Observe(&m.tick)
	}
}

func TestCheatersAreFlaggedAndRankedAboveHonestPlayers(t *testing.T) {
	for _, subtle := range []bool{false, true} {
		cheats := []cheat.Cheat{{Kind: detect.Aimbot, Subtle: subtle}, {Kind: detect.Triggerbot, Subtle: subtle}, {Kind: detect.Wallhack, Subtle: subtle}}
		m := newMatch(t, cheats...)
		m.play(5 * minute)
		for rank, p := range m.Report() {
			cheater := int(p.ID) < len(cheats)
			if cheater != (rank < len(cheats)) || cheater != (len(p.Findings) > 0) || cheater != (p.Suspicion >= 1) ||
				cheater && p.Checks[cheats[p.ID].Kind].Verdict != detect.Flagged {
				t.Errorf("subtle %v: player %d has rank %d: %+v", subtle, p.ID, rank, p.Checks)
			}
			if len(p.AimError) < 100 || len(p.Reaction) < 5 {
				t.Errorf("player %d has %d aim errors and %d reactions", p.ID, len(p.AimError), len(p.Reaction))
			}
			for _, f := range p.Findings {
				if f.From > f.At || f.At > f.To || f.To-f.From > 10*rules.Second || f.Figure.Least < f.Figure.Limit || f.ServersWord ||
					!strings.HasSuffix(f.Sentence, "for the other players.") || strings.Contains(f.Sentence, "%!") {
					t.Errorf("a malformed finding: %+v", f)
				}
			}
		}
	}
}

func TestMissingDataIsNotAssessable(t *testing.T) {
	m := newMatch(t, cheat.Cheat{Kind: detect.Aimbot}, cheat.Cheat{Kind: detect.Aimbot})
	m.tick.Substituted[0], m.tick.Lag[1] = true, 90
	m.play(minute)
	for _, p := range m.Report() {
		for kind, check := range p.Checks {
			missing := p.ID < 2 || detect.Kind(kind) == detect.Speedhack
			if missing && (check.Verdict != detect.NotAssessable || check.Reason == "") || check.Kind != detect.Kind(kind) {
				t.Errorf("player %d: %+v", p.ID, check)
			}
		}
	}
}

func TestANewcomerDoesNotInheritTheSlotsFindings(t *testing.T) {
	m := newMatch(t, cheat.Cheat{Kind: detect.Aimbot})
	m.play(2 * minute)
	newcomer := rules.Profile{Key: [32]byte{7}}
	m.frame.Commands = []rules.Command{{Kind: rules.Leave}, {Kind: rules.Join, Profile: newcomer}}
	m.hands[0] = bot.New(bot.NewAtlas(m.tick.World.Setup), 0, bot.Hard, 2).Input
	m.play(2 * minute)
	players := m.Report()
	if len(players) != 9 || len(players[0].Findings) == 0 || players[0].Profile == newcomer || len(players[1].Findings) > 0 {
		t.Errorf("%d players; the first two have suspicions %.2f and %.2f", len(players), players[0].Suspicion, players[1].Suspicion)
	}
}

func TestAnEndlessQueueOfPlayersIsBounded(t *testing.T) {
	m := newMatch(t)
	m.hands = nil
	for party := range uint32(detect.MaxPlayers + 10) {
		m.frame.Commands = []rules.Command{{Kind: rules.Leave}, {Kind: rules.Join, Profile: rules.Profile{Party: party}}}
		m.tick.Arrivals = []detect.Arrival{{Player: 0}, {Player: 40}, {Player: rules.Nobody}}
		m.play(1)
	}
	if got := len(m.Report()); got != detect.MaxPlayers {
		t.Errorf("%d players are followed", got)
	}
}

func TestClocksAreJudgedByTheServersWord(t *testing.T) {
	clocks := []struct {
		name    string
		flagged bool
		arrival func(second int) (packets, early int)
	}{
		{"true", false, func(int) (int, int) { return 60, 1 }},
		{"gaining", true, func(s int) (int, int) { return 62, 2 + 2*(s%9) }},
		{"flooding", true, func(int) (int, int) { return 90, 1 }},
		{"far ahead", true, func(int) (int, int) { return 60, 100 }},
		{"stalling and catching up", false, func(s int) (int, int) { return []int{30, 72, 66, 60, 52}[s%5], []int{-20, 4, 12, 16, 6}[s%5] }},
	}
	m := newMatch(t)
	for second := range 120 {
		m.tick.Arrivals = nil
		m.play(rules.Second - 1)
		for id, clock := range clocks {
			packets, early := clock.arrival(second)
			m.tick.Arrivals = append(m.tick.Arrivals, detect.Arrival{Player: rules.PlayerID(id), Packets: packets, LeastEarly: early, MostEarly: early + 2})
		}
		m.play(1)
	}
	for _, p := range m.Report() {
		if int(p.ID) >= len(clocks) {
			continue
		}
		clock, check := clocks[p.ID], p.Checks[detect.Speedhack]
		if check.Verdict == detect.NotAssessable || clock.flagged != (check.Verdict == detect.Flagged) || clock.flagged && !p.Findings[0].ServersWord {
			t.Errorf("a %s clock: %+v", clock.name, check)
		}
	}
}
