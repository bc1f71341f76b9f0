package listserver

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// dropReason is why a datagram or a request was not served.
type dropReason string

const (
	malformed dropReason = "malformed"
	forged    dropReason = "forged"
	overRate  dropReason = "rate"
	overQuota dropReason = "relay_quota"
	noPath    dropReason = "no_path"
)

type metrics struct {
	handler                                        http.Handler
	announcements, introductions, offers, requests prometheus.Counter
	receivedBytes, sentBytes, relayedBytes         prometheus.Counter
	refusals, dropped                              *prometheus.CounterVec
}

func newMetrics(l *List) *metrics {
	const prefix = "hypersomnia_list_"
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	gauge := func(name, help string, read func() int) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: prefix + name, Help: help}, func() float64 {
			l.mu.Lock()
			defer l.mu.Unlock()
			return float64(read())
		})
	}
	total := func(name, help string) prometheus.CounterOpts {
		return prometheus.CounterOpts{Name: prefix + name + "_total", Help: help}
	}
	gauge("servers", "Servers announced, listed or not.", func() int { return len(l.servers.byCode) })
	gauge("listed_servers", "Servers in the listing.", func() int { return len(l.listing.Load().entries) })
	gauge("relayed_players", "Players and browsers that hold a path through the relay.", func() int { return len(l.relay.paths) })
	return &metrics{
		handler:       promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}),
		announcements: add.NewCounter(total("announcements", "Announcements whose address and signature were proved.")),
		introductions: add.NewCounter(total("introductions", "Knocks passed on to servers.")),
		offers:        add.NewCounter(total("offers", "Browsers' offers passed on to servers.")),
		requests:      add.NewCounter(total("http_requests", "HTTP requests served.")),
		receivedBytes: add.NewCounter(total("udp_received_bytes", "UDP payload received on the list's port.")),
		sentBytes:     add.NewCounter(total("udp_sent_bytes", "UDP payload sent from the list's port.")),
		relayedBytes:  add.NewCounter(total("relayed_bytes", "Bytes relayed, with their UDP and IP headers.")),
		refusals:      add.NewCounterVec(total("refusals", "Servers and players turned away."), []string{"reason"}),
		dropped:       add.NewCounterVec(total("dropped", "Datagrams and requests dropped."), []string{"reason"}),
	}
}

func (m *metrics) drop(why dropReason) { m.dropped.WithLabelValues(string(why)).Inc() }
