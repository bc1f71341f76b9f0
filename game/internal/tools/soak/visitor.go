package main

import (
	"context"
	"net/netip"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/tools/soak/blind"
	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/secure"
)

// habit is something that a visitor does besides playing, by giving commands.
type habit func(command func(line string)) client.Observer

// visit plays from a socket of its own until ctx ends. A client that does not
// simulate plays blind, and costs the server as much as any other.
func visit(ctx context.Context, addr netip.AddrPort, id secure.Identity, simulate bool, habits ...habit) (client.Report, error) {
	socket, err := enet.Listen(enet.Config{Addr: netip.MustParseAddrPort("127.0.0.1:0")})
	if err != nil {
		return client.Report{}, err
	}
	host := protocol.Secure(socket, id, time.Now)
	defer host.Close()
	config := client.Config{Server: addr, Name: "Visitor", Pilot: lab.BotPilot(bot.Normal)}
	if !simulate {
		blind.Steer(&config)
	}
	var c *client.Client
	for _, h := range habits {
		config.Observers = append(config.Observers, h(func(line string) { c.Admin(line) }))
	}
	c = client.New(host, config)
	err = c.Run(ctx)
	return c.Report(), err
}
