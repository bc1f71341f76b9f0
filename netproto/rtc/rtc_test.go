//go:build !js

package rtc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/pion/stun/v4"

	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/link"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// echo is a server that sends every message back, and reports its other events.
type echo struct {
	*Server
	addr   netip.AddrPort
	events chan link.Event
	stop   func()
}

func newEcho(t testing.TB, config Config) *echo {
	host := must(enet.Listen(enet.Config{Addr: netip.MustParseAddrPort("127.0.0.1:0"), Accept: 4}))
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	e := &echo{NewServer(host, config), host.Addr(), make(chan link.Event, 100), func() { cancel(); <-done }}
	go func() {
		defer close(done)
		for ctx.Err() == nil {
			if event, ok := host.Poll(50 * time.Millisecond); event.Kind == link.Received {
				_ = host.Send(event.Peer, event.Channel, event.Data)
			} else if ok {
				e.events <- event
			}
		}
		host.Close()
		e.Close()
	}()
	t.Cleanup(e.stop)
	return e
}

// signal passes on an offer as part of this call, which by default is from loopback and leads straight to the server.
func (e *echo) signal(call Call) Signal {
	if call.Candidates == nil {
		call.Candidates = []string{e.addr.String()}
	}
	if !call.From.IsValid() {
		call.From = e.addr.Addr()
	}
	return Signal{Exchange: func(ctx context.Context, offer string) (string, error) {
		call.Offer = offer
		return e.Answer(ctx, call)
	}}
}

func await(t testing.TB, host link.Host, kind link.EventKind) link.Event {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		if event, ok := host.Poll(time.Second); event.Kind == kind {
			return event
		} else if ok {
			t.Fatalf("got %+v, want an event of kind %d", event, kind)
		}
	}
	t.Fatalf("no event of kind %d", kind)
	return link.Event{}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

func dial(t testing.TB, signal Signal) (link.Host, netip.AddrPort) {
	t.Helper()
	host, addr, err := Dial(t.Context(), signal)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(host.Close)
	return host, addr
}

func join(t testing.TB, signal Signal) (link.Host, link.Peer) {
	t.Helper()
	host, addr := dial(t, signal)
	peer := must(host.Connect(addr))
	await(t, host, link.Connected)
	host.Flush()
	return host, peer
}

func mustEcho(t testing.TB, host link.Host, peer link.Peer, channel link.Channel, size int) {
	t.Helper()
	message := bytes.Repeat([]byte{byte(size)}, size)
	if err := host.Send(peer, channel, message); err != nil {
		t.Fatal(err)
	}
	if got := await(t, host, link.Received); got.Channel != channel || !bytes.Equal(got.Data, message) {
		t.Fatalf("sent %d bytes on channel %d, and got %d on %d", size, channel, len(got.Data), got.Channel)
	}
}

func realOffer(t testing.TB) string {
	ch := must(newChannel(noSettings, nil))
	defer ch.close()
	return must(ch.offer(t.Context()))
}

func TestOnePortServesWebRTCAndENetAtOnce(t *testing.T) {
	t.Parallel()
	server := newEcho(t, Config{Accept: 1})
	// A caller that can't use a host name goes on to the next candidate.
	candidates := []string{"localhost:9", server.addr.String()}
	browser, browserPeer := join(t, server.signal(Call{From: netip.MustParseAddr("192.0.2.1"), Candidates: candidates}))
	if got := <-server.events; got.Kind != link.Connected || got.Addr.Addr() == netip.MustParseAddr("192.0.2.1") {
		t.Errorf("got %+v, want a caller known by the source of its datagrams", got)
	}
	native := must(enet.Listen(enet.Config{Addr: netip.MustParseAddrPort("127.0.0.1:0")}))
	defer native.Close()
	nativePeer := must(native.Connect(server.addr))
	await(t, native, link.Connected)
	for channel := range link.Channels {
		mustEcho(t, browser, browserPeer, channel, channel.Limit())
		mustEcho(t, native, nativePeer, channel, channel.Limit())
	}
	if _, _, err := Dial(t.Context(), server.signal(Call{})); !errors.Is(err, ErrFull) || browser.(*Client).Relayed() {
		t.Errorf("a second browser got %v", err)
	}
	go server.stop()
	if got := await(t, browser, link.Disconnected).Reason; got != link.Shutdown {
		t.Errorf("the browser was told %q", got)
	}
}

