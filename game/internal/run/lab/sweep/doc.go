// Package sweep runs the lab for every combination of some settings and seeds, on all
// cores, and tabulates the clients' figures.
package sweep
