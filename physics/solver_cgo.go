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
	"runtime"
	"slices"
	"unsafe"
)

// The build fails here if boundary.go and boundary.h differ in a constant or a size.
var (
	_ [C.MAX_SPEED]struct{}   = [maxSpeed]struct{}{}
	_ [C.MAX_SPIN]struct{}    = [maxSpin]struct{}{}
	_ [C.TICK_RATE]struct{}   = [tickRate]struct{}{}
	_ [C.sizeof_Side]byte     = [unsafe.Sizeof(side{})]byte{}
	_ [C.sizeof_KindData]byte = [unsafe.Sizeof(kindData{})]byte{}
	_ [C.sizeof_WallData]byte = [unsafe.Sizeof(wallData{})]byte{}
	_ [C.sizeof_Mover]byte    = [unsafe.Sizeof(mover{})]byte{}
	_ [C.sizeof_Pair]byte     = [unsafe.Sizeof(pair{})]byte{}
	_ [C.sizeof_Impact]byte   = [unsafe.Sizeof(impact{})]byte{}
	_ [C.sizeof_RayData]byte  = [unsafe.Sizeof(rayData{})]byte{}
)

func first[To, From any](items []From) *To { return (*To)(unsafe.Pointer(unsafe.SliceData(items))) }

// solver owns the scratch memory on the C side, which it takes on first use.
type solver struct {
	memory  *C.Solver
	cleanup runtime.Cleanup
}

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
	count := C.solver_step(s.open(), first[C.KindData](g.kinds), first[C.WallData](g.walls), first[C.Side](g.sides),
		first[C.Mover](movers), C.int32_t(len(movers)),
		first[C.Pair](pairs), C.int32_t(bodyPairs), C.int32_t(len(pairs)), first[C.Impact](impacts))
	runtime.KeepAlive(s)
	if count < 0 {
		panic(outOfMemory)
	}
	return impacts[:count]
}

func (s *solver) cast(g *geometry, movers []mover, rays []rayData, pairs []pair) {
	C.solver_cast(s.open(), first[C.KindData](g.kinds), first[C.WallData](g.walls), first[C.Side](g.sides),
		first[C.Mover](movers), first[C.RayData](rays), first[C.Pair](pairs), C.int32_t(len(pairs)))
	runtime.KeepAlive(s)
}

func (s *solver) fingerprint(movers int) uint64 {
	defer runtime.KeepAlive(s)
	return uint64(C.solver_fingerprint(s.open(), C.int32_t(movers)))
}
