package scenario

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/linkspec"
	"hypersomnia/game/internal/sim/rules"
)

func golden(tb testing.TB) string {
	tb.Helper()
	data, err := os.ReadFile("testdata/v1.toml")
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func read(text string) (*Scenario, error) {
	return decode("s.toml", []byte(text), linkspec.Files{Dry: true})
}

// rewritten is the same for all files that mean the same.
func rewritten(tb testing.TB, text string) []byte {
	tb.Helper()
	s, err := read(text)
	if err != nil {
		tb.Fatalf("%v\n%s", err, text)
	}
	data, err := s.encode()
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestVersion1IsReadWhole(t *testing.T) {
	s, err := read(string(rewritten(t, golden(t))))
	if err != nil {
		t.Fatal(err)
	}
	c, err := s.Config()
	ramp, moves := s.Events[0], s.Scripts[2]
	if err != nil || s.Mode != "raid" || !c.SyncState || c.Seed != 7 || c.Ticks != 20*rules.Second || c.Path.Up.Delay != 30*time.Millisecond || c.Budgets[1].Bound != 0.5 {
		t.Errorf("%+v: %v", c, err)
	}
	if ramp.Over != 90 || ramp.Client != 1 || ramp.Link.Apply(c.Path).Down.Bandwidth != 64000 || s.Events[1].Do != lab.StallServer {
		t.Errorf("%+v", s.Events)
	}
	if want := (rules.Input{Move: rules.MoveOf(-1, -2), Aim: rules.AimSteps / 4, Buttons: rules.Fire | rules.Sprint, Order: 1, Reach: 2}); moves[1].Input != want || !moves[2].Bot {
		t.Errorf("%+v", moves)
	}
}

func TestAFileAsPeopleTypeItMeansTheSame(t *testing.T) {
	typed := "\ufeff# My test\n\n" + strings.NewReplacer(`"raid"`, `" Raid"`, "clients", "Clients", "1.5s", "1500 ms", "stall-server", "Stall-Server", "aim=90 ", "AIM=90   ").Replace(golden(t))
	if got, want := rewritten(t, strings.ReplaceAll(typed, "\n", "\r\n")), rewritten(t, golden(t)); !bytes.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAMistakeIsNamedWithItsLine(t *testing.T) {
	for _, c := range []struct{ good, bad, want string }{
		{"version = 1", "version = 2", "newer"},
		{"bots = 1", "bot = 1", "s.toml:10:"},
		{`"20s"`, `"20"`, `s.toml:11: "20" is not a time`},
		{"desyncs", "desync", `s.toml:13: a client's report has no figure "desync"; did you mean "desyncs"?`},
		{"client = 1", "client = 3", "s.toml:19: there is no client 3"},
		{"loss=5%", "loss=5", "s.toml:20:"},
		{`"6s"`, `"21s"`, "s.toml:24: this comes after the run's end"},
		{`for = "500ms"`, "", "s.toml:26: a stall needs a length"},
		{"sprint", "run", `s.toml:30: "run" is not`},
	} {
		if _, err := read(strings.Replace(golden(t), c.good, c.bad, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s: %v, want %s", c.bad, err, c.want)
		}
	}
}

func FuzzScenario(f *testing.F) {
	f.Add(golden(f))
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := read(text); err != nil {
			return
		}
		if once := rewritten(t, text); !bytes.Equal(once, rewritten(t, string(once))) {
			t.Errorf("this reads back as something else:\n%s", once)
		}
	})
}

func TestARunThatIsSavedKeepsItsLengthToTheTick(t *testing.T) {
	for ticks := rules.Tick(1); ticks < 200; ticks++ {
		played := Scenario{Clients: 1}.With(lab.Journal{Ticks: ticks})
		if c, err := played.Config(); err != nil || c.Ticks != ticks || nearestTick(played.Duration) != ticks {
			t.Fatalf("%d ticks are saved as %v, and play for %d: %v", ticks, played.Duration, c.Ticks, err)
		}
	}
}
