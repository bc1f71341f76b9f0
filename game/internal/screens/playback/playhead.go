package playback

import (
	"math"
	"time"

	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/rules"
)

// speeds are those that a replay can run at.
func speeds() []float64 { return []float64{0.1, 0.25, 0.5, 1, 2, 4, 8, 16} }

const normalSpeed = 3 // its index

// playhead is the place that is shown, which may lie between two ticks, and how it moves.
type playhead struct {
	first, last recording.Tick
	place       float64
	playing     bool
	speedIndex  int
}

func (p *playhead) speed() float64 { return speeds()[p.speedIndex] }

func (p *playhead) shift(steps int) { p.speedIndex = min(max(p.speedIndex+steps, 0), len(speeds())-1) }

// tick is the one that the place has reached or is approaching.
func (p *playhead) tick() recording.Tick { return recording.Tick(math.Ceil(p.place)) }

// share is how far the place has got from the tick before to tick.
func (p *playhead) share() float64 { return 1 - (float64(p.tick()) - p.place) }

func (p *playhead) moveTo(place float64) {
	p.place = min(max(place, float64(p.first)), float64(p.last))
}

func (p *playhead) skip(by time.Duration) {
	p.moveTo(p.place + math.Round(by.Seconds()*float64(rules.Second)))
}

// step pauses, and goes to the next whole tick in a direction.
func (p *playhead) step(direction int) {
	p.playing = false
	if direction > 0 {
		p.moveTo(math.Floor(p.place) + 1)
	} else {
		p.moveTo(math.Ceil(p.place) - 1)
	}
}

// toggle plays from the start again at the end.
func (p *playhead) toggle() {
	if p.playing = !p.playing; p.playing && p.tick() == p.last {
		p.moveTo(0)
	}
}

// advance plays for some time on the wall clock. After a stall it doesn't hurry to catch up.
func (p *playhead) advance(elapsed time.Duration) {
	const longestFrame = 250 * time.Millisecond
	if p.playing {
		p.moveTo(p.place + min(elapsed, longestFrame).Seconds()*float64(rules.Second)*p.speed())
		p.playing = p.place < float64(p.last)
	}
}
