package hosting

import (
	"context"
	"errors"
	"net/netip"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/dial"
	"hypersomnia/game/internal/run/hosting/hostconfig"
	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

// patience is only ever used up by a failing test.
const patience = time.Minute

// TestMain gives the tests one home, so that they can wait on real time side by side. They therefore
// share one file of bans, and each must give those whom it bans a name of their own.
func TestMain(m *testing.M) {
	dir := must(os.MkdirTemp("", "hypersomnia-host-test"))
	defer os.RemoveAll(dir)
	if err := os.Setenv(userfiles.Variable, dir); err != nil {
		panic(err)
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// settings are those of a server on loopback whose admin is the home's player.
func settings() hostconfig.Config {
	config := hostconfig.Default()
	config.Listen, config.Record = "127.0.0.1:0", false
	config.Admins = []secure.Fingerprint{must(dial.Identity()).Public().Fingerprint()}
	return config
}

func start(t *testing.T, o Options) *Server {
	s, err := Start(context.Background(), o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Stop() })
	return s
}

func ask(t *testing.T, s *Server, line string) wire.AdminReply {
	t.Helper()
	remote, err := dial.Administer(t.Context(), dial.Options{Address: s.Addr().String(), Trust: s.Fingerprint()})
	if err != nil {
		t.Fatal(err)
	}
	defer remote.Close()
	return must(remote.Ask(t.Context(), line))
}

func order(t *testing.T, s *Server, line string) string {
	t.Helper()
	reply := ask(t, s, line)
	if !reply.OK {
		t.Fatalf("%s: %s", line, reply.Text)
	}
	return reply.Text
}

// guest is a client on a goroutine of its own.
type guest struct {
	t      *testing.T
	client *client.Client
	leave  func()
	done   chan struct{}

	mu      sync.Mutex
	playing string   // the map's name
	heard   []string // chat, and answers to commands
	poll    wire.Poll
	rights  wire.Rights
	report  client.Report
}

func arrive(t *testing.T, id secure.Identity, config client.Config) *guest {
	return arriveFrom(t, "127.0.0.1", id, config)
}

func arriveFrom(t *testing.T, ip string, id secure.Identity, config client.Config) *guest {
	return arriveOn(t, must(enet.Listen(enet.Config{Addr: netip.MustParseAddrPort(ip + ":0")})), id, config)
}

func arriveOn(t *testing.T, host link.Host, id secure.Identity, config client.Config) *guest {
	socket := protocol.Secure(host, id, time.Now)
	ctx, leave := context.WithCancel(context.Background())
	g := &guest{t: t, leave: leave, done: make(chan struct{})}
	config.Observers = append(config.Observers, client.Observer{
		Frame: g.frame, Said: func(line *wire.Chat) { g.hear(line.Text) },
		Answered: func(reply *wire.AdminReply) { g.hear(reply.Text) },
		Polled: func(poll *wire.Poll) {
			g.mu.Lock()
			defer g.mu.Unlock()
			g.poll = *poll
			g.poll.Options = slices.Clone(poll.Options)
		},
		Granted: func(rights *wire.Rights) {
			g.mu.Lock()
			defer g.mu.Unlock()
			g.rights = *rights
			g.rights.Maps = slices.Clone(rights.Maps)
		},
	})
	g.client = client.New(socket, config)
	go func() {
		defer close(g.done)
		defer socket.Close()
		_ = g.client.Run(ctx)
	}()
	t.Cleanup(func() { g.quit() })
	return g
}

func (g *guest) frame(view *client.View) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.playing, g.report = "", g.client.Report()
	if view.Status == client.Playing {
		g.playing = view.MapName
	}
}

func (g *guest) hear(text string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.heard = append(g.heard, text)
}

func (g *guest) await(what string, holds func() bool) *guest {
	g.t.Helper()
	eventually(g.t, what, func() bool {
		g.mu.Lock()
		defer g.mu.Unlock()
		select {
		case <-g.done:
			g.t.Fatalf("the client ended before %s: %v", what, g.client.Err())
		default:
		}
		return holds()
	})
	return g
}

func (g *guest) plays(mapName string) *guest {
	g.t.Helper()
	return g.await("it plays on "+mapName, func() bool { return g.playing == mapName && g.report.Inputs > 30 })
}

func (g *guest) hears(text string) {
	g.t.Helper()
	g.await("it hears "+text, func() bool { return strings.Contains(strings.Join(g.heard, "\n"), text) })
}

func (g *guest) say(text string) { g.client.Post(func(c *client.Client) { c.Say(text, false) }) }

func (g *guest) asks(line string) { g.client.Post(func(c *client.Client) { c.Admin(line) }) }

func (g *guest) quit() client.Report {
	g.leave()
	<-g.done
	return g.client.Report()
}

func (g *guest) isTold(cause wire.Cause, texts ...string) {
	g.t.Helper()
	select {
	case <-g.done:
	case <-time.After(patience):
		g.t.Fatalf("the client was never told %v", cause)
	}
	refused, ok := errors.AsType[*client.RefusedError](g.client.Err())
	if !ok || refused.Cause != cause {
		g.t.Fatalf("the client ended with %v, want %v", g.client.Err(), cause)
	}
	for _, text := range texts {
		if !strings.Contains(refused.Text, text) {
			g.t.Errorf("%q lacks %q", refused.Text, text)
		}
	}
}
