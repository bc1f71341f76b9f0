// Package prediction is the netcode of a deterministic game whose server has the
// last word. The server sends every player's input for each tick, called a turn,
// with a hash of its state. Each client runs ahead of it, and rolls back when a
// turn proves its guess wrong.
//
// To start, describe a game as [Rules], and pass the packets of a [Server] and
// its [Client] values over any transport. [SyncTest] checks that a game survives
// rollbacks.
//
// A game with messages of its own uses the parts that those two are made of:
//
//   - [InputQueue] gives the server one input for each player and tick.
//   - [Timeline] joins a client's [Clock], [InputSender] and [TurnQueue].
//   - [Predictor] keeps a confirmed and a predicted state, and rolls back.
//   - [Checker] finds a desync by its hashes and repairs it, and [Repairs] is its other end.
//   - [Ledger] lets each event through once, however often it is simulated.
//
// The package knows no game and no transport, reads no clock, starts no
// goroutine, and imports only the standard library.
package prediction