func TestMessagesCrossABadLink(t *testing.T) {
	t.Parallel()
	server := newEcho(t, Config{Accept: 1})
	relay := must(link.NewRelay(server.addr, 1))
	defer relay.Close()
	browser, peer := join(t, server.signal(Call{Candidates: []string{relay.Addr().String()}}))
	relay.SetDefaultPath(link.Both(link.Conditions{Delay: 20 * time.Millisecond, Jitter: 15 * time.Millisecond, Loss: 0.1, Duplicate: 0.1}))
	for _, size := range []int{1, 1172, 30000, 7} {
		mustEcho(t, browser, peer, link.Bulk, size)
	}
}

func TestAClosedTabFreesItsPlaceAtOnce(t *testing.T) {
	t.Parallel()
	server := newEcho(t, Config{Accept: 1})
	browser, _ := join(t, server.signal(Call{}))
	<-server.events
	browser.(*Client).socket.Close() // with no goodbye
	if got := <-server.events; got.Reason != link.Left {
		t.Errorf("the server saw %+v", got)
	}
	eventually(t, "the channel is forgotten", func() bool { return server.Counts().Open == 0 })
}

func TestConnectingAgainReachesARestartedServer(t *testing.T) {
	t.Parallel()
	servers := []*echo{newEcho(t, Config{Accept: 1}), newEcho(t, Config{Accept: 1})}
	calls := 0
	browser, _ := join(t, Signal{Exchange: func(ctx context.Context, offer string) (string, error) {
		calls++
		return servers[min(calls-1, 1)].signal(Call{}).Exchange(ctx, offer)
	}})
	servers[0].Close()
	if got := await(t, browser, link.Disconnected).Reason; got != link.TimedOut {
		t.Fatalf("a lost channel ended with %q, which a client would not retry", got)
	}
	var event link.Event
	for tries := 0; event.Kind != link.Connected && tries < 10; tries++ {
		must(browser.Connect(serverAddr()))
		event, _ = browser.Poll(time.Minute)
	}
	mustEcho(t, browser, event.Peer, link.Reliable, 10)
}

