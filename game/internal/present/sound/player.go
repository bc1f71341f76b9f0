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

func newPlayer() *Player {
	p := &Player{closed: make(chan struct{})}
	p.SetVolumes(Volumes{1, 1, 1, 1})
	return p
}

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
		p.mixer.playOn(interfaceBus, l.bank.click, inHead())
	}
}

// Music plays the menus' music. Call it for each frame: soon after the last, the music fades out.
func (p *Player) Music() {
	if l := p.listener.Load(); l != nil {
		p.mixer.keepPlaying(&l.bank.band)
	}
}

// Volumes are from 0 to 1. Master scales the others.
type Volumes struct{ Master, Effects, Music, Interface float64 }

// SetVolumes sets the loudness. Each is squared, so that a slider feels even.
func (p *Player) SetVolumes(v Volumes) {
	gain := func(volume float64) float32 {
		if !(volume > 0) {
			return 0
		}
		return float32(min(volume*volume, 1))
	}
	p.mixer.setVolumes(gain(v.Master), [...]float32{effectsBus: gain(v.Effects), musicBus: gain(v.Music), interfaceBus: gain(v.Interface)})
}

// Close stops the sound.
func (p *Player) Close() {
	if p.closing.CompareAndSwap(false, true) {
		close(p.closed)
	}
}
