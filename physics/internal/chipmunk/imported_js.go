//go:build !cgo

package chipmunk

import "unsafe"

// Instance is the module that link.js gives the program as imports. The same C
// translated into Go, inside the program's own module, takes twice as long.
// There is one instance for all, since the program has one thread.
type Instance struct{}

// Open returns the instance.
func Open() *Instance { return &Instance{} }

// Write copies bytes into the module's memory.
func (*Instance) Write(address int32, from []byte) {
	if len(from) > 0 {
		write(address, unsafe.Pointer(&from[0]), int32(len(from)))
	}
}

// Read copies bytes out of the module's memory.
func (*Instance) Read(address int32, to []byte) {
	if len(to) > 0 {
		read(address, unsafe.Pointer(&to[0]), int32(len(to)))
	}
}

// Malloc is C's malloc.
func (*Instance) Malloc(size int32) int32 { return malloc(size) }

// Free is C's free.
func (*Instance) Free(address int32) { free(address) }

// NewSolver is solver_new.
func (*Instance) NewSolver() int32 { return solverNew() }

// FreeSolver is solver_free.
func (*Instance) FreeSolver(solver int32) { solverFree(solver) }

// Step is solver_step.
func (*Instance) Step(solver, kinds, walls, sides, movers, moverCount, pairs, bodyPairs, pairCount, impacts int32) int32 {
	return solverStep(solver, kinds, walls, sides, movers, moverCount, pairs, bodyPairs, pairCount, impacts)
}

// Cast is solver_cast.
func (*Instance) Cast(solver, kinds, walls, sides, movers, rays, pairs, pairCount int32) {
	solverCast(solver, kinds, walls, sides, movers, rays, pairs, pairCount)
}

// Fingerprint is solver_fingerprint.
func (*Instance) Fingerprint(solver, moverCount int32) int64 {
	return solverFingerprint(solver, moverCount)
}

//go:wasmimport chipmunk write
//go:noescape
func write(address int32, from unsafe.Pointer, size int32)

//go:wasmimport chipmunk read
//go:noescape
func read(address int32, to unsafe.Pointer, size int32)

//go:wasmimport chipmunk malloc
func malloc(size int32) int32

//go:wasmimport chipmunk free
func free(address int32)

//go:wasmimport chipmunk solver_new
func solverNew() int32

//go:wasmimport chipmunk solver_free
func solverFree(solver int32)

//go:wasmimport chipmunk solver_step
func solverStep(solver, kinds, walls, sides, movers, moverCount, pairs, bodyPairs, pairCount, impacts int32) int32

//go:wasmimport chipmunk solver_cast
func solverCast(solver, kinds, walls, sides, movers, rays, pairs, pairCount int32)

//go:wasmimport chipmunk solver_fingerprint
func solverFingerprint(solver, moverCount int32) int64
