package replay_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	. "hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// BenchmarkHour records an hour of sixteen players in the town, which takes about a minute, and then opens it and seeks in it.
func BenchmarkHour(b *testing.B) {
	data := Play(lab.Config{
		Match: Must(match.Load("town", rules.Deathmatch, 1)), Clients: 2, Bots: 14, Ticks: 3600 * rules.Second,
		Path: lab.Symmetric(100*time.Millisecond, 20*time.Millisecond, 0.02),
	}, nil).Lab
	whole, cut := filepath.Join(b.TempDir(), "whole"), filepath.Join(b.TempDir(), "cut")
	Must(0, os.WriteFile(whole, data, 0o644))
	Must(0, os.WriteFile(cut, data[:len(data)-1], 0o644))
	opening := func(path string) func(*testing.B) {
		return func(b *testing.B) {
			for b.Loop() {
				Must(0, Must(recording.Open(path, nil)).Close())
			}
		}
	}
	b.Run("open", opening(whole))
	b.Run("rebuild the index", opening(cut))
	b.Run("seek the server and both clients", func(b *testing.B) {
		file := Must(recording.Open(whole, nil))
		defer file.Close()
		player, random, most := replay.NewPlayer(file), rand.New(rand.NewPCG(1, 2)), 0
		for b.Loop() {
			before := player.Simulated()
			picture(player, Must(player.Seek(recording.Tick(random.UintN(uint(file.Last)+1)))))
			most = max(most, player.Simulated()-before)
		}
		b.ReportMetric(recording.Tick(most).Duration().Seconds(), "most-simulated-s")
	})
}
