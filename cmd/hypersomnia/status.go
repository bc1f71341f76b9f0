package main

import "hypersomnia/game"

type statusCommand struct {
	Address string `arg:"" name:"host[:port]" help:"The server's host name or IPv4 address, with port 27415 by default; or an invite."`
	Trust   string `placeholder:"FINGERPRINT" help:"Fail unless the server proves this key."`
	jsonFlag
}

func (c *statusCommand) Run(e *env) error {
	destination, err := destinationFlags{Address: c.Address, Trust: c.Trust}.destination()
	if err != nil {
		return err
	}
	return e.report(game.Status(e.ctx, destination))
}
