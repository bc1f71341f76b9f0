// Package prediction hides a network's latency from the player of a
// deterministic game whose server has the last word.
//
// It has three parts, each usable alone. A [Predictor] keeps a confirmed and a
// predicted state, and rolls the second back when the server contradicts it. A
// [Clock] runs just far enough ahead of the server for inputs to arrive in time.
// A [Ledger] lets each event through once, however often it is simulated.
//
// It knows no game and no transport, reads no clock, and imports only the
// standard library.
package prediction
