//go:build cgo && linux

// Package wallclock lets a test step the wall clock as C libraries see it, in
// its own process alone. Importing it replaces libc's gettimeofday.
package wallclock

/*
#include <stdatomic.h>
#include <sys/time.h>
#include <time.h>

static atomic_long offset;

static void step(long seconds) { offset += seconds; }

int gettimeofday(struct timeval *now, void *zone) {
	struct timespec real;
	clock_gettime(CLOCK_REALTIME, &real);
	*now = (struct timeval){real.tv_sec + offset, real.tv_nsec / 1000};
	return 0;
}
*/
import "C"

import "time"

// Step moves the clock by whole seconds.
func Step(d time.Duration) { C.step(C.long(d / time.Second)) }
