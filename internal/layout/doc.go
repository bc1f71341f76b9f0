// Package layout holds only tests. They enforce which package may import which, that all the code that a step
// runs is a pure function of its inputs, and that released golden files never change.
package layout
