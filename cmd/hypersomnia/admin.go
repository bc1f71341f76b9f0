package main

import "hypersomnia/game"

type adminCommand struct {
	destinationFlags
	Command []string `arg:"" help:"The command and its arguments; \"help\" lists them."`
	jsonFlag
}

func (c *adminCommand) files() (files []file) {
	for _, path := range (game.AdminOptions{Command: c.Command}).Files() {
		files = append(files, file{path: path, namedBy: "clip", output: true, ending: ".hsrec"})
	}
	return files
}

func (c *adminCommand) Run(e *env) error {
	destination, err := c.destination()
	if err != nil {
		return err
	}
	return e.report(game.Admin(e.ctx, game.AdminOptions{Destination: destination, Command: c.Command, Log: e.log}))
}
