package web

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"hypersomnia/netproto/rtc"
)

const gameFile = "game.0123456789abcdef.bin"

// rig is a server whose Answer keeps the call, and replies with what the offer asks for.
type rig struct {
	*Server
	call rtc.Call
}

func start(t testing.TB, o Options) *rig {
	r := &rig{}
	o.Listen, o.Log, o.Game = "127.0.0.1:0", slog.New(slog.DiscardHandler), netip.MustParseAddrPort("10.0.0.5:27415")
	o.Files = fstest.MapFS{"index.html": {Data: []byte("<p>page")}, gameFile: {Data: make([]byte, 8<<20)}, "folder/x": {}}
	o.Answer = func(_ context.Context, call rtc.Call) (string, error) {
		if r.call = call; call.Offer == "full" {
			return "", rtc.ErrFull
		}
		return "answer", nil
	}
	var err error
	if r.Server, err = Start(o, About{Name: "<b>"}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

// ask hands the server a request as if from an address. Headers come as names and values in turn.
func (r *rig) ask(from, method, target, body string, headers ...string) *httptest.ResponseRecorder {
	request, reply := httptest.NewRequest(method, target, strings.NewReader(body)), httptest.NewRecorder()
	request.RemoteAddr = net.JoinHostPort(from, "1")
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Add(pair[0], pair[1])
	}
	r.ServeHTTP(reply, request)
	return reply
}

func TestThePageIsServedUnderAnyPrefix(t *testing.T) {
	r := start(t, Options{})
	for _, prefix := range []string{"/", "/games/night/"} {
		for name, want := range map[string]struct {
			status      int
			cache, text string
		}{
			"": {200, "no-cache", "<p>page"}, "?name=A&join=1": {200, "no-cache", "<p>page"}, gameFile: {200, "immutable", "\x00"},
			"server.json": {200, "no-store", `"name":"\u003cb\u003e"`}, "offer": {200, "no-store", "{}"},
			"missing": {404, "", ""}, "folder": {404, "", ""}, "..": {404, "", ""},
		} {
			got := r.ask("192.0.2.1", "GET", prefix+name, "")
			if got.Code != want.status || !strings.Contains(got.Header().Get("Cache-Control"), want.cache) || !strings.Contains(got.Body.String(), want.text) {
				t.Errorf("%s%s: %d %v %.40q", prefix, name, got.Code, got.Header(), got.Body)
			}
		}
	}
}

func TestOffersAreAnsweredOrRefusedInWords(t *testing.T) {
	r := start(t, Options{})
	for offer, want := range map[string]string{"v=0": "answer", "full": "the server is full", strings.Repeat("x", rtc.MaxDescription+1): "at most 16384 bytes"} {
		if got := r.ask("192.0.2.1", "POST", "/sub/offer", offer); !strings.Contains(got.Body.String(), want) || (got.Code == 200) != (offer == "v=0") {
			t.Errorf("%.10s: %d %q", offer, got.Code, got.Body)
		}
	}
	if _, err := Start(Options{}, About{}); !errors.Is(err, ErrNotBuilt) || !strings.Contains(err.Error(), "make web") {
		t.Errorf("with no files: %v", err)
	}
}

func TestOnlyProxiesAreBelieved(t *testing.T) {
	r := start(t, Options{Proxies: []netip.Prefix{netip.MustParsePrefix("10.1.0.0/16")}})
	for _, c := range []struct{ peer, forwarded, want string }{
		{"192.0.2.1", "198.51.100.1", "192.0.2.1"},
		{"127.0.0.1", "203.0.113.9, 198.51.100.1", "198.51.100.1"},
		{"::1", "198.51.100.1:5000, 10.1.2.3", "198.51.100.1"},
		{"10.1.2.3", "::ffff:198.51.100.1", "198.51.100.1"},
		{"10.1.2.3", "198.51.100.1, unknown", "10.1.2.3"},
	} {
		if r.ask(c.peer, "POST", "/offer", "", "X-Forwarded-For", c.forwarded); r.call.From.String() != c.want {
			t.Errorf("%+v: got %s", c, r.call.From)
		}
	}
}

func TestBrowsersAreToldEveryLikelyWayToTheGame(t *testing.T) {
	for _, c := range []struct {
		options          Options
		peer, host, want string
		headers          []string
	}{
		{Options{}, "192.0.2.1", "203.0.113.7:8080", "203.0.113.7:27415", nil},
		{Options{}, "192.0.2.1", "203.0.113.7", "203.0.113.7:27415", []string{"X-Forwarded-Host", "forged.example"}},
		{Options{}, "10.0.0.9", "mybox:8080", "mybox:27415 10.0.0.5:27415", nil},
		{Options{}, "127.0.0.1", "localhost:8080", "play.example:27415", []string{"X-Forwarded-For", "192.0.2.1", "X-Forwarded-Host", "play.example"}},
		{Options{Public: "203.0.113.7:4000"}, "127.0.0.1", "127.0.0.1:8080", "203.0.113.7:4000", []string{"X-Forwarded-For", "192.0.2.1"}},
		{Options{URL: "https://203.0.113.8:444/game/"}, "127.0.0.1", "localhost", "203.0.113.8:27415", []string{"X-Forwarded-For", "192.0.2.1"}},
	} {
		r := start(t, c.options)
		if r.ask(c.peer, "POST", "http://"+c.host+"/offer", "", c.headers...); strings.Join(r.call.Candidates, " ") != c.want {
			t.Errorf("%+v: got %v", c, r.call.Candidates)
		}
	}
}

func TestAnAddressHasABudget(t *testing.T) {
	r, now := start(t, Options{}), time.Now()
	r.budgets.spend(netip.MustParseAddr("2001:db8::1"), budgetPoints, now.Add(time.Hour)) // so that no time passes for it
	if got := r.ask("2001:db8::2", "HEAD", "/"+gameFile, ""); got.Code != http.StatusTooManyRequests || r.Counts().Dropped != 1 {
		t.Errorf("a spent neighbourhood got %d", got.Code)
	}
	b, from, downloads := newBudgets(), netip.MustParseAddr("192.0.2.1"), 0
	cost := r.cost(httptest.NewRequest(http.MethodGet, "/", nil), gameFile)
	for b.spend(from, cost, now) {
		downloads++
	}
	if downloads < 16 || downloads > 32 || !b.spend(from, cost, now.Add(10*time.Second)) {
		t.Errorf("an address may download the game %d times at once", downloads)
	}
}

// fromAfar is a connection that seems to come from another machine.
type fromAfar struct {
	net.Conn
	ip     byte
	closed *int
}

func (c fromAfar) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.IPv4(192, 0, 2, c.ip)} }
func (c fromAfar) Close() error         { *c.closed++; return nil }

