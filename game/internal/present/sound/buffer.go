//go:build !js

package sound

import "time"

// buffered is how much sound the device is asked to hold. Its default is far too slow for a gun.
const buffered = 20 * time.Millisecond
