package detect_test

import (
	"strings"
	"testing"

	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/cheat"
	"hypersomnia/game/internal/run/lab/hand"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

const minute = 60 * rules.Second

// game is a match with no network, of the best bots with people's hands.
type game struct {
	*detect.Detector
	tick   detect.Tick
	frame  rules.Frame
	atlas  *bot.Atlas
	inputs []func(*rules.World) rules.Input
	cheats []*cheat.Cheat
}

// newGame seats a player for each name of a cheat, where "" is none.
func newGame(t testing.TB, cheats ...string) *game {
	t.Helper()
	m, err := match.Load("town", rules.Deathmatch, 1)
	if err != nil {
		t.Fatal(err)
	}
	g := &game{Detector: detect.New(), tick: detect.Tick{World: rules.NewWorld(m.Setup)}, atlas: bot.NewAtlas(m.Setup)}
	for i, name := range cheats {
		id, fps := rules.PlayerID(i), [...]int{60, 144, 20, 30, 240}[i%5]
		p := lab.Player{Skill: bot.Hard, Hand: &hand.Player{Person: hand.Modelled(uint64(i)), FPS: fps, Seed: uint64(i)}}
		if name != "" {
			_, how, err := cheat.Parse("0=" + name)
			if err != nil {
				t.Fatal(err)
			}
			p.Cheat = &how
		}
		g.inputs, g.cheats = append(g.inputs, p.Pilot(g.atlas, id, 1).Input), append(g.cheats, p.Cheat)
		g.frame.Commands = append(g.frame.Commands, rules.Command{Kind: rules.Join, Player: id, Team: arena.Metropolis + arena.Team(id%2)})
	}
	return g
}

func (g *game) play(ticks rules.Tick) {
	for range ticks {
		for i, input := range g.inputs {
			g.frame.Inputs[i] = input(g.tick.World)
		}
		g.tick.Events = rules.Step(g.tick.World, &g.frame)
		g.tick.At++
		g.frame.Commands = nil
		g.Observe(&g.tick)
	}
}

// checkFindings demands that just the cheats are flagged, each for their own kind.
func (g *game) checkFindings(t *testing.T) {
	t.Helper()
	players := g.Report()
	for rank, p := range players {
		how := g.cheats[p.ID]
		if cheats := how != nil; cheats != (len(p.Findings) > 0) || cheats != (p.Suspicion >= 1) || cheats && p.Checks[how.Kind].Verdict != detect.Flagged {
			t.Errorf("player %d, with the cheat %v, has the suspicion %.2f: %v", p.ID, how, p.Suspicion, p.Tallies)
		}
		if rank > 0 && p.Suspicion > players[rank-1].Suspicion || len(p.AimError) < 20 {
			t.Errorf("player %d has rank %d and %d aim errors", p.ID, rank, len(p.AimError))
		}
		for _, f := range p.Findings {
			if f.From > f.At || f.At > f.To || f.To-f.From > 11*rules.Second || !f.Figure.Flagged() || f.ServersWord ||
				!strings.Contains(f.Sentence, "1 in ") || strings.Contains(f.Sentence, "%!") {
				t.Errorf("a malformed finding: %+v", f)
			}
		}
	}
}

func TestCheatsAreFlaggedAndHonestHandsAreNot(t *testing.T) {
	g := newGame(t, "aimbot:subtle", "aimbot:glide", "aimbot:strokes", "triggerbot", "", "", "", "", "", "", "")
	g.play(5 * minute)
	g.checkFindings(t)
}

func TestAMajorityOfCheatsExcusesNone(t *testing.T) {
	g := newGame(t, "aimbot", "aimbot", "aimbot", "")
	g.play(4 * minute)
	g.checkFindings(t)
}

func TestMissingDataIsNotAssessable(t *testing.T) {
	g := newGame(t, "aimbot", "aimbot", "", "", "", "")
	g.tick.Substituted[0], g.tick.Lag[1] = true, 90
	g.play(minute)
	for _, p := range g.Report() {
		for kind, check := range p.Checks {
			missing := p.ID < 2 || detect.Kind(kind) == detect.Speedhack
			if missing && (check.Verdict != detect.NotAssessable || check.Reason == "") || check.Kind != detect.Kind(kind) {
				t.Errorf("player %d: %+v", p.ID, check)
			}
		}
	}
}

func TestANewcomerDoesNotInheritTheSlotsFindings(t *testing.T) {
	g := newGame(t, "aimbot", "", "", "", "", "")
	g.play(2 * minute)
	newcomer := rules.Profile{Key: [32]byte{7}}
	g.frame.Commands = []rules.Command{{Kind: rules.Leave}, {Kind: rules.Join, Profile: newcomer}}
	g.inputs[0] = bot.New(g.atlas, 0, bot.Hard, 2).Input
	g.play(minute)
	players := g.Report()
	if len(players) != 7 || len(players[0].Findings) == 0 || players[0].Profile == newcomer || len(players[1].Findings) > 0 {
		t.Errorf("%d players; the first two have suspicions %.2f and %.2f", len(players), players[0].Suspicion, players[1].Suspicion)
	}
}

func TestAnEndlessQueueOfPlayersIsBounded(t *testing.T) {
	g := newGame(t, "", "", "", "", "")
	g.inputs = nil
	for party := range uint32(detect.MaxPlayers + 10) {
		g.frame.Commands = []rules.Command{{Kind: rules.Leave}, {Kind: rules.Join, Profile: rules.Profile{Party: party}}}
		g.tick.Arrivals = []detect.Arrival{{Player: 0}, {Player: 40}, {Player: rules.Nobody}}
		g.play(1)
	}
	if got := len(g.Report()); got != detect.MaxPlayers {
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
	g := newGame(t, "", "", "", "", "")
	for second := range 120 {
		g.tick.Arrivals = nil
		g.play(rules.Second - 1)
		for id, clock := range clocks {
			packets, early := clock.arrival(second)
			g.tick.Arrivals = append(g.tick.Arrivals, detect.Arrival{Player: rules.PlayerID(id), Packets: packets, LeastEarly: early, MostEarly: early + 2})
		}
		g.play(1)
	}
	for _, p := range g.Report() {
		if int(p.ID) >= len(clocks) {
			continue
		}
		clock, check := clocks[p.ID], p.Checks[detect.Speedhack]
		if check.Verdict == detect.NotAssessable || clock.flagged != (check.Verdict == detect.Flagged) || clock.flagged && !p.Findings[0].ServersWord {
			t.Errorf("a %s clock: %+v", clock.name, check)
		}
	}
}
