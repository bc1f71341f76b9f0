package main

import "github.com/alecthomas/kong"

// commands is the whole command line. Each command is a struct of flags in a file of its own, with a method
// Run(*env) error. Its error decides the exit code: nil is 0, one made by usagef is 2, and any other is 1.
type commands struct {
	// Playing.

	Play playCommand `cmd:"" default:"withargs" help:"Open the main menu (the default)."`

	// The lab.

	Lab labCommand `cmd:"" help:"Run a server and predicting clients over links as bad as you like."`

	// Determinism.

	// Hosting.

	// Recordings.

	// Evidence.

	// Maps.

	Map mapCommand `cmd:"" help:"Generate, import, export, describe and check maps."`

	// Flags of every command.

	Version kong.VersionFlag `help:"Print the version and exit."`
	Verbose bool             `help:"Log debugging detail too."`
}
