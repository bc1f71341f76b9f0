package main

import "hypersomnia/game"

type listCommand struct {
	Serve listServeCommand `cmd:"" help:"Run a server list, which also gets players through NATs."`
}

type listServeCommand struct {
	Listen            string `placeholder:"ADDR:PORT" help:"The address to bind, for HTTP and UDP alike (by default port 27400 of every address)."`
	MaxServers        int    `default:"4000" placeholder:"N" help:"Take this many servers (default ${default})."`
	ServersPerAddress int    `default:"64" placeholder:"N" help:"Take this many servers from one address (default ${default})."`
	MaxRelayed        int    `default:"200" placeholder:"N" help:"Relay this many players at once (default ${default}); 0 turns the relay off."`
	RelayMbit         int    `default:"100" placeholder:"N" help:"Relay this many megabits a second in all (default ${default})."`
	RelayPorts        string `placeholder:"FIRST-LAST" help:"The UDP ports for relayed browsers, one each (by default any)."`
	BehindProxy       bool   `help:"Take a request's address from X-Forwarded-For. Only the proxy may then reach the TCP port."`
}

func (c *listServeCommand) Run(e *env) error {
	if c.MaxServers == 0 || c.ServersPerAddress == 0 || c.RelayMbit == 0 {
		return usagef("--max-servers, --servers-per-address and --relay-mbit can't be 0")
	}
	options := game.ListOptions{
		Listen: c.Listen, MaxServers: c.MaxServers, ServersPerAddress: c.ServersPerAddress, MaxRelayed: c.MaxRelayed, NoRelay: c.MaxRelayed == 0,
		RelayMbit: c.RelayMbit, RelayPorts: c.RelayPorts, BehindProxy: c.BehindProxy, Log: e.log,
	}
	if err := options.Check(); err != nil {
		return usagef("--%w", err)
	}
	return game.ServeList(e.ctx, options)
}

type serversCommand struct {
	List []string `placeholder:"URL" help:"A list to read. May be repeated. By default, those in your settings and the local network."`
	jsonFlag
}

func (c *serversCommand) Run(e *env) error {
	options := game.ServersOptions{Lists: c.List}
	if err := options.Check(); err != nil {
		return usagef("--list: %w", err)
	}
	return e.report(game.Servers(e.ctx, options))
}
