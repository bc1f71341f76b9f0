package dial

import (
	"context"
	"errors"
	"fmt"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

// Status asks a server about itself, and returns the round trip too. It reads and writes no file. The fingerprint
// is proved by a handshake with a throwaway key, and so is missing for a server of another version.
func Status(ctx context.Context, hostPort string) (discovery.Status, time.Duration, error) {
	address, err := discovery.ParseAddress(hostPort)
	if err != nil {
		return discovery.Status{}, 0, err
	}
	socket, server, err := openSocket(ctx, address)
	if err != nil {
		return discovery.Status{}, 0, err
	}
	l := &Line{Host: protocol.Secure(socket, secure.NewIdentity(), time.Now), address: address.String(), port: address.Port}
	defer l.Host.Close()
	status, roundTrip, err := discovery.Ask(ctx, server)
	if errors.Is(err, discovery.ErrNoAnswer) {
		err = l.Explain(&client.LostError{Reason: link.NoAnswer})
	}
	if err != nil || status.Mismatch() != "" {
		return status, roundTrip, err
	}
	peer, err := l.Host.Connect(server)
	for err == nil {
		// A server that has no connection to spare still has a status.
		if event, ok := l.Host.Poll(match.TickPeriod); ok && event.Peer == peer {
			if remote, ok := l.Host.Remote(peer); ok {
				status.Fingerprint = remote.Key.Fingerprint()
			}
			l.Host.Disconnect(peer, link.Left)
			break
		}
		err = ctx.Err()
	}
	return status, roundTrip, err
}

// StatusOnList returns what an invite's list says of its server, and the round trip by way of the list.
func StatusOnList(ctx context.Context, text string) (discovery.Status, time.Duration, error) {
	invite, err := lists.ParseInvite(text)
	if err != nil {
		return discovery.Status{}, 0, err
	}
	listing, err := invite.Server(ctx)
	if err != nil {
		return discovery.Status{}, 0, err
	} else if len(listing.Servers) != 1 || listing.Servers[0].Code != invite.Code {
		return discovery.Status{}, 0, errors.New("the list answered for another server")
	}
	list, err := invite.List.Resolve(ctx, listing.About)
	if err != nil {
		return discovery.Status{}, 0, err
	}
	entry := listing.Servers[0]
	return entry.Status, lists.Ping(ctx, list, time.Second) + time.Duration(entry.ListPingMS)*time.Millisecond, nil
}

// wrongVersion asks the server for its release, since the handshake says only that the two differ.
func (l *Line) wrongVersion(lost error) error {
	if l.port != 0 {
		if status, _, err := discovery.Ask(context.Background(), l.Config.Server); err == nil && status.Mismatch() != "" {
			return fmt.Errorf("can't join %s: %w of the game: %s", l.address, lost, status.Mismatch())
		}
	}
	return fmt.Errorf("can't join %s: %w of the game, so one of you must update", l.address, lost)
}
