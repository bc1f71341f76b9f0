package reproduce_test

import (
	"math"
	"testing"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/linkspec"
	"hypersomnia/game/internal/run/lab/reproduce"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

func run(t *testing.T, config lab.Config) lab.Report {
	t.Helper()
	l := capturetest.Must(lab.New(config))
	defer l.Close()
	l.Run(t.Context())
	if err := l.Report().Err(); err != nil {
		t.Fatal(err)
	}
	return l.Report()
}

func TestAPlayersOwnRecordingOverENetGivesTheSameTrouble(t *testing.T) {
	outage := capturetest.Must(linkspec.Parse("outage=on"))
	config := lab.Config{
		Match: capturetest.Must(match.Load("arena", rules.Deathmatch, 1)), Transport: lab.ENet, Seed: 1, Clients: 1, Bots: 3,
		Path: lab.Symmetric(80*time.Millisecond, 5*time.Millisecond, 0), Ticks: 10 * rules.Second,
		Events: []lab.Event{{At: 3 * rules.Second, For: 40, Link: outage}, {At: 6 * rules.Second, For: 90, Link: outage}},
	}
	var tape capturetest.Tape
	writer := tape.Record(recording.FromGame, config.ClientIdentity(0))
	config.Client = func(_ int, c *client.Config) { c.Observers = append(c.Observers, capture.Client(writer)) }
	field := run(t, config).Clients[0]
	file := capturetest.Scan(t, capturetest.Must(&tape, writer.Close()).Bytes())

	config = lab.Config{Transport: lab.Virtual, Seed: 2}
	if err := reproduce.Configure(t.Context(), &config, file, 0, nil); err != nil {
		t.Fatal(err)
	}
	again := run(t, config).Clients[0]
	t.Logf("in the field: %v, %d late; again: %v, %d late", field.Silences, field.LateInputs, again.Silences, again.LateInputs)
	if len(field.Silences) != 2 || len(again.Silences) != 2 || math.Abs(float64(again.LateInputs-field.LateInputs)) > float64(field.LateInputs)/5 {
		t.FailNow()
	}
	near := func(a, b rules.Tick) bool { return max(a, b)-min(a, b) <= 4 }
	for i, s := range again.Silences {
		if !near(s.Ticks, field.Silences[i].Ticks) || !near(s.Tick-again.Silences[0].Tick, field.Silences[i].Tick-field.Silences[0].Tick) {
			t.Errorf("silence %d differs", i)
		}
	}
}
