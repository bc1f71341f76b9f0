//go:build !cgo

package physics

import (
	"runtime"
	"slices"
	"unsafe"

	"hypersomnia/physics/internal/chipmunk"
)

// solver runs the C side as a WebAssembly module. That has a memory of its own,
// so each call copies its arrays in and out, and a scene is copied in once.
type solver struct {
	*allocations
	cleanup runtime.Cleanup

	scene               *geometry // the one that the module holds
	kinds, walls, sides int32     // where it holds it
}

// allocations are what a solver has allocated in its module.
type allocations struct {
	module        *chipmunk.Instance
	solver        int32
	fixed, arrays block // the scene, and the arrays of one call
}

// block is memory of the module that is filled from its start.
type block struct{ start, size, used int32 }

// maxBlock keeps addresses within an int32. A scene and a step are far smaller.
const maxBlock = 1 << 29

// reset empties a block and makes it hold size bytes at least.
func (a *allocations) reset(b *block, size int) {
	if b.used = 0; size <= int(b.size) {
		return
	}
	if size > maxBlock {
		panic(outOfMemory)
	}
	a.module.Free(b.start)
	b.size = int32(size + size/2)
	if b.start = a.module.Malloc(b.size); b.start == 0 {
		panic(outOfMemory)
	}
}

// put appends bytes to a block, and returns their address.
func (a *allocations) put(b *block, data []byte) int32 {
	address := b.start + b.used
	a.module.Write(address, data)
	b.used += int32(len(data))
	return address
}

func (a *allocations) free() {
	a.module.Free(a.fixed.start)
	a.module.Free(a.arrays.start)
	a.module.FreeSolver(a.solver)
}

func bytesOf[T any](items []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(item)))
}

// open readies the module for a call on a scene, with room for so many bytes of arrays.
func (s *solver) open(g *geometry, size int) {
	if s.allocations == nil {
		s.allocations = &allocations{module: chipmunk.Open()}
		if s.solver = s.module.NewSolver(); s.solver == 0 {
			panic(outOfMemory)
		}
		s.cleanup = runtime.AddCleanup(s, (*allocations).free, s.allocations)
	}
	if s.scene != g {
		// Walls go last, since their size is no multiple of a double's.
		kinds, sides, walls := bytesOf(g.kinds), bytesOf(g.sides), bytesOf(g.walls)
		s.reset(&s.fixed, len(kinds)+len(sides)+len(walls))
		s.scene, s.kinds, s.sides, s.walls = g, s.put(&s.fixed, kinds), s.put(&s.fixed, sides), s.put(&s.fixed, walls)
	}
	s.reset(&s.arrays, size)
}

func (s *solver) close() {
	if s.allocations != nil {
		s.cleanup.Stop()
		s.free()
		*s = solver{}
	}
}

func (s *solver) step(g *geometry, movers []mover, pairs []pair, bodyPairs int, impacts []impact) []impact {
	impacts = slices.Grow(impacts[:0], len(pairs))
	s.open(g, len(bytesOf(movers))+len(bytesOf(pairs))+len(bytesOf(impacts[:len(pairs)])))
	moversAt, pairsAt := s.put(&s.arrays, bytesOf(movers)), s.put(&s.arrays, bytesOf(pairs))
	impactsAt := s.arrays.start + s.arrays.used
	count := s.module.Step(s.solver, s.kinds, s.walls, s.sides,
		moversAt, int32(len(movers)), pairsAt, int32(bodyPairs), int32(len(pairs)), impactsAt)
	if count < 0 {
		panic(outOfMemory)
	}
	s.module.Read(moversAt, bytesOf(movers))
	s.module.Read(impactsAt, bytesOf(impacts[:count]))
	runtime.KeepAlive(s)
	return impacts[:count]
}

func (s *solver) cast(g *geometry, movers []mover, rays []rayData, pairs []pair) {
	s.open(g, len(bytesOf(movers))+len(bytesOf(rays))+len(bytesOf(pairs)))
	moversAt, raysAt, pairsAt := s.put(&s.arrays, bytesOf(movers)), s.put(&s.arrays, bytesOf(rays)), s.put(&s.arrays, bytesOf(pairs))
	s.module.Cast(s.solver, s.kinds, s.walls, s.sides, moversAt, raysAt, pairsAt, int32(len(pairs)))
	s.module.Read(raysAt, bytesOf(rays))
	runtime.KeepAlive(s)
}

// fingerprint follows a step.
func (s *solver) fingerprint(movers int) uint64 {
	defer runtime.KeepAlive(s)
	return uint64(s.module.Fingerprint(s.solver, int32(movers)))
}
