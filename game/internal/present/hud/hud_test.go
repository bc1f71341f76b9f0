package hud

import (
	"slices"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/display"
	"hypersomnia/game/internal/present/ui/uitest"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/rules"
)

type screen struct {
	HUD
	stage *scene.Stage
}

func (s *screen) show(t scene.Take, f Frame) *display.List {
	if s.stage == nil {
		s.stage = scene.NewStage()
	}
	s.stage.Capture(t)
	s.Capture(t)
	c := ui.NewCanvas(uitest.Ruler{})
	c.Reset(1280, 720)
	f.Scene, f.Area = s.stage.SceneAt(1), c.Bounds()
	f.Project = func(v scene.Vec) ui.Point { return ui.Point{X: float32(v.X), Y: float32(v.Y)} }
	s.Draw(c, f)
	return c.Drawn()
}

// firstKill plays a scripted fight, and returns the world on either side of its first kill.
func firstKill(t *testing.T) (before, after *rules.World, kill rules.Event) {
	t.Helper()
	after = rules.NewWorld(fixtures.Skirmish(rules.Deathmatch, rules.DefaultTuning()))
	before = after.Clone()
	for range 120 * rules.Second {
		var frame rules.Frame
		before.CopyFrom(after.Cosmos)
		fixtures.Script(after, &frame)
		for _, e := range rules.Step(after, &frame) {
			if e.Kind == rules.Kill && e.Player != rules.Nobody && e.Player != e.Victim {
				return before, after, e
			}
		}
	}
	t.Fatal("nobody was killed")
	return nil, nil, kill
}

func TestDeathAndScoreWaitForTheServer(t *testing.T) {
	before, after, kill := firstKill(t)
	var s screen
	predicted := uitest.Text(s.show(scene.Take{World: after, Confirmed: before, Viewer: kill.Victim}, Frame{Own: true}))
	if status := s.Status(); strings.Contains(predicted, "Back in") || !status.Me.Alive() || status.Member(kill.Player).Kills != 0 {
		t.Fatalf("a death that was only predicted is shown:\n%s", predicted)
	}
	confirmed := uitest.Text(s.show(scene.Take{World: after, Confirmed: after, Viewer: kill.Victim, Events: []rules.Event{kill}}, Frame{Own: true}))
	if status := s.Status(); !strings.Contains(confirmed, obituary(after.Profile(kill.Player).Name.String(), "you", kill.Weapon)) || status.Me.Alive() || len(s.news) != 1 {
		t.Fatalf("a confirmed death is not shown:\n%s", confirmed)
	}
	watched := uitest.Text(s.show(scene.Take{World: after, Viewer: kill.Victim}, Frame{}))
	if !strings.Contains(watched, " "+after.Profile(kill.Victim).Name.String()+" ") {
		t.Fatalf("a spectator is not told who died:\n%s", watched)
	}
}

func TestSeekingBackForgetsLaterKills(t *testing.T) {
	_, after, kill := firstKill(t)
	var s screen
	s.show(scene.Take{World: after, Viewer: rules.Nobody, Events: []rules.Event{kill}}, Frame{})
	s.show(scene.Take{World: rules.NewWorld(after.Setup), Viewer: rules.Nobody}, Frame{})
	if len(s.news) != 0 {
		t.Fatalf("the feed still has %+v", s.news)
	}
}

func TestScoreboardShowsNamesAndPings(t *testing.T) {
	w := rules.NewWorld(fixtures.Skirmish(rules.Raid, rules.DefaultTuning()))
	rules.Step(w, &rules.Frame{Commands: []rules.Command{
		{Kind: rules.Join, Player: 0, Profile: rules.Profile{Name: rules.NameOf("Zoë"), Key: [32]byte{1}}},
		{Kind: rules.Join, Player: 1, Profile: rules.Profile{Name: rules.NameOf("Moth")}},
	}})
	var s screen
	text := uitest.Text(s.show(scene.Take{World: w}, Frame{Scoreboard: true, Pings: &[rules.MaxPlayers]time.Duration{87 * time.Millisecond}}))
	for _, want := range []string{"87\n0\n0\n0\n0\n0\nZoë\n", "bot\n0\n0\n0\n0\n0\nMoth\n"} {
		if !strings.Contains(text, want) {
			t.Errorf("no row %q in:\n%s", want, text)
		}
	}
}

func TestMinimapLeavesOutHiddenEnemies(t *testing.T) {
	c := ui.NewCanvas(uitest.Ruler{})
	c.Reset(1280, 720)
	d := drawing{Canvas: c, Status: Status{Setup: &rules.Setup{}}, Frame: Frame{Scene: &scene.Scene{
		People: []scene.Person{{ID: 1, Truck: rules.NoTruck}, {ID: 2, Truck: 0, Hidden: true}},
		Trucks: []scene.Truck{{Hidden: true}},
	}}}
	d.blips(func(scene.Vec) ui.Point { return ui.Point{} }, c.Bounds(), 3)
	if ops := c.Drawn().Ops; len(ops) != 1 || ops[0].Kind != display.Disc {
		t.Fatalf("want one dot and no truck, got %+v", ops)
	}
}

