package sound

import "math"

// The menus' music is played note by note on a few short clips, so it takes no time to make and little memory.

const (
	// stepFrames is a sixteenth note, at 88 beats a minute.
	stepFrames = sampleRate * 60 / 88 / 4
	barSteps   = 16
	// tonic is the A, in hertz, at which the instruments are recorded.
	tonic = 220
	// musicFadeFrames is how long the music takes to come in or to go.
	musicFadeFrames = sampleRate
)

// band is the instruments.
type band struct{ pad, pluck, bell, bass, kick, hat clip }

func newBand() band {
	var none clip
	const padSeconds = 4
	wave := func(seconds float64, at func(radians, share float64) float64) func(float64) float64 {
		return func(share float64) float64 { return at(2*math.Pi*tonic*seconds*share, share) }
	}
	return band{
		pad: none.add(part{0, padSeconds, 0.5}, wave(padSeconds, func(t, share float64) float64 {
			return min(share*share*9, 1) * (sine(t+0.8*sine(t*1.003)) + 0.6*sine(t*0.997))
		})),
		pluck: none.add(part{0, 0.7, 0.11}, wave(0.7, func(t, share float64) float64 { return sine(t + 2.2*math.Exp(-share*7)*sine(t)) })),
		bell:  none.tone(part{0, 2.6, 0.13}, 2*tonic, 2*tonic).tone(part{0, 1.1, 0.04}, 6*tonic, 6*tonic),
		bass:  none.add(part{0, 0.9, 0.3}, wave(0.9, func(t, share float64) float64 { return sine(t/4 + (1.4-share)*sine(t/4)) })),
		kick:  none.tone(part{0, 0.3, 0.4}, 130, 44),
		hat:   none.hiss(part{0, 0.07, 0.05}, 6800, 6000),
	}
}

// note is a clip, in semitones above its own pitch, and from -1 on the left to 1 on the right.
type note struct {
	clip           clip
	semitones, pan float64
}

// notes appends what starts on a step. Eight bars in A minor go round four times, as instruments join, and start again.
func (b *band) notes(dst []note, step int) []note {
	chords := [8][3]float64{{0, 3, 7}, {-4, 0, 3}, {-2, 3, 7}, {-2, 2, 5}, {0, 3, 7}, {-4, 0, 5}, {-4, 0, 3}, {-5, -1, 2}}
	roots := [8]float64{0, -4, 3, -2, 0, 5, -4, -5}
	const rest = 99
	tune := [8][4]float64{{7, rest, 3, 5}, {3, rest, rest, 0}, {7, rest, 10, 7}, {5, rest, rest, 2}, {12, rest, 10, 7}, {8, rest, 5, rest}, {3, 5, 3, 0}, {2, rest, -1, rest}}
	beat, bar, verse := step%barSteps, step/barSteps%8, step/barSteps/8%4
	chord := chords[bar]
	if beat == 0 {
		for i, semitones := range chord {
			dst = append(dst, note{b.pad, semitones, 0.6 * float64(i-1)})
		}
	}
	if beat%2 == 0 || verse == 2 {
		rung := [8]int{0, 2, 3, 1, 4, 2, 5, 3}[(beat/2+beat%2*3)%8]
		dst = append(dst, note{b.pluck, chord[rung%3] + 12*float64(rung/3), 0.5 * sine(float64(step))})
	}
	if beat == 0 || verse > 0 && (beat == 6 || beat == 12) {
		dst = append(dst, note{b.bass, roots[bar], 0})
	}
	if verse == 1 || verse == 2 {
		if beat == 0 || beat == 10 {
			dst = append(dst, note{clip: b.kick})
		} else if beat%4 == 2 {
			dst = append(dst, note{clip: b.hat, pan: 0.3})
		}
	}
	if semitones := tune[bar][beat/4]; verse >= 2 && beat%4 == 0 && semitones != rest {
		dst = append(dst, note{b.bell, semitones, -0.2})
	}
	return dst
}

// music is where the piece has got to.
type music struct {
	band *band
	// wanted is for how many more frames it plays unless it is asked for again, and level how far it has faded in.
	wanted int
	level  float32
	step   int
	due    int // frames until that step
	notes  []note
}

// conduct starts the notes that fall in the next frames, each on its very frame.
func (m *mixer) conduct(frames int) {
	piece, fade := &m.music, float32(frames)/musicFadeFrames
	if piece.wanted <= 0 {
		fade = -fade
	}
	piece.wanted, piece.level = max(piece.wanted-frames, 0), min(max(piece.level+fade, 0), 1)
	if piece.level == 0 {
		piece.step, piece.due = 0, 0
		return
	}
	for ; piece.due < frames; piece.due, piece.step = piece.due+stepFrames, piece.step+1 {
		piece.notes = piece.band.notes(piece.notes[:0], piece.step)
		for _, n := range piece.notes {
			right, left := math.Sincos(math.Pi / 4 * (1 + n.pan))
			m.start(voice{clip: n.clip, placement: placement{float32(left), float32(right), 1, math.Exp2(n.semitones / 12)}, bus: musicBus, wait: piece.due})
		}
	}
	piece.due -= frames
}

// keepPlaying starts the music or keeps it going. It must be called again and again.
func (m *mixer) keepPlaying(b *band) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.music.band, m.music.wanted = b, 2*sustainFrames
}
