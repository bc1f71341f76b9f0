package arena

import "hypersomnia/physics"

// The layers of a map's walls.
const (
	// LayerTall stops bodies, bullets and sight.
	LayerTall physics.Layers = 1
	// LayerLow stops bodies alone.
	LayerLow physics.Layers = 2
)

// Walls returns the fixed objects as physics sees them, in the map's order.
func (m *Map) Walls() []physics.Wall {
	walls := make([]physics.Wall, 0, m.count(Kind.Fixed))
	for _, o := range m.Objects {
		if !o.Kind.Fixed() {
			continue
		}
		wall := physics.Wall{Pos: o.Pos, Angle: o.Angle, Layer: LayerTall}
		if o.Kind.Form() == Round {
			wall.Shape = physics.Circle(o.Radius())
		} else {
			wall.Shape = physics.Polygon(o.Corners()...)
		}
		if o.Kind.Role() == Low {
			wall.Layer = LayerLow
		}
		walls = append(walls, wall)
	}
	return walls
}
