package listserver

import (
	"embed"
	"html/template"
	"net/http"
	"slices"
	"strings"

	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/sim/rules"
)

// maxRows keeps the page small. A search finds the rest.
const maxRows = 200

//go:embed page.html style.css
var pageFiles embed.FS

var pageTemplate = template.Must(template.ParseFS(pageFiles, "page.html"))

type page struct {
	// Root is the list's front page, relative to this one, since a proxy may add a prefix.
	Root string
	// Notice, if set, is shown in place of the servers.
	Notice string
	// URL is the list's own, as the visitor reached it.
	URL             string
	Search          string
	Servers, People int
	Rows            []row
	// Hidden is how many more match the search.
	Hidden int
}

type row struct {
	lists.Entry
	Invite, ModeTitle string
	// Obstacle, unless empty, is why it can't be played from this page.
	Obstacle string
}

// ownURL is only shown, and only to the visitor whose request it is made from.
func (l *List) ownURL(r *http.Request) lists.URL {
	scheme := "http://"
	if l.options.BehindProxy && r.Header.Get("X-Forwarded-Proto") == "https" {
		scheme = "https://"
	}
	own, err := lists.ParseURL(scheme + r.Host)
	if err != nil {
		own, _ = lists.ParseURL(l.addr.String())
	}
	return own
}

func (l *List) servePage(w http.ResponseWriter, r *http.Request) {
	own, entries, protocol := l.ownURL(r), l.listing.Load().entries, discovery.Protocol()
	p := page{Root: "./", URL: own.String(), Search: r.URL.Query().Get("q"), Servers: len(entries)}
	words := strings.Fields(strings.ToLower(p.Search))
	for _, e := range entries {
		p.People += int(e.People)
		text := strings.ToLower(e.Name + "\n" + e.Map + "\n" + e.Mode + "\n" + rules.ModeTitle(e.Mode))
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			continue
		}
		if len(p.Rows) == maxRows {
			p.Hidden++
			continue
		}
		shown := row{Entry: e, Invite: lists.Invite{Code: e.Code, List: own}.String(), ModeTitle: rules.ModeTitle(e.Mode)}
		switch {
		case e.Protocol != protocol:
			shown.Obstacle = "Other release"
		case e.People >= e.MaxPlayers:
			shown.Obstacle = "Full"
		}
		p.Rows = append(p.Rows, shown)
	}
	p.write(w, http.StatusOK)
}

// servePlay is where a link leads.
func (l *List) servePlay(w http.ResponseWriter, r *http.Request) {
	switch s, ok := l.find(r); {
	case !ok:
		page{Root: "../../", Notice: noSuchServer}.write(w, http.StatusNotFound)
	case l.options.Game == nil:
		invite := lists.Invite{Code: s.Code, List: l.ownURL(r)}
		page{Root: "../../", Notice: "This list was built without the browser game. To play on " + s.Name + ", paste this invite into Join:", URL: invite.String()}.write(w, http.StatusOK)
	default:
		http.StripPrefix(strings.TrimSuffix(r.URL.Path, "/"), l.options.Game).ServeHTTP(w, r)
	}
}

func (p page) write(w http.ResponseWriter, code int) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'self'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
	w.WriteHeader(code)
	_ = pageTemplate.Execute(w, p) // only the connection can fail
}

func serveStyle(w http.ResponseWriter, r *http.Request) {
	http.ServeFileFS(w, r, pageFiles, "style.css")
}
