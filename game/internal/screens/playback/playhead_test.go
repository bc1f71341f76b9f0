package playback

import (
	"testing"
	"time"
)

func TestThePlayheadKeepsItsSpeedAndStopsAtTheEnds(t *testing.T) {
	p := playhead{first: 100, last: 2000, place: 100, playing: true, speedIndex: normalSpeed}
	p.shift(-9)
	if p.advance(250 * time.Millisecond); p.tick() != 102 || p.share() != 0.5 {
		t.Errorf("a quarter second at %gx led to tick %d, share %g", p.speed(), p.tick(), p.share())
	}
	if p.step(-1); p.tick() != 101 || p.playing {
		t.Errorf("a step back led to %+v", p)
	}
	p.shift(9)
	p.toggle()
	if p.advance(time.Minute); p.tick() != 101+16*15 {
		t.Errorf("a stall at %gx led to tick %d", p.speed(), p.tick())
	}
	p.skip(time.Hour)
	if p.advance(time.Millisecond); p.tick() != p.last || p.playing {
		t.Errorf("at the end: %+v", p)
	}
	if p.toggle(); p.tick() != p.first || !p.playing {
		t.Errorf("playing again: %+v", p)
	}
}
