// Package property runs the property tests, with the same cases on every run.
// RAPID_SEED and RAPID_CHECKS in the environment choose other cases, and more.
package property

import (
	"flag"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

var chooseSeed = sync.OnceFunc(func() {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" { // rapid's word for a random one
		_ = seed.Set("1")
	}
})

// Check fails the test if it finds a case for which the property fails.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	chooseSeed()
	rapid.Check(t, property) //nolint:forbidigo // the seed is set
}
