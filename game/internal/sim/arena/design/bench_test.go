package design

import (
	"fmt"
	"runtime"
	"testing"

	"hypersomnia/game/internal/sim/arena"
)

// BenchmarkLoad shows time and memory for a square metre, which should not grow with the map.
func BenchmarkLoad(b *testing.B) {
	for _, side := range []int{256, 1024, 4096} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			m, err := Island(1, side)
			if err != nil {
				b.Fatal(err)
			}
			file, err := arena.Encode(m)
			if err != nil {
				b.Fatal(err)
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			for b.Loop() {
				if _, err := arena.Decode(file); err != nil {
					b.Fatal(err)
				}
			}
			runtime.ReadMemStats(&after)
			area := float64(b.N * side * side)
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/area, "ns/m2")
			b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/area, "B/m2")
		})
	}
}
