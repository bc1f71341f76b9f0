// Package scenario describes a run of the lab as plain settings with a timeline, and reads
// and writes that as a TOML file. Flags, sweeps and the campaign all go through a Scenario.
package scenario
