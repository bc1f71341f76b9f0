// Package rules is the game itself: its components, and the systems that Step
// runs over them. The server, prediction, replays and the determinism test all
// call that one function. It has no clock, I/O, goroutine, float or map
// iteration, and imports only cosmos, physics and arena.
//
// Every ruleset is played by this one Step: ruleset.go lists the differences. Weapons
// are rows of arsenal.go, vehicles of vehicles.go, and each mode has a type of its own and a row in mode.go.
//
// Timers are stored as the tick at which they end, and bullets as the line that
// they fly along, so that a state changes in few bytes from tick to tick.
package rules
