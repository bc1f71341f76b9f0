//go:build !cgo && !js

package chipmunk

// Instance is one copy of the module. It serves one goroutine at a time.
type Instance struct{ module *Module }

// Open returns a new instance.
func Open() *Instance {
	module := New()
	module.X_initialize()
	return &Instance{module}
}

// Write copies bytes into the module's memory.
func (in *Instance) Write(address int32, from []byte) { copy(in.module.memory[address:], from) }

// Read copies bytes out of the module's memory.
func (in *Instance) Read(address int32, to []byte) { copy(to, in.module.memory[address:]) }

// Malloc is C's malloc.
func (in *Instance) Malloc(size int32) int32 { return in.module.Xmalloc(size) }

// Free is C's free.
func (in *Instance) Free(address int32) { in.module.Xfree(address) }

// NewSolver is solver_new.
func (in *Instance) NewSolver() int32 { return in.module.Xsolver_new() }

// FreeSolver is solver_free.
func (in *Instance) FreeSolver(solver int32) { in.module.Xsolver_free(solver) }

// Step is solver_step.
func (in *Instance) Step(solver, kinds, walls, sides, movers, moverCount, pairs, bodyPairs, pairCount, impacts int32) int32 {
	return in.module.Xsolver_step(solver, kinds, walls, sides, movers, moverCount, pairs, bodyPairs, pairCount, impacts)
}

// Cast is solver_cast.
func (in *Instance) Cast(solver, kinds, walls, sides, movers, rays, pairs, pairCount int32) {
	in.module.Xsolver_cast(solver, kinds, walls, sides, movers, rays, pairs, pairCount)
}

// Fingerprint is solver_fingerprint.
func (in *Instance) Fingerprint(solver, moverCount int32) int64 {
	return in.module.Xsolver_fingerprint(solver, moverCount)
}
