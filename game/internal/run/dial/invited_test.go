package dial_test

import (
	"context"
	"net/netip"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/run/dial"
	"hypersomnia/game/internal/run/hosting"
	"hypersomnia/game/internal/run/hosting/hostconfig"
	"hypersomnia/game/internal/run/listserver"
	"hypersomnia/game/internal/run/listserver/listtest"
	"hypersomnia/netproto/link"
)

func serveWithList(t *testing.T, url lists.URL, listen string) (*hosting.Server, lists.Invite) {
	config := hostconfig.Default()
	config.Listen, config.Record, config.Lists = listen, false, []string{url.String()}
	server, err := hosting.Start(context.Background(), hosting.Options{Config: config, Goodbye: "Good night."})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Stop() })
	return server, listtest.Invite(t, server.Standings)
}

// playUntil plays on a line, and calls then at the first frame in the match. It returns how the client ended.
func playUntil(t *testing.T, line *dial.Line, then func()) error {
	defer line.Host.Close()
	line.Config.Observers = []client.Observer{{Frame: func(view *client.View) {
		if view.Status == client.Playing && then != nil {
			go then()
			then = nil
		}
	}}}
	return client.New(line.Host, line.Config).Run(t.Context())
}

func TestInviteIsJoinedOnEitherPathUntilTheServersGoodbye(t *testing.T) {
	t.Setenv(userfiles.Variable, t.TempDir())
	for _, want := range []lists.Path{lists.Direct, lists.Relay} {
		list, url := listtest.Start(t, listserver.Options{})
		server, invite := serveWithList(t, url, "127.0.0.1:0")
		line, err := dial.Dial(t.Context(), dial.Options{Address: invite.Link(), Relay: want == lists.Relay})
		if err != nil || line.Path() != want {
			t.Fatalf("want the %s path: %v", want, err)
		}
		if want == lists.Direct {
			list.Close()
		}
		if err := playUntil(t, line, func() { server.Stop() }); err == nil || !strings.Contains(err.Error(), "Good night.") {
			t.Errorf("the %s path ended with %v", want, err)
		}
	}
}

// A list could answer for any code. Here a server announces under one key, and plays under another.
func TestInviteAcceptsNoOtherKey(t *testing.T) {
	t.Setenv(userfiles.Variable, t.TempDir())
	_, url := listtest.Start(t, listserver.Options{})
	server, _ := serveWithList(t, url, "127.0.0.1:0")
	socket := listtest.Listen(t, "127.0.0.1")
	middleman := lists.Server{Lists: []lists.URL{url}, Tunnel: func(_ netip.AddrPort, send func([]byte)) lists.Tunnel {
		return forward(t, server.Addr(), send)
	}}
	invite := listtest.Invite(t, listtest.Simulate(t, socket, middleman, listtest.Status("Middleman")).Standings)
	line, err := dial.Dial(t.Context(), dial.Options{Address: invite.String(), Relay: true, WarnOnly: true})
	if err == nil {
		err = playUntil(t, line, func() { server.Stop() })
	}
	if err == nil || !strings.Contains(err.Error(), "has fingerprint "+server.Fingerprint().String()+", not "+invite.Code.Fingerprint().String()) {
		t.Errorf("the join ended with %v", err)
	}
}

// forwarder is a tunnel that leads to another server.
type forwarder struct {
	listtest.Socket
	to netip.AddrPort
}

func (f forwarder) Deliver(datagram []byte) { f.SendDatagram(f.to, datagram) }
func (forwarder) Close()                    {}

func forward(t *testing.T, to netip.AddrPort, send func([]byte)) forwarder {
	f := forwarder{listtest.Listen(t, "127.0.0.1"), to}
	go func() {
		for _, datagram := f.Next(time.Minute); datagram != nil; _, datagram = f.Next(time.Minute) {
			send(datagram)
		}
	}()
	return f
}

func TestRedialFindsTheServerAgainAfterTheListRestarts(t *testing.T) {
	t.Setenv(userfiles.Variable, t.TempDir())
	list, url := listtest.Start(t, listserver.Options{})
	server, invite := serveWithList(t, url, "127.0.0.1:0")
	line, err := dial.Dial(t.Context(), dial.Options{Address: invite.String(), Relay: true})
	if err != nil {
		t.Fatal(err)
	}
	defer line.Host.Close()
	connect := func() {
		peer, err := line.Host.Connect(line.Config.Server)
		for event := (link.Event{}); err == nil && (event.Peer != peer || event.Kind != link.Connected); {
			if event, _ = line.Host.Poll(time.Second); event.Peer == peer && event.Kind == link.Disconnected {
				t.Fatalf("not connected: %v", event.Reason)
			}
		}
		line.Host.Disconnect(peer, link.Left)
		line.Host.Poll(0)
	}
	connect()
	server.Stop()
	list.Close()
	listtest.Start(t, listserver.Options{Addr: list.Addr()})
	if _, again := serveWithList(t, url, server.Addr().String()); again != invite {
		t.Fatalf("the invite changed from %v to %v", invite, again)
	}
	connect()
}
