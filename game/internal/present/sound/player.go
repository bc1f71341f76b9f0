package sound

import (
	"io"
	"log/slog"
	"sync/atomic"
	"time"

	"hypersomnia/game/internal/present/scene"
)

// Player plays the game's sounds. One goroutine calls Hear; the other methods are safe from any.
type Player struct {
	mixer mixer
	// listener is nil until the device is ready, and again if it fails.
	listener atomic.Pointer[listener]
	closed   chan struct{}
	closing  atomic.Bool
}

// Open returns a player at full volume. It never waits or fails: the device is opened in the background, and
// without one the player logs why and stays silent. A process can open only one.
func Open(log *slog.Logger) *Player {
	p := newPlayer()
	go p.run(log, func(stream io.Reader) (device, error) { return openOto(stream, buffered) })
	return p
}

func newPlayer() *Player { return &Player{mixer: mixer{volume: 1}, closed: make(chan struct{})} }

func (p *Player) run(log *slog.Logger, open func(stream io.Reader) (device, error)) {
	d, err := open(&p.mixer)
	if err == nil {
		defer d.stop()
		p.listener.Store(&listener{bank: newBank(), mixer: &p.mixer})
		defer p.listener.Store(nil)
	}
	for err == nil {
		select {
		case <-p.closed:
			return
		case <-time.After(time.Second):
			err = d.err()
		}
	}
	log.Info("playing without sound", "cause", err)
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
