package physics

import (
	"fmt"

	"hypersomnia/cosmos/fixed"
)

const (
	maxBodyRadius = 8 * fixed.Metre
	maxKilograms  = 100_000
	maxFriction   = 4 * fixed.One

	anglesPerRadian = 10430
)

// kind is a Kind with what follows from it.
type kind struct {
	Kind
	reach  fixed.Metres // its Radius
	extent fixed.Vec    // half the size of its bounds when it isn't turned
	moment int64        // of inertia, in kilograms times squared units of Metres
	tier   int          // of the index of sleepers
}

func newKind(k Kind) (kind, error) {
	switch err := k.validate(maxBodyRadius); {
	case err != nil:
		return kind{}, err
	case k.Kilograms < 1 || k.Kilograms > maxKilograms:
		return kind{}, fmt.Errorf("a mass of %d kg is outside 1 to %d kg", k.Kilograms, maxKilograms)
	case k.Friction < 0 || k.Friction > maxFriction:
		return kind{}, fmt.Errorf("a friction of %g is outside 0 to %g", k.Friction.Float(), maxFriction.Float())
	case k.Restitution < 0 || k.Restitution > fixed.One:
		return kind{}, fmt.Errorf("a restitution of %g is outside 0 to 1", k.Restitution.Float())
	case k.Drag < 0:
		return kind{}, fmt.Errorf("a drag of %g m/s² is negative", k.Drag.Float())
	}
	made := kind{Kind: k, reach: k.Radius(), moment: int64(k.Kilograms) * k.gyration()}
	for _, corner := range k.Corners() {
		made.extent = fixed.Vec{X: max(made.extent.X, corner.X.Abs()), Y: max(made.extent.Y, corner.Y.Abs())}
	}
	if made.reach > smallRadius {
		made.tier = 1
	}
	return made, nil
}

// gyration returns the mean squared distance of the shape's area from its origin.
func (s *Shape) gyration() int64 {
	if s.count == 0 {
		return int64(s.radius) * int64(s.radius) / 2
	}
	var weighted, area int64
	for i, a := range s.Corners() {
		b := s.corners[(i+1)%s.count]
		weighted += a.Cross(b) * (a.Dot(a) + a.Dot(b) + b.Dot(b))
		area += a.Cross(b)
	}
	return weighted / (6 * area)
}

func (k *kind) collidesWith(other *kind) bool {
	return k.Hits&other.Layer != 0 && other.Hits&k.Layer != 0
}

// bounds returns a box that holds a mover of this kind.
func (k *kind) bounds(m *mover) box {
	half := fixed.Vec{X: k.reach, Y: k.reach}
	if k.count > 0 {
		sin, cos := int64(max(m.sin, -m.sin)), int64(max(m.cos, -m.cos))
		x, y := int64(k.extent.X), int64(k.extent.Y)
		half = limit(fixed.Vec{X: fixed.Metres((x*cos+y*sin)>>16 + 1), Y: fixed.Metres((x*sin+y*cos)>>16 + 1)}, k.reach)
	}
	return box{m.pos.Sub(half), m.pos.Add(half)}
}
