package main

import "hypersomnia/game"

type identityCommand struct {
	Server bool `help:"Print that of your server's key instead."`
	jsonFlag
}

type identityReport struct {
	Fingerprint game.Fingerprint `json:"fingerprint"`
}

func (r identityReport) String() string { return r.Fingerprint.String() }

func (c *identityCommand) Run(e *env) error {
	load := game.PlayerFingerprint
	if c.Server {
		load = game.ServerFingerprint
	}
	fingerprint, err := load()
	if err != nil {
		return err
	}
	return e.print(identityReport{fingerprint})
}
