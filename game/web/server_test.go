//go:build browser

package main

import (
	"fmt"
	"math"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/present/window/browsertest"
	"hypersomnia/netproto/link"
)

// server is a game server that its players reach through a relay, as if from afar.
type server struct {
	*program
	relay     *link.Relay
	url       string
	recording string
}

// serve starts a server with some lines of server.toml.
func serve(t *testing.T, settings string, path link.Path) *server {
	t.Helper()
	// The server has to know the relay's address, and the relay the server's, so the server's port is chosen first.
	probe, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	address := netip.MustParseAddrPort(probe.LocalAddr().String())
	s := &server{recording: filepath.Join(t.TempDir(), "server.hsrec")}
	s.relay, err = link.NewRelay(address, 1)
	must(t, err)
	t.Cleanup(s.relay.Close)
	s.relay.SetDefaultPath(path)
	must(t, probe.Close())

	config := writeFile(t, "server.toml", fmt.Sprintf("name = 'Night shift'\npublic_address = '%s'\n%s", s.relay.Addr(), settings))
	s.program = start(t, "the server", native(t, "server", "--config", config, "--listen", address.String(), "--web", "127.0.0.1:0",
		"--map", "arena", "--record", s.recording, "--json"))
	s.url = insecure(s.Wait("serving the browser game").Value("url"))
	return s
}

// browse starts a browser that can reach the game only through the relay. On loopback the server offers its own port too.
func (s *server) browse(t *testing.T, o browsertest.Options) *browsertest.Page {
	t.Helper()
	o.Script += fmt.Sprintf(`
		const accept = RTCPeerConnection.prototype.setRemoteDescription;
		RTCPeerConnection.prototype.setRemoteDescription = function ({ type, sdp }) {
			return accept.call(this, { type, sdp: sdp.replace(/a=candidate:(?!.* %d typ ).*\r\n/g, "") });
		};`, s.relay.Addr().Port())
	return browsertest.Start(t, o)
}

// behindProxy returns the page's URL under a sub-path of a proxy that speaks TLS.
func (s *server) behindProxy(t *testing.T) string {
	t.Helper()
	inner, err := url.Parse(s.url)
	must(t, err)
	inner.Host = "127.0.0.1:" + inner.Port()
	proxy := httptest.NewTLSServer(http.StripPrefix("/play/night", httputil.NewSingleHostReverseProxy(inner)))
	t.Cleanup(proxy.Close)
	return proxy.URL + "/play/night/"
}

func TestPageAsksForANameAndAPasswordAndRemembers(t *testing.T) {
	const password = "swordfish"
	s := serve(t, fmt.Sprintf("password_file = '%s'", writeFile(t, "password", password)), link.Path{})
	p, url := s.browse(t, browsertest.Options{Switches: []string{"ignore-certificate-errors"}}), s.behindProxy(t)
	p.Open(url + "?verbose=1")
	p.WaitScreen("name")
	p.Type("Zoë")
	p.Key("Enter")
	p.WaitScreen("password")
	p.Type("sardine")
	p.Key("Enter")
	s.Wait(`msg="player is refused"`, "WrongPassword")
	p.WaitScreen("password")
	p.Sync() // the field takes the keys in its second frame
	p.Paste(password)
	p.Key("Enter")
	enterMatch(p)
	s.Wait(`msg="player joins"`, "name=Zoë")

	// A hidden tab lets go of the keys, and plays on for longer than the server would wait for a silent one.
	p.Hold("KeyD", func() {
		place(p)
		p.Hidden(func() { time.Sleep(20 * time.Second) })
		p.Sync()
		x, y := place(p)
		p.Sync()
		if laterX, laterY := place(p); math.Hypot(laterX-x, laterY-y) > 0.05 {
			t.Errorf("the player walks on, from %v,%v to %v,%v", x, y, laterX, laterY)
		}
	})
	if left := s.Logged(`msg="player leaves"`); len(left) > 0 {
		t.Errorf("the seat was lost: %v", left)
	}

	stored := p.Eval(`new Promise(done => indexedDB.open("hypersomnia").onsuccess = opened =>
		opened.target.result.transaction("entries").objectStore("entries").getAllKeys().onsuccess = got => done(got.target.result))`)
	for _, want := range []string{"/identity.key", "/settings.toml", "/known-servers.toml", "/recordings/"} {
		if !strings.Contains(stored, want) {
			t.Errorf("%s is not among %s", want, stored)
		}
	}
	p.Open(url + "?verbose=1&join=1")
	p.WaitScreen("password")
	p.Type(password)
	p.Key("Enter")
	p.Wait("msg=drawn")
	if joins := s.Logged(`msg="player joins"`); len(joins) != len(s.Logged(`msg="player joins"`, "name=Zoë")) {
		t.Errorf("the name was forgotten: %v", joins)
	}
	if count := len(p.Logged("remembering the server")); count != 1 {
		t.Errorf("the server was new %d times", count)
	}
	noExceptions(t, p)
}

func TestPageSaysWhyItCannotJoin(t *testing.T) {
	s := serve(t, "max_players = 1", link.Path{})
	start(t, "the first player", native(t, "connect", s.relay.Addr().String(), "--headless"))
	s.Wait(`msg="player joins"`)

	p := s.browse(t, browsertest.Options{})
	p.Open(s.url + "?verbose=1&join=1")
	p.Wait(`msg="not joined"`, "full")
	again := func() {
		p.Click("OK")
		p.Click("Join the server")
		p.Click("Join")
	}

	s.relay.SetDefaultPath(link.Path{Up: link.Conditions{Loss: 1}})
	again()
	p.Wait(`msg="not joined"`, fmt.Sprint("UDP port ", s.relay.Addr().Port()))

	p.Eval("delete globalThis.RTCPeerConnection")
	again()
	p.Wait(`msg="not joined"`, "no WebRTC")
	noExceptions(t, p)
}
