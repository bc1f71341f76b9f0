package sound

import "time"

// buffered is 2,048 frames, rounded up. A page mixes between its frames, so less would crackle,
// and over plain HTTP the browser takes only a power of two.
const buffered = (2048*time.Second + sampleRate - 1) / sampleRate
