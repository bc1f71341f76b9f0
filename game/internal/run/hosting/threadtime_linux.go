package hosting

import (
	"time"

	"golang.org/x/sys/unix"
)

// threadTime is how long the calling thread has run.
func threadTime() time.Duration {
	var t unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &t) // it stays zero, which means unknown
	return time.Duration(t.Nano())
}
