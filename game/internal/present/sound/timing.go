//go:build !js

package sound

import "time"

// buffered is how much sound the device is asked to hold. Its default is far too slow for a gun.
const buffered = 20 * time.Millisecond

// breath is the pause between making two parts of a sound. With threads there is no need for one.
const breath time.Duration = 0
