// Package scene turns a world that moves in ticks, and is sometimes rewritten by a rollback, into something steady
// to draw and hear. The goroutine that simulates calls Stage.Capture after each tick. The goroutine that draws asks
// the Stage for a Scene: a plain copy, interpolated to the moment, with corrections eased in.
//
// Everything in a scene is a function of game time, so pausing or slowing the simulation does the same to sparks
// and smoke. The package reads rules and never writes to a world. It never imports Ebitengine.
package scene
