package main

import "hypersomnia/game"

// windowFlags is embedded by the commands that draw.
type windowFlags struct {
	Screenshot string `type:"path" placeholder:"FILE.png" file:"out .png" help:"Save the window's last frame."`
}

func (w windowFlags) window(e *env) game.WindowOptions {
	return game.WindowOptions{Log: e.log, Screenshot: w.Screenshot, Version: version()}
}

type playCommand struct {
	recordFlags
	windowFlags
}

func (c *playCommand) Run(e *env) error { return game.Play(e.ctx, c.window(e), c.record()) }
