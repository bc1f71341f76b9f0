//go:build !js

package sound

import "time"

// buffered is how much sound waits in the device, and as much again in oto. Their defaults are far too slow for a gun.
const buffered = 20 * time.Millisecond
