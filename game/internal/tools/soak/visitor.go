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

// visit plays from a socket of its own until ctx ends. A client that does not
// simulate plays blind, and costs the server as much as any other.
func visit(ctx context.Context, addr netip.AddrPort, id secure.Identity, simulate bool) (client.Report, error) {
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
	c := client.New(host, config)
	err = c.Run(ctx)
	return c.Report(), err
}
