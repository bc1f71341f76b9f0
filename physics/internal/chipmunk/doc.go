//go:build !cgo

// Package chipmunk is Chipmunk2D and the C of package physics, for builds without
// cgo. "make engine" compiles them to solver.wasm and translates that into Go. Both
// results derive from Chipmunk, so they stay out of the repository.
//
// An [Instance] has the functions of boundary.h, with addresses in the module's
// own memory in place of pointers.
package chipmunk

// The generated code defines this name, so that a build without it says what to do.
const _ = without_cgo_Chipmunk_must_be_built_first__run_make_engine
