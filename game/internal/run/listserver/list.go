package listserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/run/hosting/web"
)

const (
	// sweepsPerBeat is how often, in a server's interval, the listing is published and what is stale removed.
	sweepsPerBeat = 30
	// socketBuffer holds the announcements of thousands of servers that start at once.
	socketBuffer = 4 << 20
)

// Options describe a List.
type Options struct {
	// Addr is for HTTP and UDP alike. Port 0 picks one that is free for both.
	Addr   netip.AddrPort
	Limits Limits
	// RelayPorts are for relayed browsers, one each.
	RelayPorts Ports
	// BehindProxy takes a request's address from the end of X-Forwarded-For.
	BehindProxy bool
	// Game, unless nil, serves the browser game's files.
	Game http.Handler
	// Interval, unless zero, is expected of servers in place of lists.Interval.
	Interval time.Duration
	Log      *slog.Logger
}

// List is a running server list.
type List struct {
	options Options
	udp     *net.UDPConn
	addr    netip.AddrPort
	http    *http.Server
	turn    *turnServer
	cookies *cookies
	metrics *metrics
	listing atomic.Pointer[listing]
	stop    context.CancelFunc
	running sync.WaitGroup
	closing sync.Once

	mu                                  sync.Mutex
	servers                             *registry
	relay                               *relay
	offers                              map[offerID]*waitingOffer
	datagrams, requests, offered, stuns *meter
}

// Start binds the port, and serves until Close.
func Start(o Options) (*List, error) {
	o.Interval, o.Log = cmp.Or(o.Interval, lists.Interval), cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	if err := o.Limits.Check(); err != nil {
		return nil, err
	}
	tcp, udp, err := listen(o.Addr)
	if err != nil {
		return nil, err
	}
	l := &List{
		options: o, udp: udp, addr: udp.LocalAddr().(*net.UDPAddr).AddrPort(), cookies: newCookies(time.Now()),
		servers: newRegistry(o.Limits), relay: newRelay(o.Limits), offers: map[offerID]*waitingOffer{},
		datagrams: newMeter(datagramsPerAddress), requests: newMeter(requestsPerAddress),
		offered: newMeter(offersPerAddress), stuns: newMeter(stunPerAddress),
	}
	l.metrics = newMetrics(l)
	if l.turn, err = newTURNServer(l); err != nil {
		return nil, errors.Join(err, tcp.Close(), udp.Close())
	}
	l.publish([]lists.Entry{})
	l.http = &http.Server{
		Handler: l.handler(), ReadTimeout: 10 * time.Second, IdleTimeout: 10 * time.Second, MaxHeaderBytes: 8 << 10,
		WriteTimeout: 5 * time.Minute, // for the browser game, on a slow line
		ConnState:    web.LimitConnections(func(netip.Addr) bool { return o.BehindProxy }, func() { l.metrics.drop(overRate) }),
		ErrorLog:     slog.NewLogLogger(o.Log.Handler(), slog.LevelWarn),
	}
	var ctx context.Context
	ctx, l.stop = context.WithCancel(context.Background())
	l.running.Go(func() { _ = l.http.Serve(tcp) }) // it returns when closed
	l.running.Go(l.readDatagrams)
	l.running.Go(func() { l.keepSweeping(ctx) })
	o.Log.Info("listening", "address", l.addr, "url", "http://"+l.addr.String())
	return l, nil
}

func listen(addr netip.AddrPort) (*net.TCPListener, *net.UDPConn, error) {
	for tries := 1; ; tries++ {
		tcp, err := net.ListenTCP("tcp4", net.TCPAddrFromAddrPort(addr))
		if err != nil {
			return nil, nil, err
		}
		udp, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(tcp.Addr().(*net.TCPAddr).AddrPort()))
		if err == nil {
			_ = udp.SetReadBuffer(socketBuffer) // the system may allow less
			return tcp, udp, nil
		}
		_ = tcp.Close()
		if addr.Port() != 0 || tries == 10 {
			return nil, nil, fmt.Errorf("a list needs its port for UDP too: %w", err)
		}
	}
}

// Addr returns the address that the list is bound to.
func (l *List) Addr() netip.AddrPort { return l.addr }

// Close stops the list. Relayed players lose their path; nobody else notices.
func (l *List) Close() {
	l.closing.Do(func() {
		l.stop()
		_ = l.http.Close()
		_ = l.udp.Close()
		l.running.Wait()
		l.turn.close()
	})
}

func (l *List) keepSweeping(ctx context.Context) {
	ticker := time.NewTicker(l.options.Interval / sweepsPerBeat)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			l.sweep(time.Now())
		}
	}
}

func (l *List) sweep(now time.Time) {
	l.mu.Lock()
	l.servers.expire(now)
	l.relay.expire(now.Add(-lists.RelayIdle))
	var entries []lists.Entry
	if l.servers.changed {
		entries, l.servers.changed = l.servers.listed(), false
	}
	l.mu.Unlock()
	if entries != nil {
		l.publish(entries)
	}
}