func TestConnectionsAreLimited(t *testing.T) {
	hook, closed := LimitConnections(func(netip.Addr) bool { return false }, func() {}), 0
	for ip := range byte(maxConnections/maxFromAddress + 1) {
		for range maxFromAddress + 1 {
			conn, before := fromAfar{ip: ip, closed: &closed}, closed
			if hook(conn, http.StateNew); closed > before {
				hook(conn, http.StateClosed)
			}
		}
	}
	if want := maxConnections/maxFromAddress + maxFromAddress + 1; closed != want {
		t.Errorf("%d connections were closed, want %d", closed, want)
	}
}

func TestSlowAndHugeRequestsAreCutOff(t *testing.T) {
	t.Parallel()
	r := start(t, Options{})
	var conns []net.Conn
	for _, request := range []string{
		"GET / HTTP/1.1\r\n", "POST /offer HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\nv=",
		"GET / HTTP/1.1\r\nHost: x\r\nX: " + strings.Repeat("x", 2*maxHeaderBytes) + "\r\n\r\n",
	} {
		conn, err := net.Dial("tcp", r.addr.String())
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = conn.Close() }()
		_, _ = io.WriteString(conn, request)
		conns = append(conns, conn)
	}
	for i, conn := range conns {
		_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
		reply, err := io.ReadAll(conn)
		if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() || strings.Contains(string(reply), "200 OK") {
			t.Errorf("request %d got %.40q, %v", i, reply, err)
		}
	}
}

func FuzzHeaders(f *testing.F) {
	f.Add("192.0.2.1, 127.0.0.1", "example.org:80")
	r := start(f, Options{})
	f.Fuzz(func(t *testing.T, forwarded, host string) {
		request := httptest.NewRequest(http.MethodPost, "/offer", nil)
		request.Header["X-Forwarded-For"], request.Header["X-Forwarded-Host"] = []string{forwarded}, []string{host}
		if got := r.caller(request); got != peerAddress(request.RemoteAddr) {
			t.Fatalf("a stranger passed for %s", got)
		}
		request.RemoteAddr = "127.0.0.1:1"
		if from := r.caller(request); !from.IsValid() || len(r.candidates(request, from)) > 2 {
			t.Fatalf("got %v", from)
		}
	})
}
