package main

import (
	"runtime"
	"slices"
	"time"
)

// job is one sample of some work. It calls timed once, around the part that counts.
type job func(timed func(work func()))

// whole is a job with nothing to prepare.
func whole(work func()) job { return func(timed func(func())) { timed(work) } }

// comparison holds medians: of each side's time, and of the ratio within a pair of samples.
type comparison struct {
	ours, theirs time.Duration
	ratio        float64
}

// per divides the times by the number of repeats in a sample.
func (c comparison) per(repeats int) comparison {
	return comparison{c.ours / time.Duration(repeats), c.theirs / time.Duration(repeats), c.ratio}
}

func (j job) sample() (took time.Duration) {
	j(func(work func()) {
		start := time.Now()
		work()
		took = max(time.Since(start), 1)
	})
	return took
}

const minSamples = 9

// compare samples two jobs in turn, swapping which goes first, so that whatever
// else the machine is doing slows both alike.
func (t *table) compare(ours, theirs job) comparison {
	var a, b []time.Duration
	var ratios []float64
	for start := time.Now(); len(a) < minSamples || time.Since(start) < t.sampling; {
		if len(a)%2 == 0 {
			a, b = append(a, ours.sample()), append(b, theirs.sample())
		} else {
			b, a = append(b, theirs.sample()), append(a, ours.sample())
		}
		ratios = append(ratios, float64(a[len(a)-1])/float64(b[len(b)-1]))
	}
	return comparison{median(a), median(b), median(ratios)}
}

// against compares a job with a fixed span, such as a frame.
func (t *table) against(ours job, span time.Duration) comparison {
	var times []time.Duration
	for start := time.Now(); len(times) < minSamples || time.Since(start) < t.sampling; {
		times = append(times, ours.sample())
	}
	return comparison{median(times), span, float64(median(times)) / float64(span)}
}

func median[T time.Duration | float64](values []T) T {
	slices.Sort(values)
	return values[len(values)/2]
}

// allocations counts those of some work, the second time that it is done.
func allocations(work func()) float64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var before, after runtime.MemStats
	work()
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return float64(after.Mallocs - before.Mallocs)
}
