// Package cosmos holds a game world as plain data, so that it can be cloned,
// hashed, rolled back, compared and sent as a delta without any code for its
// components.
//
// A [Cosmos] is a list of flat arrays: a [Table] is one array, and a [Store]
// adds generational IDs. Every write goes through an Edit method, which marks
// a page of about 512 bytes. Hashing and rolling back then cost what changed, not
// what exists.
//
// A pointer from Edit may be written through until the next call of a Cosmos
// method; after that, call Edit again. A cosmos belongs to one goroutine at a
// time, but once Hash has been called, several may read it, hash it, copy from
// it and use it as the baseline of a delta.
//
// Hashes and deltas assume a little-endian CPU. The package knows nothing of
// physics, the network or the game.
package cosmos
