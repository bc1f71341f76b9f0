package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"
)

const (
	// maxVoices bounds the mixer's work. A further sound replaces the faintest, if it is louder.
	maxVoices = 48
	// frameBytes is a 32-bit float for each ear.
	frameBytes = 8
	// glideRate is the share of the way that a loop's level and pitch move to their goals in each frame.
	glideRate = 1.0 / 1500
	// A loop that isn't sustained for this many frames fades out, so that engines stop when their scene does.
	sustainFrames = sampleRate / 3
	// echoFrames is the delay of the echo in the left ear. The right's is a little shorter.
	echoFrames = sampleRate * 11 / 100
)

// placement is how a sound reaches the listener.
type placement struct {
	left, right float32
	// clarity is from 0 to 1, the coefficient of a low-pass filter. Distance and walls lower it.
	clarity float32
	// pitch is the speed of playing.
	pitch float64
}

// bus is a group of sounds with a volume of its own.
type bus uint8

const (
	effectsBus bus = iota
	musicBus
	interfaceBus
	busCount
)

type voice struct {
	clip clip
	placement
	bus      bus
	wait     int // frames of the next buffer that pass before it starts
	position float64
	filtered float32

	// A loop has a name above 0, and glides towards its goal for as many frames as it is sustained.
	loop      int
	goal      placement
	sustained int
}

func (v *voice) loudness() float32 {
	if v.loop != 0 {
		return 2 * (v.goal.left + v.goal.right)
	}
	return (v.left + v.right) * float32(1-v.position/float64(len(v.clip)))
}

// mixer sums voices into an endless stream of stereo frames. Any goroutine may use it.
type mixer struct {
	mu     sync.Mutex
	voices []voice
	volume float32
	levels [busCount]float32
	music  music
	sum    [][2]float32
	echo   [echoFrames][2]float32
	echoAt int
}

func (m *mixer) setVolumes(master float32, levels [busCount]float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.volume, m.levels = master, levels
}

func (m *mixer) play(c clip, p placement) { m.playOn(effectsBus, c, p) }

func (m *mixer) playOn(b bus, c clip, p placement) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.start(voice{clip: c, placement: p, bus: b})
}

// sustain starts a loop or keeps it going. It must be called again and again.
func (m *mixer) sustain(name int, c clip, p placement) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if i := slices.IndexFunc(m.voices, func(v voice) bool { return v.loop == name }); i >= 0 {
		m.voices[i].goal, m.voices[i].sustained = p, sustainFrames
		return
	}
	m.start(voice{clip: c, placement: placement{pitch: p.pitch}, loop: name, goal: p, sustained: sustainFrames})
}

func (m *mixer) start(v voice) {
	if len(v.clip) == 0 || v.loudness() == 0 {
		return
	}
	if len(m.voices) < maxVoices {
		m.voices = append(m.voices, v)
		return
	}
	faintest := &m.voices[0]
	for i := range m.voices {
		if m.voices[i].loudness() < faintest.loudness() {
			faintest = &m.voices[i]
		}
	}
	if faintest.loudness() < v.loudness() {
		*faintest = v
	}
}

// Read fills p with whole frames. It never fails and never ends.
func (m *mixer) Read(p []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sum = append(m.sum[:0], make([][2]float32, len(p)/frameBytes)...)
	m.conduct(len(m.sum))
	playing, levels := m.voices[:0], m.levels
	levels[musicBus] *= m.music.level
	for _, v := range m.voices {
		if v.mix(m.sum[v.wait:], levels[v.bus]) {
			v.wait = 0
			playing = append(playing, v)
		}
	}
	m.voices = playing
	for i, dry := range m.sum {
		// A dull echo crosses from ear to ear, as if from the far side of a street.
		wet := [2]float32{m.echo[m.echoAt][1], m.echo[(m.echoAt+echoFrames/4)%echoFrames][0]}
		before := m.echo[(m.echoAt+echoFrames-1)%echoFrames]
		for ear := range 2 {
			out := dry[ear] + wet[ear]
			m.echo[m.echoAt][ear] = flush(before[ear] + 0.15*(0.2*out-before[ear]))
			binary.LittleEndian.PutUint32(p[i*frameBytes+4*ear:], math.Float32bits(saturate(out)*m.volume))
		}
		m.echoAt = (m.echoAt + 1) % echoFrames
	}
	return len(m.sum) * frameBytes, nil
}

// flush rounds the inaudible to zero, since processors are very slow with the smallest floats.
func flush(v float32) float32 {
	if v > -1e-7 && v < 1e-7 {
		return 0
	}
	return v
}

// mix adds the voice to some frames, and reports whether it has more to play.
func (v *voice) mix(sum [][2]float32, level float32) bool {
	if v.loop != 0 && v.sustained <= 0 {
		v.goal.left, v.goal.right = 0, 0
	}
	for i := range sum {
		if v.position >= float64(len(v.clip)) {
			if v.loop == 0 {
				return false
			}
			v.position -= float64(len(v.clip))
		}
		at := int(v.position)
		here, next := v.clip[at], v.clip[(at+1)%len(v.clip)]
		v.filtered = flush(v.filtered + v.clarity*(here+(next-here)*float32(v.position-float64(at))-v.filtered))
		sum[i][0] += v.filtered * v.left * level
		sum[i][1] += v.filtered * v.right * level
		v.position += v.pitch
		if v.loop != 0 {
			v.left += (v.goal.left - v.left) * glideRate
			v.right += (v.goal.right - v.right) * glideRate
			v.clarity += (v.goal.clarity - v.clarity) * glideRate
			v.pitch += (v.goal.pitch - v.pitch) * glideRate
		}
	}
	v.sustained -= len(sum)
	return v.loop == 0 || v.sustained > 0 || v.left+v.right > 1e-3
}
