package physics

/*
#cgo CFLAGS: -std=c11 -O2
#cgo linux LDFLAGS: -l:libchipmunk.a -lm
#cgo !linux LDFLAGS: -lchipmunk -lm
#cgo noescape solver_step
#cgo nocallback solver_step
#cgo noescape solver_cast
#cgo nocallback solver_cast
#include "boundary.h"
*/
import "C"

import (
	"math"
	"runtime"
	"slices"
	"unsafe"

	"hypersomnia/cosmos/fixed"
)

// A step clamps each component of a velocity, and a spin, to these.
const (
	maxSpeed fixed.Metres = C.MAX_SPEED
	maxSpin  int32        = C.MAX_SPIN
	tickRate              = C.TICK_RATE
)

// These mirror the structs of boundary.h, with the domain's types.
type (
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

// The build fails here if a mirror's size is wrong.
var (
	_ [C.sizeof_Mover]byte   = [unsafe.Sizeof(mover{})]byte{}
	_ [C.sizeof_Pair]byte    = [unsafe.Sizeof(pair{})]byte{}
	_ [C.sizeof_Impact]byte  = [unsafe.Sizeof(impact{})]byte{}
	_ [C.sizeof_RayData]byte = [unsafe.Sizeof(rayData{})]byte{}
)

func first[To, From any](items []From) *To { return (*To)(unsafe.Pointer(unsafe.SliceData(items))) }

// geometry is a scene as C reads it. Its floats come from single divisions and
// roots of integers, which are the same on every CPU.
type geometry struct {
	kinds []C.KindData
	walls []C.WallData
	sides []C.Side
}

func (g *geometry) outline(radius fixed.Metres, corners []fixed.Vec) C.Outline {
	outline := C.Outline{first: C.int32_t(len(g.sides)), count: C.int32_t(len(corners)), radius: C.int32_t(radius)}
	for i, corner := range corners {
		edge := corner.Sub(corners[(i+len(corners)-1)%len(corners)])
		length := C.double(math.Sqrt(float64(edge.Dot(edge))))
		g.sides = append(g.sides, C.Side{
			v0: C.cpVect{x: C.double(corner.X), y: C.double(corner.Y)},
			n:  C.cpVect{x: C.double(edge.Y) / length, y: C.double(-edge.X) / length},
		})
	}
	return outline
}

func (g *geometry) addKind(k *kind) {
	data := C.KindData{
		outline:      g.outline(k.reach, k.Corners()),
		mass_inverse: 1 / C.double(k.Kilograms),
		friction:     C.double(k.Friction.Float()),
		restitution:  C.double(k.Restitution.Float()),
		drag:         C.double(k.Drag) / tickRate,
	}
	if !k.Upright {
		data.moment_inverse = 1 / C.double(k.moment)
		data.spin_drag = data.drag / C.double(fixed.Sqrt(k.moment/int64(k.Kilograms)))
	}
	g.kinds = append(g.kinds, data)
}

func (g *geometry) addWall(w *wall, corners []fixed.Vec) {
	g.walls = append(g.walls, C.WallData{outline: g.outline(w.radius, corners), x: C.int32_t(w.pos.X), y: C.int32_t(w.pos.Y)})
}

// solver owns the scratch memory on the C side, which it takes on first use.
type solver struct {
	memory  *C.Solver
	cleanup runtime.Cleanup
}

const outOfMemory = "physics: out of memory"

func (s *solver) open() *C.Solver {
	if s.memory == nil {
		if s.memory = C.solver_new(); s.memory == nil {
			panic(outOfMemory)
		}
		s.cleanup = runtime.AddCleanup(s, func(memory *C.Solver) { C.solver_free(memory) }, s.memory)
	}
	return s.memory
}

func (s *solver) close() {
	if s.memory != nil {
		s.cleanup.Stop()
		C.solver_free(s.memory)
		s.memory = nil
	}
}

func (s *solver) step(g *geometry, movers []mover, pairs []pair, bodyPairs int, impacts []impact) []impact {
	impacts = slices.Grow(impacts[:0], len(pairs))
	count := C.solver_step(s.open(), unsafe.SliceData(g.kinds), unsafe.SliceData(g.walls), unsafe.SliceData(g.sides),
		first[C.Mover](movers), C.int32_t(len(movers)),
		first[C.Pair](pairs), C.int32_t(bodyPairs), C.int32_t(len(pairs)), first[C.Impact](impacts))
	runtime.KeepAlive(s)
	if count < 0 {
		panic(outOfMemory)
	}
	return impacts[:count]
}

func (s *solver) cast(g *geometry, movers []mover, rays []rayData, pairs []pair) {
	C.solver_cast(s.open(), unsafe.SliceData(g.kinds), unsafe.SliceData(g.walls), unsafe.SliceData(g.sides),
		first[C.Mover](movers), first[C.RayData](rays), first[C.Pair](pairs), C.int32_t(len(pairs)))
	runtime.KeepAlive(s)
}

func (s *solver) fingerprint(movers int) uint64 {
	defer runtime.KeepAlive(s)
	return uint64(C.solver_fingerprint(s.open(), C.int32_t(movers)))
}
