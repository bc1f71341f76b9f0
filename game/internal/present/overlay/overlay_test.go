package overlay

import (
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/uitest"
)

func TestConsoleCompletesRunsAndRecalls(t *testing.T) {
	var ran []string
	available := []Command{{Name: "latency", Complete: FirstOf("upstream", "upward", "down"), Run: func(args []string) (string, error) {
		ran = append(ran, strings.Join(args, " "))
		return "done", nil
	}}}
	c := Console{Log: &Log{}, Open: true}
	d := uitest.New(func(u *ui.UI, in *input.State) { c.Update(u, in, time.Second, available) })
	for _, typed := range []string{"la", "u", "s"} {
		d.Type(typed)
		d.Press("Tab")
	}
	d.Press("Enter")
	d.Type("latncy")
	d.Press("Enter", "ArrowUp", "ArrowUp")
	d.Type(" again")
	d.Press("Enter")
	if want := []string{"upstream", "upstream again"}; !slices.Equal(ran, want) {
		t.Errorf("ran %q, want %q", ran, want)
	}
	for _, want := range []string{"upstream  upward", `did you mean "latency"?`, "done"} {
		if shown := uitest.Text(d.Drawn()); !strings.Contains(shown, want) {
			t.Errorf("the console lacks %q:\n%s", want, shown)
		}
	}
}

func TestLogShowsFreshLinesAsPlainText(t *testing.T) {
	var l Log
	log := slog.New(l.Handler())
	log.Debug("detail")
	log.With("client", 1).Warn("joined", "name", "a\nb")
	shown := func(at time.Time) string {
		c := ui.NewCanvas(uitest.Ruler{})
		c.Reset(1280, 720)
		l.Draw(c, c.Bounds(), at, slog.LevelDebug)
		return uitest.Text(c.Drawn())
	}
	if got := shown(l.lines[0].at); got != "joined  client=1  name=a b\n" {
		t.Errorf("got %q", got)
	}
	if got := shown(l.lines[0].at.Add(lineLife)); got != "" {
		t.Errorf("an old line is still shown: %q", got)
	}
}

func TestProfileRolls(t *testing.T) {
	p := &Profile{Title: "Server"}
	for i := range 3 * samples {
		p.AddTime("physics", time.Duration(i/samples)*time.Millisecond)
	}
	c := ui.NewCanvas(uitest.Ruler{})
	c.Reset(1280, 720)
	DrawProfiles(c, c.Bounds(), []*Profile{p})
	if got := uitest.Text(c.Drawn()); got != "SERVER\n2.0 ms\nphysics\n" || len(p.series[0].values) != samples {
		t.Fatalf("got %q from %d values", got, len(p.series[0].values))
	}
}
