package recording_test

import (
	"fmt"
	"io"
	"math"
	"slices"
	"testing"
	"time"

	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/run/capture"
	. "hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
	"hypersomnia/netproto/secure"
)

// sizes returns the megabytes an hour of a recording's match track, beyond its map, and of each client track.
func sizes(tb testing.TB, data []byte) (match, client float64) {
	const mapKind, stepsKind, viewsKind = 2, 13, 16
	file, _ := Match(tb, data)
	at := Chunks(data)
	for i := range at[1:] {
		switch kind, size := data[at[i]], float64(at[i+1]-at[i])/1e6/file.Last.Duration().Hours(); {
		case kind >= stepsKind && kind <= viewsKind:
			client += size / float64(file.Clients)
		case kind != mapKind:
			match += size
		}
	}
	return match, client
}

// fight plays sixteen players in the town, of whom some are clients on a poor link.
func fight(clients int, ticks rules.Tick) *Take {
	return Play(lab.Config{
		Match: Must(match.Load("town", rules.Deathmatch, 1)), Clients: clients, Bots: 16 - clients, Ticks: ticks,
		Path: lab.Symmetric(100*time.Millisecond, 20*time.Millisecond, 0.02),
	}, func(tick rules.Tick, _ *lab.Lab, own []*recording.Writer) {
		// The cursor never rests, as a hand on a mouse doesn't.
		x, y := float32(640+200*math.Sin(float64(tick)/23)), float32(360+150*math.Sin(float64(tick)/17))
		own[0].Show(time.Unix(0, 0).Add(time.Duration(tick)*match.TickPeriod), recording.View{Screen: "match", X: x, Y: y})
	})
}

func TestTracksStayWithinTheirBudgets(t *testing.T) {
	if match, client := sizes(t, fight(1, 15*rules.Second).Own[0]); match > 12 || client > 10 || client == 0 {
		t.Errorf("an hour takes %.1f MB for the match and %.1f MB for the client", match, client)
	}
}

// BenchmarkSize plays five minutes, and is for its sizes, not its time.
func BenchmarkSize(b *testing.B) {
	for _, clients := range []int{2, 16} {
		b.Run(fmt.Sprintf("%d of 16 networked", clients), func(b *testing.B) {
			for b.Loop() {
				take := fight(clients, 300*rules.Second)
				match, _ := sizes(b, take.Lab)
				_, client := sizes(b, take.Own[0])
				b.ReportMetric(match, "match-MB/h")
				b.ReportMetric(client, "client-MB/h")
			}
		})
	}
}

type nowhere struct{ io.Writer }

func (nowhere) Close() error { return nil }

// BenchmarkTick times what recording and signing add to each tick of a server with sixteen players.
func BenchmarkTick(b *testing.B) {
	identity := secure.NewIdentity()
	w := recording.NewWriter(nowhere{io.Discard}, recording.Options{Identity: identity})
	observer := capture.Server(w)
	var segment *seal.Segment
	var recorded, signed []time.Duration
	l := Must(lab.New(lab.Config{
		Match: Must(match.Load("town", rules.Deathmatch, 1)), Transport: lab.Virtual, Bots: 16,
		Server: func(c *server.Config) {
			c.Observers = []server.Observer{{
				Began: func(m *match.Match, world *rules.World) {
					observer.Began(m, world)
					segment = seal.OpenSegment(seal.Digest{}, world)
				},
				Applied: func(turn *match.Turn, world *rules.World, events []rules.Event) {
					began := time.Now()
					observer.Applied(turn, world, events)
					between := time.Now()
					if segment.Add(turn, uint32(world.Hash())); turn.Closes {
						segment.Seal(identity, seal.Digest{})
						segment = seal.OpenSegment(seal.Digest{}, world)
					}
					recorded, signed = append(recorded, between.Sub(began)), append(signed, time.Since(between))
				},
			}}
		},
	}))
	for b.Loop() {
		l.Step()
	}
	l.Close()
	Must(0, w.Close())
	for name, times := range map[string][]time.Duration{"record": recorded, "sign": signed} {
		slices.Sort(times)
		var sum time.Duration
		for _, took := range times {
			sum += took
		}
		b.ReportMetric(sum.Seconds()*1e6/float64(len(times)), name+"-mean-µs")
		b.ReportMetric(times[len(times)*99/100].Seconds()*1e6, name+"-p99-µs")
		b.ReportMetric(times[len(times)*999/1000].Seconds()*1e6, name+"-p99.9-µs")
	}
}
