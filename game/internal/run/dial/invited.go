package dial

import (
	"context"
	"fmt"
	"log/slog"
	"net/netip"
	"sync/atomic"
	"time"

	"hypersomnia/game/internal/net/lists"
	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/link"
)

// nearHops gets a datagram through one router, and no further than the next.
const nearHops = 2

// invited is a socket that reaches its server by way of a list.
type invited struct {
	*enet.Host
	ctx    context.Context
	log    *slog.Logger
	caller *lists.Caller
	// server is the end of the path that was last found: the server itself, or the list.
	server  netip.AddrPort
	used    bool
	relayed atomic.Bool
}

// openInvited opens a socket, and finds a path from it to the invite's server.
func openInvited(ctx context.Context, invite lists.Invite, o Options) (link.Host, netip.AddrPort, error) {
	list, err := invite.List.Locate(ctx)
	if err != nil {
		return nil, list, err
	}
	socket, err := listenFor(list)
	if err != nil {
		return nil, list, err
	}
	h := &invited{Host: socket, ctx: ctx, log: o.Log}
	// There is no connection while a path is sought, so polling loses no event.
	h.caller = &lists.Caller{
		Invite: invite, List: list, Socket: socket, RelayOnly: o.Relay,
		Wait:     func(d time.Duration) { socket.Poll(d) },
		SendNear: func(to netip.AddrPort, datagram []byte) { socket.SendDatagramWithin(nearHops, to, datagram) },
	}
	socket.Divert(h.caller.Hear)
	if err := h.find(); err != nil {
		socket.Close()
		return nil, list, fmt.Errorf("can't join %s: %w", invite, err)
	}
	return h, h.server, nil
}

func (h *invited) find() error {
	server, path, err := h.caller.Find(h.ctx)
	if err == nil {
		h.server = server
		h.relayed.Store(path == lists.Relay)
		h.log.Info("found a path", "path", path)
	}
	return err
}

// Connect seeks a path anew for each connection after the first, which may take some seconds:
// the server may have restarted, or a NAT forgotten it. Without the list, the old path may still serve.
func (h *invited) Connect(netip.AddrPort) (link.Peer, error) {
	if h.used {
		if err := h.find(); err != nil {
			h.log.Info("trying the old path", "why", err)
		}
	}
	h.used = true
	return h.Host.Connect(h.server)
}

// Relayed may be called from any goroutine.
func (h *invited) Relayed() bool { return h.relayed.Load() }
