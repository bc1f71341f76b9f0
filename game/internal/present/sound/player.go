package sound

import (
	"io"
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"

	"hypersomnia/game/internal/present/scene"
)

// Player plays the game's sounds. One goroutine calls Hear; the other methods are safe from any.
type Player struct {
	mixer mixer
	// listener is nil until the device is ready, and for ever if there is none.
	listener atomic.Pointer[listener]
	closed   chan struct{}
	closing  atomic.Bool
}

// device starts playing a stream, and returns what stops it.
type device func(stream io.Reader) (stop func(), err error)

// Open returns a player at full volume. It never waits or fails: the device is opened in the background, and
// without one the player stays silent. A process can open only one.
func Open() *Player {
	p := newPlayer()
	go p.run(openOto)
	return p
}

func newPlayer() *Player { return &Player{mixer: mixer{volume: 1}, closed: make(chan struct{})} }

func (p *Player) run(open device) {
	stop, err := open(&p.mixer)
	if err != nil {
		return
	}
	defer stop()
	p.listener.Store(&listener{bank: newBank(), mixer: &p.mixer})
	<-p.closed
}

func openOto(stream io.Reader) (stop func(), err error) {
	quietenDriver()
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: buffered, ApplicationName: "Hypersomnia",
	})
	if err != nil {
		return nil, err
	}
	<-ready
	if err := context.Err(); err != nil {
		return nil, err
	}
	player := context.NewPlayer(stream)
	player.SetBufferSize(int(buffered*sampleRate/time.Second) * frameBytes)
	player.Play()
	return player.PauseAndStopReading, nil
}

// Hear plays what is new in a scene, and keeps its engines running. Call it for each frame, with one pane's scene.
func (p *Player) Hear(s *scene.Scene) {
	if l := p.listener.Load(); l != nil && s != nil {
		l.hear(s)
	}
}

// Click plays the sound of a button.
func (p *Player) Click() {
	if l := p.listener.Load(); l != nil {
		p.mixer.play(l.bank.click, inHead())
	}
}

// SetVolume sets the loudness, from 0 to 1. It is squared, so that a slider feels even.
func (p *Player) SetVolume(volume float64) {
	if !(volume > 0) {
		volume = 0
	}
	p.mixer.setVolume(float32(min(volume*volume, 1)))
}

// Close stops the sound.
func (p *Player) Close() {
	if p.closing.CompareAndSwap(false, true) {
		close(p.closed)
	}
}
