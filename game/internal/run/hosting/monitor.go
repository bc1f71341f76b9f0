package hosting

import (
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"hypersomnia/game/internal/net/server"
	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/secure"
)

const (
	// unhealthyAfter is how long the loop may go without publishing.
	unhealthyAfter = 5 * time.Second
	httpTimeout    = 10 * time.Second
	namespace      = "hypersomnia"
)

// figures is what the loop publishes. Scrapes read a copy, and never wait for the loop or it for them.
type figures struct {
	at                               time.Time
	people, bots, connections, awake int
	overruns                         uint64
	game                             server.Stats
	socket                           enet.Counts
	secure                           secure.Drops
	browsers                         browserFigures
}

// monitor serves /metrics and /healthz, if asked to.
type monitor struct {
	latest atomic.Pointer[figures]
	tick   prometheus.Histogram
	http   *http.Server // nil when off
}

func newMonitor(addr string, log *slog.Logger) (*monitor, error) {
	m := &monitor{tick: prometheus.NewHistogram(prometheus.HistogramOpts{
		Namespace: namespace, Name: "tick_seconds", Help: "Work done for one tick, from reading the socket to sending.",
		Buckets: prometheus.ExponentialBuckets(1.0/60/128, 2, 10),
	})}
	m.publish(figures{})
	if addr == "" {
		return m, nil
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("metrics: %w", err)
	}
	m.http = &http.Server{
		Handler: m.handler(), ReadTimeout: httpTimeout, WriteTimeout: httpTimeout, IdleTimeout: httpTimeout,
		MaxHeaderBytes: 8 << 10, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	go func() { _ = m.http.Serve(listener) }() // it returns when closed
	log.Info("serving metrics", "url", "http://"+listener.Addr().String()+"/metrics")
	return m, nil
}

func (m *monitor) publish(f figures) {
	f.at = time.Now()
	m.latest.Store(&f)
}

func (m *monitor) close() {
	if m.http != nil {
		_ = m.http.Close()
	}
}

func (m *monitor) handler() http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(m, m.tick, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if time.Since(m.latest.Load().at) > unhealthyAfter {
			http.Error(w, "the game loop has stalled", http.StatusServiceUnavailable)
			return
		}
		_, _ = fmt.Fprintln(w, "ok")
	})
	return mux
}

// Describe implements prometheus.Collector.
func (m *monitor) Describe(out chan<- *prometheus.Desc) { prometheus.DescribeByCollect(m, out) }

// Collect implements prometheus.Collector.
func (m *monitor) Collect(out chan<- prometheus.Metric) {
	f := m.latest.Load()
	emit := func(kind prometheus.ValueType, name, help string, value uint64, labels prometheus.Labels) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc(namespace+"_"+name, help, nil, labels), kind, float64(value))
	}
	gauge := func(name, help string, value int) { emit(prometheus.GaugeValue, name, help, uint64(value), nil) }
	counter := func(name, help string, value uint64) { emit(prometheus.CounterValue, name+"_total", help, value, nil) }

	gauge("people", "People admitted.", f.people)
	gauge("bots", "Bots in the match.", f.bots)
	gauge("connections", "Connections that have finished the handshake.", f.connections)
	gauge("browsers", "WebRTC channels that are open.", f.browsers.channels.Open)
	gauge("awake_bodies", "Bodies that are being simulated.", f.awake)
	counter("ticks", "Ticks stepped.", f.game.Ticks)
	counter("overruns", "Ticks that ended after the next was due.", f.overruns)
	counter("joins", "Seats given to people, in all matches.", f.game.Joins)
	counter("refusals", "People turned away.", f.game.Refusals)
	counter("repairs", "Desyncs that clients asked to have repaired.", f.game.Repairs)
	counter("states", "States sent.", f.game.States)
	counter("substituted_inputs", "Inputs that did not arrive in time.", f.game.SubstitutedInputs)
	counter("web_requests", "HTTP requests for the browser game.", f.browsers.http.Requests)
	counter("status_replies", "Status queries answered.", f.socket.StatusAnswered)
	for reason, count := range map[string]uint64{
		"malformed_datagram": f.socket.Malformed, "datagram_rate": f.socket.Flooded + f.browsers.channels.Flooded, "status_query": f.socket.StatusRefused,
		"connect": f.socket.Connects, "handshake": f.secure.Handshakes, "forged": f.secure.Forged, "replayed": f.secure.Replayed,
		"web_request": f.browsers.http.Dropped, "web_offer": f.browsers.channels.Refused, "web_handshake": f.browsers.channels.Unfinished,
		"malformed_message": f.game.Malformed, "message_rate": f.game.Flooded,
	} {
		emit(prometheus.CounterValue, "dropped_total", "Datagrams, handshakes and messages dropped.", count, prometheus.Labels{"reason": reason})
	}
}
