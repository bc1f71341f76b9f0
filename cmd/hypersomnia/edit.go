package main

import "hypersomnia/game"

type editCommand struct {
	File string `arg:"" optional:"" file:"in" help:"A map file, new or not, or arena, docks, town or island."`
	windowFlags
}

func (c *editCommand) Run(e *env) error { return game.Edit(e.ctx, c.File, c.window(e)) }
