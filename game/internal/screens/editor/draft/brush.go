package draft

import (
	"image"
	"math"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
)

// Effect is what a brush does.
type Effect uint8

// The effects of a brush.
const (
	Raise Effect = iota
	Lower
	Smooth
	Flatten // towards the height at which the stroke began
	Paint
)

// Brush is a round tool for the terrain.
type Brush struct {
	Effect Effect
	// Size is the diameter in metres.
	Size float64
	// Strength is from 0 to 1: how fast a brush sculpts, and how clean an edge it paints.
	Strength float64
	// Ground is what Paint paints.
	Ground terrain.Ground
	// Recolour gives sculpted land the ground that suits its height and steepness.
	Recolour bool
}

const (
	// liftRate is how fast the middle of a small brush raises the land at full strength, in cm a second.
	liftRate = 500
	// settleRate is how fast Smooth and Flatten close on their target at full strength: e-fold, times a second.
	settleRate = 25
	// mostDabs bounds the work of one Drag, however far the brush jumped.
	mostDabs = 256
)

// Stroke is a brush on its way over the terrain.
type Stroke struct {
	draft *Draft
	brush Brush
	at    fixed.Vec
	level float64
	// carry keeps the fractions of a centimetre, or a gentle brush would do nothing.
	carry   map[image.Point]*[tileSide * tileSide]float32
	changes []change
}

type change struct {
	x, y int
	by   float64
}

// Touch puts a brush down at p. The stroke does nothing until it is dragged.
func (d *Draft) Touch(brush Brush, p fixed.Vec) *Stroke {
	return &Stroke{
		draft: d, brush: brush, at: p, level: float64(d.Map.Terrain.Sample(p).Height),
		carry: map[image.Point]*[tileSide * tileSide]float32{},
	}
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

// under visits the samples within radius of p, each with its distance as a share of that.
func (s *Stroke) under(p fixed.Vec, radius float64, visit func(x, y int, out float64)) {
	field, cx, cy := s.draft.Map.Terrain, p.X.Float(), p.Y.Float()
	for y := max(int(cy-radius), 0); y <= min(int(cy+radius), field.Height()-1); y++ {
		for x := max(int(cx-radius), 0); x <= min(int(cx+radius), field.Width()-1); x++ {
			dx, dy := float64(x)-cx, float64(y)-cy
			if out := math.Sqrt(dx*dx+dy*dy) / radius; out <= 1 {
				visit(x, y, out)
			}
		}
	}
}

func (s *Stroke) dab(p fixed.Vec, seconds float64) {
	d, b, field := s.draft, s.brush, s.draft.Map.Terrain
	radius := max(b.Size/2, 0.75) // which always holds a sample
	if b.Effect == Paint {
		s.under(p, radius, func(x, y int, out float64) {
			ragged := min(max(0.5+terrain.Noise(0).At(x, y, 4, 2).Float(), 0), 1)
			if out <= 1-(1-b.Strength)*ragged {
				d.setSample(x, y, field.At(x, y), b.Ground)
			}
		})
		return
	}
	// All changes are worked out before any is made, or smoothing would smear along the rows.
	s.changes = s.changes[:0]
	s.under(p, radius, func(x, y int, out float64) {
		s.changes = append(s.changes, change{x, y, s.sculpt(x, y, out, seconds*b.Strength)})
	})
	for _, c := range s.changes {
		s.apply(c)
	}
	if b.Recolour {
		s.under(p, radius+1, func(x, y int, _ float64) { d.setSample(x, y, field.At(x, y), field.NaturalGround(x, y)) })
	}
}

// sculpt returns how many centimetres a sample rises for some seconds at full strength.
func (s *Stroke) sculpt(x, y int, out, seconds float64) float64 {
	field, bell := s.draft.Map.Terrain, (1-out*out)*(1-out*out)
	height := float64(field.At(x, y))
	switch lift := liftRate * max(s.brush.Size/16, 1) * bell * seconds; s.brush.Effect {
	case Raise:
		return lift
	case Lower:
		return -lift
	case Flatten:
		return (s.level - height) * min(settleRate*min(3*bell, 1)*seconds, 1)
	default:
		// A wide brush averages over a wide ring, or it would only polish.
		far, sum := 1+int(s.brush.Size/12), 0.0
		for i := range 9 {
			dx, dy := i%3-1, i/3-1
			sum += float64(field.At(x+dx, y+dy)) + float64(field.At(x+far*dx, y+far*dy))
		}
		return (sum/18 - height) * min(settleRate*bell*seconds, 1)
	}
}

func (s *Stroke) apply(c change) {
	field, key := s.draft.Map.Terrain, image.Pt(c.x/tileSide, c.y/tileSide)
	carries := s.carry[key]
	if carries == nil {
		carries = new([tileSide * tileSide]float32)
		s.carry[key] = carries
	}
	carry := &carries[c.y%tileSide*tileSide+c.x%tileSide]
	exact := c.by + float64(*carry)
	whole := math.Round(exact)
	*carry = float32(exact - whole)
	height := min(max(float64(field.At(c.x, c.y))+whole, math.MinInt32), math.MaxInt32)
	s.draft.setSample(c.x, c.y, terrain.Centimetres(height), field.Ground(c.x, c.y))
}