func TestAnObjectiveIsNeverMarkedUnderTheMinimapOrTheDashboard(t *testing.T) {
	c := ui.NewCanvas(uitest.Ruler{})
	c.Reset(1280, 720)
	d := drawing{Canvas: c, Status: Status{Setup: &rules.Setup{}}, inner: c.Bounds().Inset(14, 12), Frame: Frame{
		Scene: &scene.Scene{}, Area: c.Bounds(), Project: func(v scene.Vec) ui.Point { return ui.Point{X: float32(v.X), Y: float32(v.Y)} },
	}}
	d.Me.Status = rules.Riding
	for y := -2000.0; y < 3000; y += 10 {
		if at := d.marker(scene.Vec{X: -1000, Y: y}, "core", ui.Amber); d.minimapRoom().Contains(at) || d.dashboardRoom().Contains(at) {
			t.Fatalf("a place at height %v is marked at %v", y, at)
		}
	}
}

// duel returns a world in a mode's first round, with Ann for Metropolis and Bob for the Resistance.
func duel(mode rules.Mode, tuning rules.Tuning) *rules.World {
	w := rules.NewWorld(fixtures.Skirmish(mode, tuning))
	rules.Step(w, &rules.Frame{Commands: []rules.Command{
		{Kind: rules.Join, Player: 0, Team: arena.Metropolis, Profile: rules.Profile{Name: rules.NameOf("Ann"), Key: [32]byte{1}}},
		{Kind: rules.Join, Player: 1, Team: arena.Resistance, Profile: rules.Profile{Name: rules.NameOf("Bob"), Key: [32]byte{2}}},
		{Kind: rules.Restart},
	}})
	return w
}

func TestDefendersLearnNeitherTheBombsPlaceNorTheAttackersMoney(t *testing.T) {
	tuning := rules.DefaultTuning()
	tuning.Bomb.Freeze = 1
	w := duel(rules.Bomb, tuning)
	rules.Step(w, &rules.Frame{Inputs: [rules.MaxPlayers]rules.Input{1: {Order: rules.BuyArmour}}})
	dropped := rules.Step(w, &rules.Frame{Inputs: [rules.MaxPlayers]rules.Input{1: {Order: rules.DropBomb}}})
	for viewer, knows := range []bool{false, true} {
		var s screen
		take := scene.Take{World: w, Viewer: rules.PlayerID(viewer), Events: dropped}
		drawn := s.show(take, Frame{})
		marked := slices.ContainsFunc(drawn.Ops, func(op display.Op) bool { return op.Kind == display.Image && op.Text == "bomb" })
		told := strings.Contains(uitest.Text(drawn), "ON THE GROUND")
		money := strings.Contains(uitest.Text(s.show(take, Frame{Scoreboard: true})), Dollars(w.Kit(1).Money))
		if marked != knows || told != knows || money != knows {
			t.Errorf("player %d: the bomb is marked %v and told of %v, and the money is shown %v", viewer, marked, told, money)
		}
	}
}

func TestEveryModeEndsOnItsResults(t *testing.T) {
	for _, mode := range rules.Latest.Modes() {
		tuning := rules.DefaultTuning()
		tuning.SetLimits(mode, 1, 20*rules.Second, false)
		w := rules.NewWorld(fixtures.Skirmish(mode, tuning))
		var s screen
		for !w.MatchOver() {
			var frame rules.Frame
			fixtures.Script(w, &frame)
			if events := rules.Step(w, &frame); w.Tick()%10 == 0 {
				s.show(scene.Take{World: w, Events: events}, Frame{Own: true, Scoreboard: w.Tick()%20 == 0})
			}
		}
		c := w.Contest()
		winner, verdict := c.Champion, "VICTORY"
		if c.Winner != arena.NoTeam {
			winner = rules.PlayerID(slices.IndexFunc(w.Players(), func(p rules.Player) bool { return p.Team == c.Winner }))
		} else if winner == rules.Nobody {
			winner, verdict = 0, "A DRAW"
		}
		text := uitest.Text(s.show(scene.Take{World: w, Viewer: winner}, Frame{Own: true, NextMap: "island"}))
		best := "BEST PLAYER\n" + ui.Counted(int(w.Player(c.Best).Score.Points), "point")
		if name := w.Profile(c.Best).Name.String(); name != "" {
			best = "BEST PLAYER\n" + name
		}
		for _, want := range []string{verdict, best, "ASSISTS", "ACCURACY", "DAMAGE", "Island is next"} {
			if !strings.Contains(text, want) {
				t.Errorf("%v: no %q in:\n%s", mode, want, text)
			}
		}
	}
}

func TestEveryWeaponAndVehicleHasAnIcon(t *testing.T) {
	names := []string{}
	for w := range rules.WeaponCount {
		names = append(names, weaponIcon(w))
	}
	setup := fixtures.Skirmish(rules.Deathmatch, rules.DefaultTuning())
	for id := range setup.Trucks {
		names = append(names, vehicleName(setup.Vehicle(rules.TruckID(id))))
	}
	for _, name := range names {
		if _, ok := Icons()[name]; !ok {
			t.Errorf("no icon is called %q", name)
		}
	}
}
