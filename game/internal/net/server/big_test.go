package server

import (
	"crypto/sha256"
	"runtime"
	"slices"
	"testing"
	"time"
	"weak"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
)

// serveField starts a server on a field whose movers have moved, and returns the configuration of a client that has its map.
func serveField(t testing.TB, field *fixtures.Field, config Config) (*rig, client.Config) {
	for range 100 {
		field.Tick()
	}
	file := must(arena.Encode(field.World.Setup.Map))
	config.Match, config.World = &match.Match{Setup: field.World.Setup, MapFile: file}, field.World
	return start(t, config), client.Config{LoadMap: func([sha256.Size]byte) []byte { return file }}
}

func TestAClientJoinsAFortyMegabyteWorldWithThreeKilobytesAndSignsIt(t *testing.T) {
	signed := 0
	r, config := serveField(t, fixtures.FortyMegabytes(), Config{Observers: []Observer{{
		Endorsed: func(_ rules.Tick, all []seal.Endorsement) { signed += len(all) },
	}}})
	p := r.join(1, config)
	state := len(r.sessions[0].sending.data)
	t.Logf("a world of %d bytes came in %d", r.World().Size(), state)
	if r.World().Size() < 40e6 || state > 3000 || state < fixtures.FieldMovers {
		t.Error("want 40 MB in at most 3,000 bytes")
	}
	r.run(seal.SegmentTicks + rules.Second)
	if r.mustBeInStep(p); signed != 1 {
		t.Errorf("the client signed %d segments, want its first", signed)
	}
}

func TestPeriodicStatesAndBackupsOfABigWorldAllocateNoWorld(t *testing.T) {
	backup := func(*match.Match, *rules.World) error { return nil }
	r, config := serveField(t, fixtures.HundredAmongMany(), Config{SyncState: true, BackupTicks: 2 * rules.Second, Backup: backup})
	p := r.join(1, config)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	r.run(3 * protocol.BaselineTicks)
	runtime.ReadMemStats(&after)
	r.mustBeInStep(p)
	report, allocated := p.Report(), int(after.TotalAlloc-before.TotalAlloc)
	if allocated > r.World().Size() || report.Malformed > 0 || report.StateSnapshots < 60 || report.StateSnapshots > 100 {
		t.Errorf("%d bytes allocated beside a world of %d; want about 15 states a second: %+v", allocated, r.World().Size(), report)
	}
}

// BenchmarkTheTickThatSeatsAPlayerInFortyMegabytes times the longest tick of each join, with the worker running freely.
func BenchmarkTheTickThatSeatsAPlayerInFortyMegabytes(b *testing.B) {
	r, _ := serveField(b, fixtures.FortyMegabytes(), Config{})
	r.config.WorkerTicks = 0
	var longest []time.Duration
	for b.Loop() {
		p, slowest := r.dial(1, client.Config{NewReplica: client.Drone}), time.Duration(0)
		for states := r.Stats().States; r.Stats().States == states; time.Sleep(match.TickPeriod) {
			began := time.Now()
			r.run(1)
			slowest = max(slowest, time.Since(began))
		}
		p.Close()
		longest = append(longest, slowest)
	}
	slices.Sort(longest)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(longest[len(longest)/2].Seconds()*1000, "median-ms/tick")
}

func TestAnEndedMatchIsLetGoEvenAfterALongResend(t *testing.T) {
	r := start(t, Config{})
	p, _ := r.seatRaw(1)
	r.run(2 * protocol.MaxRunTicks)
	p.say(&wire.Resend{Match: r.MatchNumber(), First: uint32(r.World().Tick() - protocol.MaxRunTicks), Count: protocol.MaxRunTicks})
	r.run(5)
	ended := weak.Make(r.match)
	r.ChangeMatch(builtin("town"))
	r.run(5)
	if runtime.GC(); ended.Value() != nil || r.Stats().ResentTicks != protocol.MaxRunTicks {
		t.Errorf("after %d ticks were resent, the last match is at %p", r.Stats().ResentTicks, ended.Value())
	}
}
