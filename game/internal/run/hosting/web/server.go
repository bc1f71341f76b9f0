package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"path"
	"strings"
	"sync/atomic"
	"time"

	"hypersomnia/netproto/rtc"
	"hypersomnia/netproto/secure"
)

const (
	maxHeaderBytes = 16 << 10
	// requestTimeout is for reading a request, for writing a small reply, and for an idle connection.
	requestTimeout = 10 * time.Second
)

// ErrNotBuilt is Start's error when there are no files to serve.
var ErrNotBuilt = errors.New(`this program was built without the browser game; run "make web" in its source folder, and use the bin/hypersomnia that it leaves`)

// Options describe a Server.
type Options struct {
	// Listen is the TCP address. URL, unless empty, is how players reach it, such as through a proxy.
	Listen, URL string
	// Proxies are believed about X-Forwarded-For and X-Forwarded-Host. So is loopback.
	Proxies []netip.Prefix
	// Game is the game's UDP socket. Public, unless empty, is its HOST or HOST:PORT as seen from outside.
	Game   netip.AddrPort
	Public string

	Files  fs.FS
	Answer func(context.Context, rtc.Call) (string, error)
	Log    *slog.Logger
}

// About is server.json, which tells the page that it is on a server.
type About struct {
	Name        string             `json:"name"`
	Fingerprint secure.Fingerprint `json:"fingerprint"`
	Locked      bool               `json:"locked"`
}

// Counts tallies a Server's work.
type Counts struct {
	Requests uint64
	Dropped  uint64 // requests and connections over a limit
}

// Server serves until it is closed. It is safe for concurrent use.
type Server struct {
	options Options
	addr    netip.AddrPort
	http    *http.Server
	files   http.Handler
	budgets *budgets
	about   atomic.Pointer[About]

	requests, dropped atomic.Uint64
}

// Start binds the port.
func Start(o Options, about About) (*Server, error) {
	if o.Files == nil {
		return nil, ErrNotBuilt
	}
	listener, err := net.Listen("tcp", o.Listen)
	if err != nil {
		return nil, fmt.Errorf("the browser game can't be served: %w", err)
	}
	s := &Server{options: o, addr: listener.Addr().(*net.TCPAddr).AddrPort(), files: Files(o.Files), budgets: newBudgets()}
	s.SetAbout(about)
	s.http = &http.Server{
		Handler: s, MaxHeaderBytes: maxHeaderBytes, ReadTimeout: requestTimeout, WriteTimeout: requestTimeout, IdleTimeout: requestTimeout,
		ErrorLog: slog.NewLogLogger(o.Log.Handler(), slog.LevelDebug), ConnState: LimitConnections(s.isProxy, func() { s.dropped.Add(1) }),
	}
	go func() { _ = s.http.Serve(listener) }() // it returns when closed
	return s, nil
}

// SetAbout changes what the page is told.
func (s *Server) SetAbout(about About) { s.about.Store(&about) }

// Counts returns the tallies so far.
func (s *Server) Counts() Counts { return Counts{s.requests.Load(), s.dropped.Load()} }

// Close stops serving. Those who are playing play on.
func (s *Server) Close() { _ = s.http.Close() }

// ServeHTTP goes by the last part of a path alone, so a proxy may keep its own prefix or strip it.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	from, name := s.caller(r), fileName(r)
	if !s.budgets.spend(from, s.cost(r, name), time.Now()) {
		s.dropped.Add(1)
		w.Header().Set("Retry-After", "10")
		http.Error(w, "too many requests came from your address; try again in a moment", http.StatusTooManyRequests)
		return
	}
	s.requests.Add(1)
	w.Header().Set("Cache-Control", "no-store")
	switch {
	case name == "offer" && r.Method == http.MethodPost:
		s.answer(w, r, from)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "method not allowed", http.StatusMethodNotAllowed)
	case name == "offer": // a browser needs no STUN or TURN server to reach us
		writeJSON(w, struct{}{})
	case name == "server.json":
		writeJSON(w, s.about.Load())
	default:
		s.files.ServeHTTP(w, r)
	}
}

func fileName(r *http.Request) string {
	if _, name := path.Split(r.URL.Path); name != "" {
		return name
	}
	return "index.html"
}

func writeJSON[T any](w http.ResponseWriter, body T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body) // only the connection can fail
}

func (s *Server) answer(w http.ResponseWriter, r *http.Request, from netip.Addr) {
	offer, err := io.ReadAll(http.MaxBytesReader(w, r.Body, rtc.MaxDescription))
	if err != nil {
		s.dropped.Add(1)
		http.Error(w, fmt.Sprintf("an offer must arrive within %v and have at most %d bytes", requestTimeout, rtc.MaxDescription), http.StatusRequestEntityTooLarge)
		return
	}
	answer, err := s.options.Answer(r.Context(), rtc.Call{Offer: string(offer), From: from, Candidates: s.candidates(r, from)})
	switch {
	case errors.Is(err, rtc.ErrBadOffer):
		http.Error(w, err.Error(), http.StatusBadRequest)
	case err != nil:
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	default:
		w.Header().Set("Content-Type", "application/sdp")
		_, _ = io.WriteString(w, answer)
	}
}

func (s *Server) isProxy(addr netip.Addr) bool {
	for _, proxies := range s.options.Proxies {
		if proxies.Contains(addr) {
			return true
		}
	}
	return addr.IsLoopback()
}

func peerAddress(remote string) netip.Addr {
	addr, _ := netip.ParseAddrPort(remote) // the listener is TCP
	return addr.Addr().Unmap().WithZone("")
}

// caller walks back through X-Forwarded-For for as long as the hops are our proxies. What is before them, anybody may have written.
func (s *Server) caller(r *http.Request) netip.Addr {
	from := peerAddress(r.RemoteAddr)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for i := len(hops) - 1; i >= 0 && s.isProxy(from); i-- {
		hop := strings.TrimSpace(hops[i])
		addr, err := netip.ParseAddr(hop)
		if err != nil {
			addr = peerAddress(hop) // some proxies add the port
		}
		if !addr.IsValid() {
			break
		}
		from = addr.Unmap().WithZone("")
	}
	return from
}
