package main

import "testing"

func TestMemoryCheckPassesWarmUpAndCatchesALeak(t *testing.T) {
	var steady, leaking []sample
	for i := range soakSamples {
		steady = append(steady, sample{residentMB: float64(min(10+3*i, 80) + i%7)})
		leaking = append(leaking, sample{residentMB: 80 + float64(i)/4})
	}
	if checkMemory(steady) != nil || checkMemory(leaking) == nil || checkMemory(make([]sample, soakSamples)) == nil {
		t.Error("want only the steady run to pass")
	}
}
