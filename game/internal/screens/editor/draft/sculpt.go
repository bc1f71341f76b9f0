package draft

import (
	"image"
	"math"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
)

// Effect is what a tool does to the terrain.
type Effect uint8

// The effects.
const (
	Raise Effect = iota
	Lower
	Smooth
	Flatten
	Paint
	Roughen
	EffectCount
)

// Brush is the settings of a tool for the terrain. Lengths and heights are in metres.
type Brush struct {
	Effect Effect
	// Size is the diameter of a stroke, and the width of a line, a road or a ramp.
	Size float64
	// Strength is from 0 to 1: how fast a stroke sculpts, and how clean an edge it paints.
	Strength float64
	// Ground is what Paint and roads lay.
	Ground terrain.Ground
	// Recolour gives sculpted land the ground that suits its height and steepness.
	Recolour bool
	// Level is the height that Flatten brings the land to.
	Level float64
	// Grain is the distance between Roughen's bumps, and Seed chooses them.
	Grain float64
	Seed  uint64

	// Amount is how far a shape is raised, lowered or roughened.
	Amount float64
	// Edge is the width of the bank around a shape, in which the old heights come back.
	Edge float64
	// Tolerance is how far from its first height a fill spreads.
	Tolerance float64
	// Grade is a road's steepest slope, as a share.
	Grade float64
}

// bump returns Roughen's noise, from about -1 to 1.
func (b Brush) bump(sample image.Point) float64 {
	return terrain.Noise(b.Seed).At(sample.X, sample.Y, max(int(b.Grain), 2), 3).Float()
}

// Apply does a brush's effect to a whole shape at once.
func (d *Draft) Apply(b Brush, s Shape) {
	if b.Effect == Paint {
		d.cover(s, 0, func(at, _ image.Point, _ float64) { d.setGround(at, b.Ground) })
		return
	}
	passes := 1
	if b.Effect == Smooth {
		passes = 4
	}
	for range passes {
		d.mould(s, b.Edge, func(at, from image.Point) float64 {
			switch height := d.height(at); b.Effect {
			case Raise:
				return height + 100*b.Amount
			case Lower:
				return height - 100*b.Amount
			case Flatten:
				return 100 * b.Level
			case Roughen:
				return height + 100*b.Amount*b.bump(from)
			default:
				return d.meanAround(at, 2)
			}
		})
	}
	d.recolour(b, s, b.Edge)
}

// Ramp makes an even slope from the height at one end of a line to that at the other.
func (d *Draft) Ramp(b Brush, from, to fixed.Vec) {
	low, high, strip := float64(d.Map.Terrain.Sample(from).Height), float64(d.Map.Terrain.Sample(to).Height), Line(from, to, b.Size)
	d.mould(strip, b.Edge, func(_, sample image.Point) float64 {
		_, along := pointAt(sample).beside(pointOf(from), pointOf(to))
		return low + (high-low)*clamp(along)
	})
	d.recolour(b, strip, b.Edge)
}

// mould brings a shape to the target's heights, and eases back to the old ones within edge of it.
func (d *Draft) mould(s Shape, edge float64, target func(at, from image.Point) float64) {
	d.setHeights(s, edge, func(at, from image.Point, depth float64) float64 {
		share := clamp(1 + depth/max(edge, 0.01))
		return d.height(at) + (target(at, from)-d.height(at))*share*share*(3-2*share)
	})
}

type change struct {
	x, y   uint16
	height terrain.Centimetres
}

// setHeights works out every height before it sets any, or smoothing would smear along the rows.
func (d *Draft) setHeights(s Shape, margin float64, height func(at, from image.Point, depth float64) float64) {
	const mostKept = 1 << 17
	changes := d.changes[:0]
	d.cover(s, margin, func(at, from image.Point, depth float64) {
		whole := min(max(math.Round(height(at, from, depth)), math.MinInt32), math.MaxInt32)
		changes = append(changes, change{uint16(at.X), uint16(at.Y), terrain.Centimetres(whole)})
	})
	for _, c := range changes {
		d.setSample(int(c.x), int(c.y), c.height, d.Map.Terrain.Ground(int(c.x), int(c.y)))
	}
	if cap(changes) <= mostKept {
		d.changes = changes
	}
}

func (d *Draft) recolour(b Brush, s Shape, margin float64) {
	if !b.Recolour {
		return
	}
	field := d.Map.Terrain
	d.cover(s, margin+1, func(at, from image.Point, _ float64) {
		// NaturalGround looks along one diagonal, so it can differ between mirror images.
		if d.height(at) != d.height(from) {
			from = at
		}
		d.setGround(at, field.NaturalGround(from.X, from.Y))
	})
}

func (d *Draft) setGround(at image.Point, ground terrain.Ground) {
	d.setSample(at.X, at.Y, d.Map.Terrain.At(at.X, at.Y), ground)
}

// height is in centimetres.
func (d *Draft) height(at image.Point) float64 { return float64(d.Map.Terrain.At(at.X, at.Y)) }

// meanAround averages a sample's neighbours, and those far away, since near ones alone would only polish.
func (d *Draft) meanAround(at image.Point, far int) float64 {
	sum := 0.0
	for i := range 9 {
		step := image.Pt(i%3-1, i/3-1)
		sum += d.height(at.Add(step)) + d.height(at.Add(step.Mul(far)))
	}
	return sum / 18
}

func (d *Draft) bounds() image.Rectangle {
	return image.Rect(0, 0, d.Map.Terrain.Width(), d.Map.Terrain.Height())
}

func (d *Draft) nearest(sample image.Point) image.Point {
	return image.Pt(min(max(sample.X, 0), d.bounds().Max.X-1), min(max(sample.Y, 0), d.bounds().Max.Y-1))
}
