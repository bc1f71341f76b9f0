// Package physics runs Chipmunk2D as a pure function of a cosmos, so that a
// rollback replays exactly.
//
// A cpSpace keeps history of its own, in its contact cache and its tree, so
// there is none here. Chipmunk supplies the shapes, collision detection, contact
// solver and segment queries. This package supplies storage, the order of pairs,
// and sleeping. Bodies are integers in the cosmos; a step turns the awake ones
// into doubles, crosses into C once, and rounds the results back.
//
// With cgo, Chipmunk is the system's library. Without, it is the same C compiled
// to WebAssembly by "make engine", which a browser runs as a module of its own and
// other targets run translated into Go.
//
// A [Scene] is what never changes in a match, [Bodies] is the state, and a
// [Stepper] is scratch memory. The package imports cosmos and nothing of the
// network or the game.
package physics
