package listserver_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"testing"
	"time"

	"github.com/pion/turn/v5"

	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/run/listserver"
	"hypersomnia/game/internal/run/listserver/listtest"
	"hypersomnia/netproto/secure"
)

// firewalled is a socket that reaches only the list.
type firewalled struct {
	listtest.Socket
	list netip.AddrPort
}

func (f firewalled) SendDatagram(to netip.AddrPort, data []byte) {
	if to == f.list {
		f.Socket.SendDatagram(to, data)
	}
}

// echo is a tunnel that answers each datagram with itself and the player's address.
type echo func([]byte)

func (e echo) Deliver(datagram []byte) { e(datagram) }
func (echo) Close()                    {}

func openEcho(player netip.AddrPort, send func([]byte)) lists.Tunnel {
	return echo(func(datagram []byte) { send(player.AppendTo(bytes.Clone(datagram))) })
}

func caller(s listtest.Socket, list *listserver.List, invite lists.Invite, relayOnly bool) *lists.Caller {
	c := &lists.Caller{Invite: invite, List: list.Addr(), Socket: s, SendNear: func(netip.AddrPort, []byte) {}, RelayOnly: relayOnly}
	c.Wait = func(d time.Duration) { c.Hear(s.Next(d)) }
	return c
}

// nextPlain returns the next datagram that is not the list's own.
func nextPlain(s listtest.Socket) []byte {
	for {
		if _, datagram := s.Next(long); !bytes.HasPrefix(datagram, []byte(lists.Prefix)) {
			return datagram
		}
	}
}

func TestPlayerIsIntroducedToTheServer(t *testing.T) {
	list, url := start(t, listserver.Limits{})
	socket := listtest.Listen(t, home)
	invite := listtest.Invite(t, listtest.Simulate(t, socket, lists.Server{Lists: []lists.URL{url}, Interval: beat}, listtest.Status("A")).Standings)
	if addr, path, err := caller(listtest.Listen(t, home), list, invite, false).Find(t.Context()); addr != socket.Addr() || path != lists.Direct {
		t.Errorf("found %v, %v, %v", addr, path, err)
	}
	invite.Code[0]++
	if _, _, err := caller(listtest.Listen(t, home), list, invite, false).Find(t.Context()); !errors.Is(err, lists.RefusedError{Refusal: lists.RefusalNoSuchServer}) {
		t.Errorf("a wrong code gives %v", err)
	}
}

func TestRelayCarriesOnlyBetweenAPlayerAndTheirServer(t *testing.T) {
	list, url := start(t, listserver.Limits{})
	at, socket, player := list.Addr(), listtest.Listen(t, home), listtest.Listen(t, home)
	server := lists.Server{Lists: []lists.URL{url}, Interval: beat, Socket: firewalled{socket, at}, Tunnel: openEcho}
	invite := listtest.Invite(t, listtest.Simulate(t, socket, server, listtest.Status("Echo")).Standings)

	player.SendDatagram(at, []byte("before the path opens "))
	if addr, path, err := caller(player, list, invite, false).Find(t.Context()); addr != at || path != lists.Relay {
		t.Fatalf("found %v, %v, %v", addr, path, err)
	}
	stranger := listtest.Listen(t, home)
	exchange[*lists.Verdict](t, stranger, at, signedAnnouncement(t, stranger, at, secure.NewIdentity(), "Stranger"))
	stranger.SendDatagram(at, lists.AppendDatagram(nil, &lists.Relayed{Player: lists.EndpointOf(player.Addr()), Data: []byte("from another server")}))
	player.SendDatagram(at, []byte("hello from "))
	if got, want := string(nextPlain(player)), "hello from "+player.Addr().String(); got != want {
		t.Errorf("the player got %q, want %q", got, want)
	}
}

func TestServerCannotAimTheListAtAnAddressThatDidNotKnock(t *testing.T) {
	list, _ := start(t, listserver.Limits{})
	at, server, bystander := list.Addr(), listtest.Listen(t, home), listtest.Listen(t, home)
	exchange[*lists.Verdict](t, server, at, signedAnnouncement(t, server, at, secure.NewIdentity(), "Server"))
	target := lists.EndpointOf(bystander.Addr())
	server.SendDatagram(at, lists.AppendDatagram(nil, &lists.Introduced{Visitor: lists.Visitor{Address: target}}))
	server.SendDatagram(at, lists.AppendDatagram(nil, &lists.Relayed{Player: target, Data: []byte("unasked")}))
	exchange[*lists.Challenge](t, bystander, at, &lists.Hello{}) // anything else would have come first
}

