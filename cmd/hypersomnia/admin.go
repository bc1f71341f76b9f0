package main

import "hypersomnia/game"

type adminCommand struct {
	destinationFlags
	Command []string `arg:"" help:"The command and its arguments; \"help\" lists them."`
	jsonFlag
}

func (c *adminCommand) Run(e *env) error {
	destination, err := c.destination()
	if err != nil {
		return err
	}
	return e.report(game.Admin(e.ctx, game.AdminOptions{Destination: destination, Command: c.Command, Log: e.log}))
}
