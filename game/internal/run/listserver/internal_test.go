package listserver

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
	"time"

	dto "github.com/prometheus/client_model/go"

	"hypersomnia/game/internal/net/lists"
)

var loopback = netip.MustParseAddrPort("127.0.0.1:0")

func TestCookieHoldsForOneAddressPurposeAndWhile(t *testing.T) {
	now, addr := time.Now(), netip.MustParseAddrPort("127.0.0.1:1")
	jar := newCookies(now)
	k := jar.issue(forChallenge, addr, now)
	valid := func(_ time.Duration, ok bool) bool { return ok }
	if age, ok := jar.check(forChallenge, addr, k, now.Add(cookieLife)); !ok || age != cookieLife {
		t.Errorf("a fresh cookie: %v, %v", age, ok)
	}
	if valid(jar.check(forChallenge, addr, k, now.Add(cookieLife+1))) || valid(jar.check(forIntroduction, addr, k, now)) ||
		valid(jar.check(forChallenge, loopback, k, now)) || valid(newCookies(now).check(forChallenge, addr, k, now)) {
		t.Error("a cookie holds too widely")
	}
}

func TestMeterCountsASubscriberForASecond(t *testing.T) {
	m, now := newMeter(1), time.Now()
	first, second := netip.MustParseAddr("2001:db8::1"), netip.MustParseAddr("2001:db8::2")
	if !m.allow(first, now) || m.allow(second, now) || !m.allow(second, now.Add(time.Second)) {
		t.Error("want one request a second for the two")
	}
}

func TestRelayLimitsEachAddressAndServerAndForgetsTheIdle(t *testing.T) {
	r, now := newRelay(DefaultLimits()), time.Now()
	open := func(host, port int, server byte) lists.Refusal {
		return r.openForPlayer(netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, byte(host)}), uint16(port)), lists.Code{server}, now)
	}
	for i := range relayedPerServer {
		if refusal := open(i/relayedPerAddress, i, 1); refusal != lists.RefusalNone {
			t.Fatalf("player %d: %v", i, refusal)
		}
	}
	if open(0, 0, 1) != lists.RefusalNone || open(99, 0, 1) != lists.RefusalRelayFull || open(0, 999, 2) != lists.RefusalTooManyRelayed {
		t.Error("want a player's own path renewed, and no other for that server or address")
	}
	if r.expire(now.Add(1)); len(r.paths)+len(r.players)+len(r.byAddress)+len(r.byServer) > 0 {
		t.Errorf("left over: %+v", r)
	}
}

func TestOnlyAProxysOwnHopIsBelieved(t *testing.T) {
	r := httptest.NewRequest(http.MethodGet, "/", nil)
	r.RemoteAddr, r.Header["X-Forwarded-For"] = "127.0.0.1:9", []string{"127.0.0.2", "127.0.0.3, 127.0.0.4"}
	for behindProxy, want := range map[bool]string{false: "127.0.0.1", true: "127.0.0.4"} {
		if got := (&List{options: Options{BehindProxy: behindProxy}}).caller(r); got.String() != want {
			t.Errorf("behind a proxy %v: %v", behindProxy, got)
		}
	}
}

// FuzzDatagram shows that a sender without a cookie lists nothing, and gets no more than it sent.
func FuzzDatagram(f *testing.F) {
	l, err := Start(Options{Addr: loopback, Limits: DefaultLimits()})
	if err != nil {
		f.Fatal(err)
	}
	l.Close() // its answers are then counted, and go nowhere
	for _, m := range []lists.Message{
		&lists.Hello{}, &lists.Announcement{Status: []byte("status")}, &lists.Knock{Want: lists.WantRelay}, &lists.Introduced{}, &lists.Relayed{}, &lists.Goodbye{},
	} {
		f.Add(lists.AppendDatagram(nil, m))
	}
	sent := func() int {
		var m dto.Metric
		_ = l.metrics.sentBytes.Write(&m)
		return int(m.GetCounter().GetValue())
	}
	f.Fuzz(func(t *testing.T, datagram []byte) {
		before := sent()
		(&porter{List: l}).handle(l.addr, datagram)
		if sent()-before > len(datagram) || len(l.servers.byCode)+len(l.relay.paths) > 0 {
			t.Errorf("%d bytes were sent, and %d servers listed", sent()-before, len(l.servers.byCode))
		}
	})
}

func FuzzTicket(f *testing.F) {
	f.Add(ticket{time.Unix(9, 0), lists.Code{1}, loopback.Addr()}.String())
	f.Fuzz(func(t *testing.T, text string) {
		if held, ok := parseTicket(text); ok {
			if again, _ := parseTicket(held.String()); again != held {
				t.Errorf("%v became %v", held, again)
			}
		}
	})
}