// The cases share their waiting.
func TestWhatNeverFinishesIsLimitedInNumberAndTime(t *testing.T) {
	t.Parallel()
	server, offer := newEcho(t, Config{Accept: 4, PerAddress: 2}), realOffer(t)
	dial(t, server.signal(Call{})) // opens a channel, and never connects
	eventually(t, "the channel is open", func() bool { return server.Counts().Open == 1 })

	wall := must(net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	defer func() { _ = wall.Close() }()
	blocked := make(chan error)
	go func() {
		_, _, err := Dial(t.Context(), newEcho(t, Config{Accept: 1}).signal(Call{Candidates: []string{wall.LocalAddr().String()}}))
		blocked <- err
	}()

	call := func(from string) error {
		_, err := server.Answer(t.Context(), Call{Offer: offer, From: netip.MustParseAddr(from)})
		return err
	}
	if a, b, c := call("2001:db8::1"), call("2001:db8::2"), call("2001:db8::3"); a != nil || b != nil || !errors.Is(c, ErrTooMany) {
		t.Errorf("three calls from one /64 got %v, %v and %v", a, b, c)
	}
	for i := range MaxHandshakes - 2 {
		if err := call(fmt.Sprintf("192.0.2.%d", i)); err != nil {
			t.Fatal(err)
		}
	}
	if err := call("198.51.100.1"); !errors.Is(err, ErrBusy) {
		t.Errorf("one call too many got %v", err)
	}

	port := fmt.Sprint("UDP port ", wall.LocalAddr().(*net.UDPAddr).Port)
	if err := <-blocked; !errors.Is(err, ErrBlocked) || !strings.Contains(err.Error(), port) {
		t.Errorf("a blocked port gave %v", err)
	}
	eventually(t, "all is forgotten", func() bool {
		server.mu.Lock()
		defer server.mu.Unlock()
		return len(server.byUsername)+len(server.byAddress) == 0 && server.counts == Counts{Refused: 2, Unfinished: MaxHandshakes}
	})
}

func TestAFloodIsDroppedBeforeItIsDecrypted(t *testing.T) {
	t.Parallel()
	server := newEcho(t, Config{Accept: 1, DatagramRate: 50})
	browser, peer := join(t, server.signal(Call{}))
	eventually(t, "datagrams are dropped", func() bool {
		_ = browser.Send(peer, link.Unreliable, make([]byte, 500))
		browser.Flush()
		return server.Counts().Flooded > 0
	})
}

func TestOnlyTheRightPasswordClaimsAnAddress(t *testing.T) {
	t.Parallel()
	server := newEcho(t, Config{Accept: 1})
	session := must(server.admit(Call{}))
	defer server.forget(session)
	from := netip.MustParseAddrPort("192.0.2.1:1")
	if server.divert(from, check(session.username, "guessed")) || server.divert(from, []byte{22, 0xfe, 0xfd}) {
		t.Error("a stranger's datagram was taken")
	}
	if !server.divert(from, check(session.username, session.password)) || !server.divert(from, []byte{22, 0xfe, 0xfd}) {
		t.Error("the caller's datagram was not taken")
	}
}

// With no candidates in the answer, as behind a NAT that lets nothing in unasked, only the server's own checks can find the caller.
func TestTraversingServerChecksFirstAndKnowsARelayedCallerByItsOffer(t *testing.T) {
	t.Parallel()
	server, home := newEcho(t, Config{Accept: 1}), netip.MustParseAddr("192.0.2.1")
	browser, peer := join(t, server.signal(Call{From: home, Candidates: []string{}, Traverse: true, Relay: server.addr.Addr()}))
	mustEcho(t, browser, peer, link.Reliable, 10)
	if got := (<-server.events).Addr.Addr(); got != home {
		t.Errorf("the caller is known as %s", got)
	}
}

func TestOffersAreCleanedAndCandidatesStayOnTheirLine(t *testing.T) {
	own, other := "a=candidate:1 1 UDP 1 192.0.2.1 9 typ srflx\r\n", "a=candidate:1 1 udp 1 192.0.2.2 9 typ host\r\n"
	call := Call{Offer: "m=application 9\n" + own + other + "a=x\r" + other, From: netip.MustParseAddr("192.0.2.1")}
	lite, _ := cleanOffer(call)
	call.Traverse = true
	if full, _ := cleanOffer(call); lite != "m=application 9\r\na=x\r\n" || full != "m=application 9\r\n"+own+"a=x\r\n" {
		t.Errorf("got %q and %q", lite, full)
	}
	lines := candidateLines([]string{"192.0.2.1:5", "192.0.2.1:5", "a\r\nb.c:5", "[::1]:5", "x:70000", "Play.example:5"})
	if strings.Count(lines, "\n") != 3 || !strings.Contains(lines, " Play.example 5 ") {
		t.Errorf("got %q", lines)
	}
	server, offer := newEcho(t, Config{Accept: 1}), realOffer(t)
	for _, bad := range []string{"", "m=application 9", offer + "m=audio 9 RTP/AVP 0\r\n", offer + strings.Repeat("a=x\r\n", MaxDescription)} {
		if _, err := server.Answer(t.Context(), Call{Offer: bad}); !errors.Is(err, ErrBadOffer) {
			t.Errorf("%.30q got %v", bad, err)
		}
	}
}

func TestPostNamesWhatWentWrong(t *testing.T) {
	t.Parallel()
	for want, handler := range map[string]http.HandlerFunc{
		"You are banned.":  func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "You are banned.", http.StatusForbidden) },
		"error 502":        func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) },
		"can't be used":    func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, "<html>") },
		"too large":        func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 1<<20)) },
		"can't be reached": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		mux := http.NewServeMux()
		mux.Handle("POST /", handler)
		site := httptest.NewServer(mux)
		if _, _, err := Dial(t.Context(), Post(site.URL)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		site.Close()
	}
}

func check(username, password string) []byte {
	return stun.MustBuild(stun.BindingRequest, stun.TransactionID, stun.NewUsername(username+":x"), stun.NewShortTermIntegrity(password)).Raw
}

func FuzzOfferAndDatagram(f *testing.F) {
	f.Add(realOffer(f), "example.org:1", check("a", "b"))
	host := must(enet.Listen(enet.Config{Addr: netip.MustParseAddrPort("127.0.0.1:0")}))
	f.Cleanup(host.Close)
	f.Fuzz(func(t *testing.T, offer, candidate string, datagram []byte) {
		server := NewServer(host, Config{Accept: 1})
		defer server.Close()
		answer, err := server.Answer(t.Context(), Call{Offer: offer, Candidates: []string{candidate}})
		if err == nil && (strings.Count(answer, "\nm=") > 1 || strings.Count(answer, "\n"+candidatePrefix) > 1) {
			t.Fatalf("the answer is %q", answer)
		}
		if server.divert(netip.MustParseAddrPort("127.0.0.1:9"), datagram) {
			t.Fatal("a datagram made without the password was taken")
		}
	})
}
