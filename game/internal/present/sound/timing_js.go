package sound

import "time"

// buffered is 2,048 frames, rounded up. A page mixes between its frames, so less would crackle,
// and over plain HTTP the browser takes only a power of two.
const buffered = (2048*time.Second + sampleRate - 1) / sampleRate

// breath is the pause between making two parts of a sound, in which the page's one thread can draw.
const breath = time.Millisecond
