// Trial measures a built dedicated server from outside, as a process of its own
// on loopback. "make soak" and "make bandwidth" run it. It exits 1 if a check fails.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"hypersomnia/game/internal/base/userfiles"
)

func main() {
	var cli struct {
		Binary    string    `default:"bin/hypersomnia" type:"existingfile" help:"The program to try."`
		Soak      soak      `cmd:"" help:"Keep a full server busy with joins, leaves and map changes."`
		Bandwidth bandwidth `cmd:"" help:"Count what the server sends each client, at a lossy relay."`
		Browser   browser   `cmd:"" help:"Count the traffic of a real browser, both ways."`
	}
	command := kong.Parse(&cli)
	command.FatalIfErrorf(run(command, cli.Binary))
}

func run(command *kong.Context, binary string) error {
	dir, err := os.MkdirTemp("", "hypersomnia-trial")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := os.Setenv(userfiles.Variable, dir); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return command.Run(&rig{ctx: ctx, binary: binary})
}
