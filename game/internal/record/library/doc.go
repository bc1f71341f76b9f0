// Package library looks after a folder of recordings. A recording is automatic
// while its name ends in ".auto.hsrec", and the size cap removes no other: so
// keeping or naming one is a rename, and works from a file manager too. What
// people add to a recording lies beside it, in files whose names start with its own.
package library
