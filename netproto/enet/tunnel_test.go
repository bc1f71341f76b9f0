package enet_test

import (
	"bytes"
	"net/netip"
	"testing"
	"time"

	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/link"
)

// tunnelTo starts a client's call through a pair of tunnels, and returns the server's end.
func (k kind) tunnelTo(t *testing.T, server *enet.Host, as string) (*enet.Host, link.Peer, *enet.Tunnel) {
	client, name := k.listen(t, enet.Config{}), netip.MustParseAddrPort("192.0.2.200:1")
	var near *enet.Tunnel
	far := server.Tunnel(netip.MustParseAddrPort(as), func(datagram []byte) { near.Deliver(datagram) })
	near = client.Tunnel(name, far.Deliver)
	peer, err := client.Connect(name)
	if err != nil {
		t.Fatal(err)
	}
	return client, peer, far
}

func TestTunnelledAndDirectCallersShareTheLimits(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		server := k.listen(t, enet.Config{Accept: 2, PerAddress: 1})
		k.join(t, server)
		neighbour, _, _ := k.tunnelTo(t, server, "127.0.0.1:5")
		if got := await(t, neighbour, server, link.Disconnected).Reason; got != link.TooManyConnections {
			t.Errorf("a second caller from one address was told %q", got)
		}

		client, peer, tunnel := k.tunnelTo(t, server, "192.0.2.1:5")
		if got := await(t, server, client, link.Connected).Addr.String(); got != "192.0.2.1:5" {
			t.Errorf("the caller is known as %s", got)
		}
		late, _, _ := k.tunnelTo(t, server, "192.0.2.2:5")
		if got := await(t, late, server, link.Disconnected).Reason; got != link.Full {
			t.Errorf("a third caller was told %q", got)
		}

		message := bytes.Repeat([]byte("x"), 5000)
		if err := client.Send(peer, link.Reliable, message); err != nil || !bytes.Equal(await(t, server, client, link.Received).Data, message) {
			t.Errorf("the message did not come through: %v", err)
		}
		tunnel.Close()
		if got := await(t, server, late, link.Disconnected).Reason; got != link.Left {
			t.Errorf("a closed tunnel ended with %q", got)
		}
	})
}

func TestATunnelWakesAWaitingHost(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		server := k.listen(t, enet.Config{Accept: 1})
		got := make(chan link.Event)
		go func() {
			event, _ := server.Poll(time.Hour)
			got <- event
		}()
		client, _, _ := k.tunnelTo(t, server, "192.0.2.1:5")
		time.Sleep(10 * time.Millisecond) // so that the server is likely to be asleep
		if event, _ := client.Poll(link.ConnectTimeout); event.Kind != link.Connected {
			t.Fatalf("the client got %+v", event)
		}
		if client.Flush(); (<-got).Kind != link.Connected {
			t.Error("the server missed the call")
		}
	})
}

func TestAnotherProtocolSharesTheSocket(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		server := k.listen(t, enet.Config{})
		server.Divert(func(from netip.AddrPort, datagram []byte) bool {
			mine := bytes.HasPrefix(datagram, []byte("\xff\xffecho"))
			if mine {
				server.SendDatagram(from, datagram)
			}
			return mine
		})
		conn, large := rawSocket(t, server), append([]byte("\xff\xffecho"), make([]byte, 1400)...)
		write(t, conn, []byte("\xff\xffother"))
		write(t, conn, large)
		for server.Counts().Diverted == 0 {
			server.Poll(time.Millisecond)
		}
		reply := make([]byte, 2000)
		if n, err := conn.Read(reply); !bytes.Equal(reply[:n], large) || server.Counts() != (enet.Counts{Malformed: 1, Diverted: 1}) {
			t.Errorf("got %d bytes back, with counts %+v: %v", n, server.Counts(), err)
		}
		server.Close()
		server.SendDatagram(server.Addr(), large) // must be harmless
	})
}
