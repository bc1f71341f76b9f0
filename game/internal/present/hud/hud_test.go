package hud

import (
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/display"
	"hypersomnia/game/internal/present/ui/uitest"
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
	for _, want := range []string{"87\n0\n0\n0\nZoë\n", "bot\n0\n0\n0\nMoth\n"} {
		if !strings.Contains(text, want) {
			t.Errorf("no row %q in:\n%s", want, text)
		}
	}
}

func TestMinimapLeavesOutHiddenEnemies(t *testing.T) {
	c := ui.NewCanvas(uitest.Ruler{})
	c.Reset(1280, 720)
	d := drawing{Canvas: c, Frame: Frame{Scene: &scene.Scene{
		People: []scene.Person{{ID: 1, Truck: rules.NoTruck}, {ID: 2, Truck: 0, Hidden: true}},
		Trucks: make([]scene.Truck, 1),
	}}}
	d.blips(func(scene.Vec) ui.Point { return ui.Point{} }, c.Bounds(), 3)
	if ops := c.Drawn().Ops; len(ops) != 1 || ops[0].Kind != display.Disc {
		t.Fatalf("want one dot and no truck, got %+v", ops)
	}
}

func TestAnObjectiveIsNeverMarkedUnderTheMinimapOrTheDashboard(t *testing.T) {
	c := ui.NewCanvas(uitest.Ruler{})
	c.Reset(1280, 720)
	d := drawing{Canvas: c, inner: c.Bounds().Inset(14, 12), Frame: Frame{
		Scene: &scene.Scene{}, Area: c.Bounds(), Project: func(v scene.Vec) ui.Point { return ui.Point{X: float32(v.X), Y: float32(v.Y)} },
	}}
	d.Me.Status = rules.Riding
	for y := -2000.0; y < 3000; y += 10 {
		if at := d.marker(scene.Vec{X: -1000, Y: y}, "core", ui.Amber); d.minimapRoom().Contains(at) || d.dashboardRoom().Contains(at) {
			t.Fatalf("a place at height %v is marked at %v", y, at)
		}
	}
}