func TestRelayKeepsItsQuotas(t *testing.T) {
	list, url := start(t, listserver.Limits{Servers: 1, ServersPerAddress: 1, Relayed: 1, RelayMbit: 1})
	invite := listtest.Invite(t, announce(t, url, "A", lists.Server{Tunnel: openEcho}).Standings)
	player := listtest.Listen(t, home)
	began := time.Now()
	if _, _, err := caller(player, list, invite, true).Find(t.Context()); err != nil {
		t.Fatal(err)
	}
	if _, _, err := caller(listtest.Listen(t, home), list, invite, true).Find(t.Context()); !errors.Is(err, lists.RefusedError{Refusal: lists.RefusalRelayFull}) {
		t.Errorf("a second player got %v", err)
	}
	listtest.Until(t, "the quota is spent", func() bool {
		for range 100 {
			player.SendDatagram(list.Addr(), make([]byte, 1100))
		}
		return metric(t, url, `dropped_total{reason="relay_quota"}`) > 0
	})
	if relayed, most := metric(t, url, "relayed_bytes_total"), 125_000*(1+time.Since(began).Seconds()); relayed == 0 || relayed > most {
		t.Errorf("%v bytes were relayed, and the quota was %v", relayed, most)
	}
}

func TestOfferReachesTheServerAndItsAnswerTheBrowser(t *testing.T) {
	_, url := start(t, listserver.Limits{})
	invite := listtest.Invite(t, announce(t, url, "A", lists.Server{Answer: func(_ context.Context, o lists.Offer) (string, error) {
		if o.SDP != "v=0" {
			return "", errors.New("not an offer")
		}
		return fmt.Sprint(o.From, o.Seen.Addr(), o.Relay), nil
	}}).Standings)
	if _, answer := fetch(t, invite.Link()+"offer", "v=0"); answer != "127.0.0.1 127.0.0.1 127.0.0.1" {
		t.Errorf("the answer is %q", answer)
	}
	if code, text := fetch(t, invite.Link()+"offer", "junk"); code != http.StatusServiceUnavailable || text != "not an offer\n" {
		t.Errorf("a refusal arrives as %d %q", code, text)
	}
}

func TestBrowsersRelayLeadsOnlyToItsServer(t *testing.T) {
	list, url := start(t, listserver.Limits{})
	invite := listtest.Invite(t, announce(t, url, "A", lists.Server{}).Standings)
	var told struct {
		ICEServers []struct{ Username, Credential string }
	}
	if _, text := fetch(t, invite.Link()+"offer", ""); json.Unmarshal([]byte(text), &told) != nil || len(told.ICEServers) != 2 {
		t.Fatalf("the browser is told %s", text)
	}
	allocate := func(user string) (net.PacketConn, error) {
		client, err := turn.NewClient(&turn.ClientConfig{
			TURNServerAddr: list.Addr().String(), Conn: listtest.Listen(t, home), Username: user, Password: told.ICEServers[1].Credential,
		})
		if err != nil || client.Listen() != nil {
			t.Fatal(err)
		}
		t.Cleanup(client.Close)
		return client.Allocate()
	}
	if _, err := allocate("1" + told.ICEServers[1].Username); err == nil {
		t.Error("an altered ticket was taken")
	}
	browser, err := allocate(told.ICEServers[1].Username)
	if err != nil {
		t.Fatal(err)
	}
	port := browser.LocalAddr().(*net.UDPAddr).AddrPort()
	server, stranger := listtest.Listen(t, home), listtest.Listen(t, "127.0.0.2")
	for _, s := range []listtest.Socket{server, stranger} {
		if _, err := browser.WriteTo([]byte("unasked"), s.LocalAddr()); err != nil {
			t.Fatal(err)
		}
	}
	listtest.Until(t, "both are dropped", func() bool { return metric(t, url, `dropped_total{reason="no_path"}`) == 2 })
	stranger.SendDatagram(port, []byte("stranger"))
	server.SendDatagram(port, []byte("server"))
	buffer := make([]byte, 100)
	_ = browser.SetReadDeadline(time.Now().Add(long))
	if n, _, err := browser.ReadFrom(buffer); string(buffer[:n]) != "server" {
		t.Fatalf("the browser got %q, %v", buffer[:n], err)
	}
	_, _ = browser.WriteTo([]byte("answer"), server.LocalAddr())
	if got := nextPlain(server); string(got) != "answer" {
		t.Errorf("the server got %q", got)
	}
	_ = browser.Close()
	listtest.Until(t, "the path is freed", func() bool { return metric(t, url, "relayed_players") == 0 })
}
