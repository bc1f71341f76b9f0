package dial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

// rejoinFor is how long a player who lost the connection keeps dialling.
const rejoinFor = time.Minute

// Options say which server to join. Only Address is required.
type Options struct {
	Address  string // HOST, HOST:PORT or an invite
	Password string
	// Relay has an invite joined through its list, with no attempt at a direct path.
	Relay bool
	// Open, if set, reaches the server in place of a UDP socket. It returns a host and the server's
	// address on it. Address is then any name for the server, under which its key is remembered.
	Open func(context.Context) (link.Host, netip.AddrPort, error)
	// Trust, unless zero, is the only fingerprint accepted, whatever was remembered.
	Trust secure.Fingerprint
	// WarnOnly is for when nobody can be asked. A changed key is then only logged,
	// unless a password would be proved to it. Otherwise it is a *ChangedKeyError.
	WarnOnly bool
	Log      *slog.Logger
}

// Line is an open socket and all that a client needs to use it.
type Line struct {
	Host     *secure.Host
	Identity secure.Identity
	// Config still lacks the player's name, pilot and observers.
	Config client.Config

	options Options
	address string
	port    uint16 // 0 if the server is reached by an invite or Options.Open
	socket  link.Host
	known   secure.Fingerprint
}

// Identity returns the player's key, making it on first use.
func Identity() (secure.Identity, error) {
	return secure.LoadIdentityFrom(userfiles.Secret, userfiles.Config("identity.key"))
}

// Dial looks the address up, which may take some seconds, and opens a socket.
// Go on with client.New(line.Host, line.Config), and close line.Host at the end.
func Dial(ctx context.Context, o Options) (l *Line, err error) {
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	l = &Line{options: o, address: o.Address}
	open := o.Open
	if open == nil && lists.IsInvite(o.Address) {
		invite, err := lists.ParseInvite(o.Address)
		if err != nil {
			return nil, err
		}
		promised := invite.Code.Fingerprint()
		if cmp.Or(o.Trust, promised) != promised {
			return nil, fmt.Errorf("the invite is to a server with fingerprint %s, not %s", promised, o.Trust)
		}
		// The invite names the key, so there is nothing to remember.
		l.address, l.options.Trust, l.known = invite.String(), promised, promised
		open = func(ctx context.Context) (link.Host, netip.AddrPort, error) { return openInvited(ctx, invite, o) }
	} else if open == nil {
		address, err := discovery.ParseAddress(o.Address)
		if err != nil {
			return nil, err
		}
		l.address, l.port = address.String(), address.Port
		open = func(ctx context.Context) (link.Host, netip.AddrPort, error) { return openSocket(ctx, address) }
	}
	if l.Identity, err = Identity(); err != nil {
		return nil, err
	}
	if l.known == (secure.Fingerprint{}) {
		if l.known, err = recall(l.address); err != nil {
			return nil, err
		}
	}
	socket, server, err := open(ctx)
	if err != nil {
		return nil, err
	}
	l.socket, l.Host = socket, protocol.Secure(socket, l.Identity, time.Now)
	l.Config = client.Config{
		Server: server, Password: o.Password, Trust: l.trust, LoadMap: loadMap, StoreMap: storeMap, Rejoin: rejoinFor, Log: o.Log,
	}
	return l, nil
}

func openSocket(ctx context.Context, address discovery.Address) (link.Host, netip.AddrPort, error) {
	server, err := address.Resolve(ctx)
	if err != nil {
		return nil, server, err
	}
	socket, err := listenFor(server)
	if err != nil {
		return nil, server, err
	}
	return socket, server, nil
}

// listenFor opens a socket that can reach an address, and that stays on loopback if it can.
func listenFor(remote netip.AddrPort) (*enet.Host, error) {
	var local enet.Config
	if remote.Addr().IsLoopback() {
		local.Addr = netip.MustParseAddrPort("127.0.0.1:0")
	}
	return enet.Listen(local)
}

// CheckAddress returns what is wrong with the spelling of an Options.Address.
func CheckAddress(text string) (err error) {
	if lists.IsInvite(text) {
		_, err = lists.ParseInvite(text)
	} else {
		_, err = discovery.ParseAddress(text)
	}
	return err
}

// Path returns the way to the server. Any goroutine may call it.
func (l *Line) Path() lists.Path {
	if socket, ok := l.socket.(interface{ Relayed() bool }); ok && socket.Relayed() {
		return lists.Relay
	}
	return lists.Direct
}

// trust takes a server's key on first use, and holds it to that key afterwards.
func (l *Line) trust(key secure.PublicKey) error {
	var none secure.Fingerprint
	o, now := l.options, key.Fingerprint()
	switch {
	case o.Trust != none && now != o.Trust:
		return fmt.Errorf("the server at %s has fingerprint %s, not %s", l.address, now, o.Trust)
	case now == l.known:
		return nil
	case o.Trust == none && l.known != none:
		changed := &ChangedKeyError{l.address, l.known, now}
		if !o.WarnOnly || o.Password != "" {
			return changed
		}
		o.Log.Warn("warning: " + changed.Error())
		return nil
	}
	o.Log.Info("remembering the server", "address", l.address, "fingerprint", now)
	l.known = now
	if err := remember(l.address, now); err != nil {
		o.Log.Warn("the server's fingerprint can't be saved", "error", err)
	}
	return nil
}

// Explain adds the likely causes to the error with which a client ended.
func (l *Line) Explain(err error) error {
	lost, ok := errors.AsType[*client.LostError](err)
	if !ok {
		return err
	}
	switch lost.Reason {
	case link.NoAnswer:
		if l.port == 0 {
			return fmt.Errorf("%w from %s: its UDP port, or UDP on your own network, may be blocked by a firewall", err, l.address)
		}
		return fmt.Errorf("%w from %s: check the address, that the server is running, and that UDP port %d is let through "+
			"its firewall and forwarded by its router", err, l.address, l.port)
	case link.WrongVersion:
		return l.wrongVersion(err)
	case link.Busy, link.Full, link.TooManyConnections:
		return fmt.Errorf("can't join %s: %w; try again later", l.address, err)
	default:
		return fmt.Errorf("lost the connection to %s: %w", l.address, err)
	}
}
