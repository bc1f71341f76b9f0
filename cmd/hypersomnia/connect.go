package main

import (
	"strings"
	"time"

	"hypersomnia/game"
)

// destinationFlags is embedded by the commands that call a server.
type destinationFlags struct {
	Address string `arg:"" name:"host[:port]" help:"The server's host name or IPv4 address, with port 27415 by default; or an invite."`
	Trust   string `placeholder:"FINGERPRINT" help:"Accept only this server key, and remember it in place of any other."`
}

func (d destinationFlags) destination() (game.Destination, error) {
	destination := game.Destination{Address: d.Address, Trust: d.Trust}
	if err := destination.Check(); err != nil {
		return destination, usageError{err}
	}
	return destination, nil
}

type connectCommand struct {
	destinationFlags
	Name         string        `placeholder:"NAME" help:"Your name in the match."`
	PasswordFile string        `type:"path" placeholder:"FILE" file:"in" help:"A file that holds the join password."`
	Headless     bool          `help:"Open no window, and let a bot play."`
	Duration     time.Duration `placeholder:"D" help:"Leave after playing for this long."`
	Relay        bool          `help:"Join an invite through its list's relay, and try no direct path."`
	recordFlags
	windowFlags
	jsonFlag
}

func (c *connectCommand) Run(e *env) error {
	destination, err := c.destination()
	if err != nil {
		return err
	}
	if c.Duration < 0 {
		return usagef("--duration can't be negative")
	}
	if c.Relay && !strings.ContainsAny(c.Address, "@/") {
		return usagef("--relay needs an invite, which names the list that relays")
	}
	options := game.ConnectOptions{
		Destination: destination, Name: c.Name, PasswordFile: c.PasswordFile, Duration: c.Duration, Relay: c.Relay,
		Record: c.record(), Progress: e.stderr, Log: e.log,
	}
	if c.Headless {
		return e.report(game.Connect(e.ctx, options))
	}
	return e.report(game.ConnectInWindow(e.ctx, options, c.window(e)))
}
