package main

import (
	"context"
	"math/rand/v2"
	"net/netip"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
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
		config.NewReplica = client.Drone
		config.Pilot = func(*match.Match, rules.PlayerID) client.Pilot { return new(blindPilot) }
	}
	c := client.New(host, config)
	err = c.Run(ctx)
	return c.Report(), err
}

// blindPilot never rests: it sweeps its aim in most ticks, and changes its keys and its trigger a few times a second.
type blindPilot struct {
	held rules.Input
	turn int
}

func (p *blindPilot) Input(*rules.World) rules.Input {
	if rand.N(15) == 0 {
		p.turn = rand.N(41) - 20
	}
	if rand.N(20) == 0 {
		p.held.Move = rules.MoveOf(rules.FullTilt*(rand.N(3)-1), rules.FullTilt*(rand.N(3)-1))
	}
	if rand.N(20) == 0 {
		p.held.Buttons ^= rules.Fire
	}
	p.held.Aim = rules.Aim((int(p.held.Aim) + p.turn + rules.AimSteps) % rules.AimSteps)
	return p.held
}
