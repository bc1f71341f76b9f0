//go:build !linux

package hosting

import "time"

// threadTime is not known.
func threadTime() time.Duration { return 0 }
