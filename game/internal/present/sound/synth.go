package sound

import (
	"math"
	"math/rand/v2"
	"time"
)

// sampleRate is in frames a second.
const sampleRate = 48000

// clip is a mono sound. Its methods add a part and return the longer clip.
type clip []float32

// part is when a part starts and how long it takes to die away, in seconds, and how loud it is.
type part struct{ start, length, gain float64 }

// add mixes in a wave, which is given the share of the part that has passed. A short attack avoids a click.
func (c clip) add(p part, wave func(share float64) float64) clip {
	const attack = sampleRate / 1000
	time.Sleep(breath)
	first, count := int(p.start*sampleRate), int(p.length*sampleRate)
	c = append(c, make(clip, max(first+count-len(c), 0))...)
	step := 1 / float64(count)
	for i := range count {
		share := float64(i) * step
		left := (1 - share) * (1 - share)
		c[first+i] += float32(wave(share) * p.gain * left * left * min(float64(i)/attack, 1))
	}
	return c
}

const sineSteps = 1 << 10

var sines = func() (table [sineSteps + 1]float64) {
	for i := range table {
		table[i] = math.Sin(2 * math.Pi * float64(i) / sineSteps)
	}
	return table
}()

// sine is math.Sin to within a 16-bit sample, and several times faster.
func sine(radians float64) float64 {
	at := radians * (sineSteps / (2 * math.Pi))
	whole := math.Floor(at)
	i := int64(whole) & (sineSteps - 1)
	return sines[i] + (sines[i+1]-sines[i])*(at-whole)
}

// glide returns a frequency that moves quickly at first and then settles.
func glide(from, to, share float64) float64 {
	left := 1 - share
	return to + (from-to)*left*left*left*left
}

// tone adds a sine that glides between two frequencies in hertz.
func (c clip) tone(p part, from, to float64) clip {
	phase := 0.0
	return c.add(p, func(share float64) float64 {
		phase += glide(from, to, share) * (2 * math.Pi / sampleRate)
		return sine(phase)
	})
}

// ring adds a struck piece of metal, whose overtones are no multiples of its pitch.
func (c clip) ring(p part, pitch float64) clip {
	for _, overtone := range [...]float64{1, 1.59, 2.76} {
		c = c.tone(part{p.start, p.length / overtone, p.gain / overtone}, pitch*overtone, pitch*overtone)
	}
	return c
}

// notes adds a tune, in semitones above a pitch, a step of seconds apart.
func (c clip) notes(p part, pitch, step float64, semitones ...float64) clip {
	for _, semitone := range semitones {
		hertz := pitch * math.Exp2(semitone/12)
		c = c.tone(p, hertz, hertz).tone(part{p.start, p.length, p.gain / 3}, hertz*2.006, hertz*2.006)
		p.start += step
	}
	return c
}

// hiss adds noise in a band whose centre glides between two frequencies.
func (c clip) hiss(p part, from, to float64) clip {
	random := rand.NewPCG(uint64(from), uint64(len(c)))
	var low, band float64
	return c.add(p, func(share float64) float64 {
		// A state-variable filter. Dividing by the root of its width keeps low bands as loud as high ones.
		width := min(2*math.Pi*glide(from, to, share)/sampleRate, 0.9)
		low += width * band
		band += width * (float64(int64(random.Uint64()))/math.MaxInt64 - low - band)
		return band / math.Sqrt(width)
	})
}

// driven overdrives the clip, which gives a bang its body, and sets its peak.
func (c clip) driven(drive, peak float32) clip {
	for i, v := range c {
		c[i] = peak * saturate(v*drive)
	}
	return c
}

// saturate is nearly linear for quiet values, and bends smoothly to ±1.
func saturate(v float32) float32 {
	v = min(max(v, -3), 3)
	return min(max(v*(27+v*v)/(27+9*v*v), -1), 1)
}

// loop returns a second of a wave, which repeats without a seam if its frequencies are whole numbers.
func loop(wave func(radians float64) float64) clip {
	c := make(clip, sampleRate)
	for i := range c {
		c[i] = float32(wave(2 * math.Pi * float64(i) / sampleRate))
	}
	return c
}
