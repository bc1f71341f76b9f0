package moderation

import (
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"hypersomnia/game/internal/record/casebook"
	"hypersomnia/game/internal/run/hosting/web"
)

const (
	// DefaultListen can be reached from this machine alone.
	DefaultListen = "127.0.0.1:27420"

	maxHeaderBytes = 16 << 10
	// maxFormBytes holds the longest note, with each of its characters escaped.
	maxFormBytes = 32 << 10
	readTimeout  = 20 * time.Second
	writeTimeout = 2 * time.Minute

	contentPolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
)

// Options describe a Server.
type Options struct {
	// Listen is the TCP address. URL, unless empty, is how moderators reach it, such as through a proxy.
	Listen, URL string
	// Bans is the game servers' file of bans.
	Bans string
	// Viewer is the browser game's files. Without them, clips can only be downloaded.
	Viewer fs.FS
	Log    *slog.Logger
}

// Check returns what is wrong with the options, starting with the name of the one at fault.
func (o Options) Check() error {
	if _, _, err := net.SplitHostPort(cmp.Or(o.Listen, DefaultListen)); err != nil {
		return fmt.Errorf("listen: want an address and a port, as in %q", DefaultListen)
	}
	link, err := url.Parse(o.URL)
	if o.URL != "" && (err != nil || link.Scheme != "http" && link.Scheme != "https" || link.Hostname() == "" || link.RawQuery+link.Fragment != "") {
		return errors.New(`url: want a whole link, as in "https://example.org/cases/"`)
	}
	return nil
}

// Server serves a casebook until it is closed.
type Server struct {
	// URL is that of the queue. OwnerLink signs the owner in, until the next server starts.
	URL, OwnerLink string

	book    *casebook.Book
	options Options
	log     *slog.Logger
	pages   *template.Template
	http    *http.Server
}

// Start binds the port.
func Start(book *casebook.Book, o Options) (*Server, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", cmp.Or(o.Listen, DefaultListen))
	if err != nil {
		return nil, fmt.Errorf("the casebook can't be served: %w", err)
	}
	s := &Server{book: book, options: o, log: cmp.Or(o.Log, slog.New(slog.DiscardHandler)), pages: parsePages()}
	addr := listener.Addr().(*net.TCPAddr).AddrPort()
	if !addr.Addr().IsLoopback() && !strings.HasPrefix(o.URL, "https:") {
		s.log.Warn("other machines can reach the casebook, and plain HTTP shows its links to the network: put it behind an HTTPS proxy")
	}
	if addr.Addr().IsUnspecified() {
		addr = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), addr.Port())
	}
	s.URL = strings.TrimSuffix(cmp.Or(o.URL, "http://"+addr.String()), "/") + "/"
	secret, err := book.NewLink(casebook.Owner)
	if err = cmp.Or(err, book.SetURL(s.URL)); err != nil {
		_ = listener.Close() // it has served nobody
		return nil, err
	}
	s.OwnerLink = s.link(secret)
	s.http = &http.Server{
		Handler: s.routes(), MaxHeaderBytes: maxHeaderBytes, ReadTimeout: readTimeout, WriteTimeout: writeTimeout,
		ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelDebug), ConnState: web.LimitConnections(netip.Addr.IsLoopback, func() {}),
	}
	go func() { _ = s.http.Serve(listener) }() // it returns when closed
	return s, nil
}

// Close stops serving.
func (s *Server) Close() { _ = s.http.Close() }

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /signin", s.signIn)
	for pattern, handle := range map[string]func(*visit) error{
		"GET /{$}": s.showQueue, "GET /keys": s.showKeys, "GET /key": s.showKey,
		"GET /case": s.showCase, "POST /case": s.changeCase,
		"GET /team": s.showTeam, "POST /team": s.changeTeam,
		"POST /names": s.hideNames, "POST /signout": s.signOut,
		"GET /clips/{name}": s.sendClip, "GET /viewer/": s.sendViewer(),
		"/": func(*visit) error { return casebook.ErrNotFound },
	} {
		mux.Handle(pattern, s.guard(handle))
	}
	protected := http.NewCrossOriginProtection().Handler(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("Cache-Control", "no-store")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-Frame-Options", "SAMEORIGIN")
		r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
		protected.ServeHTTP(w, r)
	})
}
