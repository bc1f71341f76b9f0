// Package fixed holds the numbers and small containers that a cosmos may store:
// fixed-point lengths, angles and ratios, a random generator, and a bounded
// vector and map. Everything is integer arithmetic on pointer-free values, so
// results are the same on every CPU. It imports the standard library alone.
package fixed
