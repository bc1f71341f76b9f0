package draft

import (
	"image"
	"math"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
)

const (
	// liftRate is how fast the middle of a small brush raises the land at full strength, in cm a second.
	liftRate = 500
	// settleRate is how fast Smooth and Flatten close on their target at full strength: e-fold, times a second.
	settleRate = 25
	// mostDabs bounds the work of one Drag, however far the brush jumped.
	mostDabs = 256
)

// Stroke is a round brush on its way over the terrain.
type Stroke struct {
	draft *Draft
	brush Brush
	at    fixed.Vec
	// carry keeps the fractions of a centimetre, or a gentle brush would do nothing.
	carry map[image.Point]*[tileSide * tileSide]float32
}

// Touch puts a brush down at p. The stroke does nothing until it is dragged.
func (d *Draft) Touch(brush Brush, p fixed.Vec) *Stroke {
	return &Stroke{draft: d, brush: brush, at: p, carry: map[image.Point]*[tileSide * tileSide]float32{}}
}

// Drag moves the brush to p, or holds it there, for a time. A fast drag leaves
// a line and not dots, and works as if the brush had lingered a little.
func (s *Stroke) Drag(p fixed.Vec, held time.Duration) {
	const leastDab = 0.02 // seconds
	way := p.Sub(s.at)
	dabs := min(int(way.Len().Float()/max(s.brush.Size/8, 0.5))+1, mostDabs)
	seconds := held.Seconds() / float64(dabs)
	if dabs > 1 {
		seconds = max(seconds, leastDab)
	}
	for i := range dabs {
		s.dab(s.at.Add(way.MulDiv(int64(i+1), int64(dabs))), seconds)
	}
	s.at = p
}

func (s *Stroke) dab(p fixed.Vec, seconds float64) {
	d, b := s.draft, s.brush
	under := &disc{pointOf(p), max(b.Size/2, 0.75)} // which always holds a sample
	if b.Effect == Paint {
		d.cover(under, 0, func(at, from image.Point, depth float64) {
			if ragged := clamp(0.5 + terrain.Noise(0).At(from.X, from.Y, 4, 2).Float()); depth/under.radius >= (1-b.Strength)*ragged {
				d.setGround(at, b.Ground)
			}
		})
		return
	}
	d.setHeights(under, 0, func(at, from image.Point, depth float64) float64 {
		return d.height(at) + s.whole(at, s.sculpt(at, from, 1-depth/under.radius, seconds*b.Strength))
	})
	d.recolour(b, under, 0)
}

// sculpt returns how many centimetres a sample rises for some seconds at full strength. Out is 0 in the middle and 1 at the rim.
func (s *Stroke) sculpt(at, from image.Point, out, seconds float64) float64 {
	d, b, bell := s.draft, s.brush, (1-out*out)*(1-out*out)
	switch lift := liftRate * max(b.Size/16, 1) * bell * seconds; b.Effect {
	case Raise:
		return lift
	case Lower:
		return -lift
	case Roughen:
		return liftRate * b.Grain / 16 * bell * seconds * b.bump(from)
	case Flatten:
		return (100*b.Level - d.height(at)) * min(settleRate*min(3*bell, 1)*seconds, 1)
	default:
		return (d.meanAround(at, 1+int(b.Size/12)) - d.height(at)) * min(settleRate*bell*seconds, 1)
	}
}

// whole rounds a rise to centimetres, and keeps the rest for the sample's next.
func (s *Stroke) whole(at image.Point, rise float64) float64 {
	key := at.Div(tileSide)
	carries := s.carry[key]
	if carries == nil {
		carries = new([tileSide * tileSide]float32)
		s.carry[key] = carries
	}
	carry := &carries[at.Y%tileSide*tileSide+at.X%tileSide]
	exact := rise + float64(*carry)
	whole := math.Round(exact)
	*carry = float32(exact - whole)
	return whole
}
