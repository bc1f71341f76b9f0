package listserver

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"

	"hypersomnia/game/internal/net/lists"
)

// listing is what is published. It is encoded once, so a request costs only its copy to the socket.
type listing struct {
	entries    []lists.Entry // the fullest first
	json, gzip []byte
}

func (l *List) about() lists.About { return lists.About{UDPPort: l.addr.Port()} }

func (l *List) publish(entries []lists.Entry) {
	slices.SortFunc(entries, func(a, b lists.Entry) int {
		return cmp.Or(cmp.Compare(b.People, a.People), strings.Compare(a.Name, b.Name), bytes.Compare(a.Code[:], b.Code[:]))
	})
	plain, err := json.Marshal(lists.Listing{About: l.about(), Servers: entries})
	if err != nil {
		panic("listserver: " + err.Error())
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid, and a buffer takes every write
	_, _ = packer.Write(plain)
	_ = packer.Close()
	l.listing.Store(&listing{entries, plain, packed.Bytes()})
}

func (l *List) handler() http.Handler {
	const play = lists.PlayPath + "{code}/"
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", l.servePage)
	mux.HandleFunc("GET /style.css", serveStyle)
	mux.HandleFunc("GET "+lists.AboutPath, func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, l.about()) })
	mux.HandleFunc("GET "+lists.ServersPath, l.serveListing)
	mux.HandleFunc("GET "+lists.ServersPath+"/{code}", l.withServer(func(w http.ResponseWriter, _ *http.Request, s server) {
		writeJSON(w, lists.Listing{About: l.about(), Servers: []lists.Entry{s.Entry}})
	}))
	mux.HandleFunc("GET "+lists.OffersPath+"{id}", l.serveOffer)
	mux.HandleFunc("POST "+lists.OffersPath+"{id}", l.serveOffer)
	mux.HandleFunc("GET "+play+"{$}", l.servePlay)
	mux.HandleFunc("GET "+play+"server.json", l.withServer(serveServer))
	mux.HandleFunc("GET "+play+"offer", l.withServer(l.serveICE))
	mux.HandleFunc("POST "+play+"offer", l.withServer(l.passOffer))
	if l.options.Game != nil {
		mux.Handle("GET /game/{file}", http.StripPrefix("/game", l.options.Game))
		// All servers' pages share one copy of the game in the browser's cache.
		mux.HandleFunc("GET "+play+"{file}", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Location", "../../game/"+url.PathEscape(r.PathValue("file")))
			w.WriteHeader(http.StatusFound)
		})
	}
	mux.Handle("GET /metrics", l.metrics.handler)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintln(w, "ok") })

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		l.mu.Lock()
		allowed := l.requests.allow(l.caller(r), time.Now())
		l.mu.Unlock()
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "no-referrer") // a link may be an unlisted server's
		if !allowed {
			l.metrics.drop(overRate)
			w.Header().Set("Retry-After", "1")
			http.Error(w, "Too many requests came from your address. Try again in a moment.", http.StatusTooManyRequests)
			return
		}
		l.metrics.requests.Inc()
		mux.ServeHTTP(w, r)
	})
}

// caller returns the address that a request came from. Only the last hop of X-Forwarded-For is the proxy's own word.
func (l *List) caller(r *http.Request) netip.Addr {
	if l.options.BehindProxy {
		hops := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		if addr, err := netip.ParseAddr(strings.TrimSpace(hops[strings.LastIndexByte(hops, ',')+1:])); err == nil {
			return addr.Unmap().WithZone("")
		}
	}
	addr, _ := netip.ParseAddrPort(r.RemoteAddr) // the listener is TCP
	return addr.Addr().Unmap()
}

func (l *List) serveListing(w http.ResponseWriter, r *http.Request) {
	listing := l.listing.Load()
	body := listing.json
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		body = listing.gzip
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Vary", "Accept-Encoding")
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.Header().Set("Access-Control-Allow-Origin", "*")
	_, _ = w.Write(body)
}

// find returns a copy of the server that a request's path names.
func (l *List) find(r *http.Request) (server, bool) {
	code, err := lists.ParseCode(r.PathValue("code"))
	l.mu.Lock()
	defer l.mu.Unlock()
	if s := l.servers.find(code); err == nil && s != nil {
		return *s, true
	}
	return server{}, false
}

const noSuchServer = "The list knows no such server: it has stopped, or the link is mistyped."

func (l *List) withServer(serve func(http.ResponseWriter, *http.Request, server)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if s, ok := l.find(r); ok {
			serve(w, r, s)
		} else {
			http.Error(w, noSuchServer, http.StatusGone)
		}
	}
}

// serveServer tells the game's page which server it plays. The page accepts no other fingerprint.
func serveServer(w http.ResponseWriter, _ *http.Request, s server) {
	writeJSON(w, struct {
		Name        string `json:"name"`
		Fingerprint string `json:"fingerprint"`
		Locked      bool   `json:"locked"`
		Trust       bool   `json:"trust"`
	}{s.Name, s.Code.Fingerprint().String(), s.Password, true})
}

func writeJSON[T any](w http.ResponseWriter, body T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body) // only the connection can fail
}
