package hosting

import (
	"math"
	"runtime"
	"time"
)

// effort is what a tick's work took by the wall clock, and for how much of that it had a CPU.
type effort struct{ took, ran time.Duration }

func (e *effort) time(work func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	began, ran := time.Now(), threadTime()
	work()
	e.ran += threadTime() - ran
	e.took += time.Since(began)
}

type tickTimes struct {
	took, ran histogram
	overruns  uint64
}

func (t *tickTimes) add(e effort, overran bool) {
	if t.took.add(e.took); e.ran > 0 {
		t.ran.add(e.ran)
	}
	if overran {
		t.overruns++
	}
}

// Each bucket of a histogram is bucketRatio times as long as the one before, from a microsecond to over an hour.
const bucketRatio, buckets = 1.005, 4500

// histogram counts durations, and never grows.
type histogram struct {
	buckets [buckets]uint64
	count   uint64
}

func (h *histogram) add(d time.Duration) {
	microseconds := max(float64(d)/float64(time.Microsecond), 1)
	h.buckets[min(int(math.Ceil(math.Log(microseconds)/math.Log(bucketRatio))), buckets-1)]++
	h.count++
}

// percentileMS rounds up to a bucket, and then to a tenth of a microsecond.
func (h *histogram) percentileMS(percent uint64) float64 {
	var microseconds float64
	for i, seen := 0, uint64(0); seen*100 < h.count*percent; i++ {
		seen, microseconds = seen+h.buckets[i], math.Pow(bucketRatio, float64(i))
	}
	return math.Ceil(microseconds*10) / 10000
}
