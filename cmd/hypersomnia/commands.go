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

	Determinism determinismCommand `cmd:"" help:"Step one match in several copies of the world, and compare all their bytes."`

	// Hosting.

	Server   serverCommand   `cmd:"" help:"Run a dedicated server."`
	Connect  connectCommand  `cmd:"" help:"Join a server."`
	Status   statusCommand   `cmd:"" help:"Ask a server what it is playing."`
	Admin    adminCommand    `cmd:"" help:"Run a command on a server that names you as an admin."`
	Identity identityCommand `cmd:"" help:"Print the fingerprint of your key."`

	// Lists.

	Servers serversCommand `cmd:"" help:"Show the servers of lists and of the local network."`
	List    listCommand    `cmd:"" help:"Run a server list."`

	// Recordings.

	Replay replayCommand `cmd:"" help:"Watch, verify and describe recordings."`

	// Evidence.

	Evidence evidenceCommand `cmd:"" help:"Verify, clip and review recordings as evidence of cheating."`

	// Maps.

	Edit editCommand `cmd:"" help:"Open the map editor."`
	Map  mapCommand  `cmd:"" help:"Generate, import, export, describe and check maps."`

	// For the packages.

	Manual   manualCommand   `cmd:"" hidden:""`
	Complete completeCommand `cmd:"" hidden:""`

	// Flags of every command.

	Version kong.VersionFlag `help:"Print the version and exit."`
	Verbose bool             `help:"Log debugging detail too."`
}
