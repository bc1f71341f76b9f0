package scenes

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/physics"
)

// Crowd is a scene of physics alone: circles and boxes that cover about a third
// of a walled square, and that are pushed about so that none sleeps.
type Crowd struct {
	Size   fixed.Vec
	Kinds  []physics.Kind
	Bodies []physics.Body
}

// NewCrowd returns a crowd of so many bodies.
func NewCrowd(bodies int) Crowd {
	const spacing = 3 * fixed.Metre / 2
	kind := func(shape physics.Shape) physics.Kind {
		return physics.Kind{Shape: shape, Kilograms: 80, Friction: fixed.Percent(50), Restitution: fixed.Percent(25), Layer: 1, Hits: 1}
	}
	side := fixed.Metres(fixed.Sqrt(int64(bodies-1)) + 1)
	c := Crowd{
		Size:  fixed.Vec{X: side * spacing, Y: side * spacing},
		Kinds: []physics.Kind{kind(physics.Circle(fixed.Centimetres(40))), kind(physics.Box(fixed.Metre, fixed.Metre))},
	}
	random := fixed.Rand(1)
	for i := range fixed.Metres(bodies) {
		c.Bodies = append(c.Bodies, physics.Body{
			Pos:   fixed.Vec{X: i%side*spacing + spacing/2, Y: i/side*spacing + spacing/2},
			Angle: fixed.Angle(random.Uint64()), Kind: uint16(random.Between(0, 1)),
		})
	}
	return c
}

// Steer returns a body's velocity after a tick's push. Each body heads one way
// at 3 m/s for a second, and then another.
func (Crowd) Steer(tick, body int, vel fixed.Vec) fixed.Vec {
	random := fixed.Rand(body<<32 | (tick+body)/60)
	return vel.Add(fixed.Polar(fixed.Angle(random.Uint64()), 3*fixed.Metre).Sub(vel).MulDiv(1, 12))
}
