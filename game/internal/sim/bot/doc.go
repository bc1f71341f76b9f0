// Package bot plays the game. A bot is a seeded source of rules.Input outside
// the step, so its behaviour can change without breaking a recording. It reads
// one world, which may be the server's or a predicted one that jumps under
// rollback, and acts only on what a person in its place could see or hear.
//
// It is all integer arithmetic: the same seed and worlds give the same inputs
// on every CPU. It imports rules and what rules imports.
package bot
