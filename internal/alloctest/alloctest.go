// Package alloctest counts the allocations of work that is the same each time.
package alloctest

import "testing"

// Count returns the allocations of one call, after one to warm up. It takes the least of
// three tries, because Go counts the whole process, and the runtime allocates now and then.
func Count(work func()) int {
	least := testing.AllocsPerRun(1, work)
	for try := 1; try < 3 && least > 0; try++ {
		least = min(least, testing.AllocsPerRun(1, work))
	}
	return int(least)
}
