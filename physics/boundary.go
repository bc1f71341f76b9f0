package physics

import (
	"math"

	"hypersomnia/cosmos/fixed"
)

// A step clamps each component of a velocity, and a spin, to these. They repeat boundary.h.
const (
	maxSpeed fixed.Metres = 128 << 10
	maxSpin  int32        = 8 << 16
	tickRate              = 60
)

const outOfMemory = "physics: out of memory"

// These mirror the structs of boundary.h, with the domain's types. None has
// hidden padding, so their layout is the same on every target.
type (
	side    struct{ x, y, normalX, normalY float64 }
	outline struct {
		first, count int32
		radius       fixed.Metres
	}
	kindData struct {
		outline                    outline
		_                          int32
		massInverse, momentInverse float64
		friction, restitution      float64
		drag, spinDrag             float64
	}
	wallData struct {
		outline outline
		pos     fixed.Vec
	}
	mover struct {
		pos      fixed.Vec
		sin, cos fixed.Ratio
		kind     int32
		vel      fixed.Vec
		spin     int32
		moved    fixed.Vec
		turned   int32
	}
	pair   struct{ a, b int32 }
	impact struct {
		pair
		point fixed.Vec
		speed fixed.Metres
	}
	rayData struct {
		from, reach fixed.Vec
		pair        int32
		normal      fixed.Vec
	}
)

// geometry is a scene as C reads it. Its floats come from single divisions and
// roots of integers, which are the same on every CPU.
type geometry struct {
	kinds []kindData
	walls []wallData
	sides []side
}

func (g *geometry) addOutline(radius fixed.Metres, corners []fixed.Vec) outline {
	added := outline{first: int32(len(g.sides)), count: int32(len(corners)), radius: radius}
	for i, corner := range corners {
		edge := corner.Sub(corners[(i+len(corners)-1)%len(corners)])
		length := math.Sqrt(float64(edge.Dot(edge)))
		g.sides = append(g.sides, side{float64(corner.X), float64(corner.Y), float64(edge.Y) / length, float64(-edge.X) / length})
	}
	return added
}

func (g *geometry) addKind(k *kind) {
	data := kindData{
		outline:     g.addOutline(k.reach, k.Corners()),
		massInverse: 1 / float64(k.Kilograms),
		friction:    k.Friction.Float(),
		restitution: k.Restitution.Float(),
		drag:        float64(k.Drag) / tickRate,
	}
	if !k.Upright {
		data.momentInverse = 1 / float64(k.moment)
		data.spinDrag = data.drag / float64(fixed.Sqrt(k.moment/int64(k.Kilograms)))
	}
	g.kinds = append(g.kinds, data)
}

func (g *geometry) addWall(w *wall, corners []fixed.Vec) {
	g.walls = append(g.walls, wallData{g.addOutline(w.radius, corners), w.pos})
}
