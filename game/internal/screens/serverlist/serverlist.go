package serverlist

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/dial"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/join"
)

const searchInterval = 4 * time.Second

// listScreen lists the favourites and the servers on the local network, and takes any other address.
type listScreen struct {
	*app.App
	address  string
	listings []discovery.Listing
	problem  string

	search   *app.Task[[]discovery.Listing]
	searched time.Time
}

// New opens the list.
func New(a *app.App) (window.Screen, error) {
	return &listScreen{App: a, problem: "Looking for servers…"}, nil
}

func (*listScreen) Name() string { return "join" }

func (s *listScreen) Close() {
	s.search.Abandon()
	s.SaveSettings()
}

func (s *listScreen) keepSearching(now time.Time) {
	if s.search.Finished() {
		s.listings, s.problem = s.search.Value, "No server answers on your network. Type an address below."
		if s.search.Err != nil {
			s.problem = "The search failed. Type an address below."
			s.Log.Info("the search for servers failed", "cause", s.search.Err)
		}
		s.Log.Debug("searched", "servers", len(s.listings))
		s.search, s.searched = nil, now
	}
	if s.search == nil && now.Sub(s.searched) > searchInterval {
		search := discovery.Search{Favourites: slices.Clone(s.Settings.Favourites), LAN: discovery.LAN(), Wait: time.Second}
		s.search = app.StartTask(s.Context, search.Run)
	}
}

func (s *listScreen) searchAgain() {
	s.search.Abandon()
	s.search, s.searched = nil, time.Time{}
}

func (s *listScreen) Update(f *window.Frame) {
	u := f.UI
	s.keepSearching(f.Now)
	body, buttons := u.Page("Join", 900, 540)
	form := body.CutBottom(ui.RowHeight)
	body.CutBottom(ui.Gap)
	name := form.CutRight(320)
	form.CutRight(ui.Gap)
	typed := u.Field(form, "Address", &s.address, ui.Field{Private: true, Max: settings.MaxAddressBytes, Placeholder: "host or host:port"})
	u.Field(name, "Your name", &s.Settings.Name, ui.Field{Max: settings.MaxNameBytes})

	heading := ui.Text(ui.Tiny, ui.Dim)
	drawListingCells(u, body.CutTop(22).Inset(12, 0), heading, heading, "SERVER", "MAP", "PLAYERS", "PING")
	address := strings.TrimSpace(s.address)
	selected := slices.IndexFunc(s.listings, func(l discovery.Listing) bool { return l.Address == address })
	pick := u.List(body, "Servers", &selected, ui.Rows{
		Count: len(s.listings), Empty: s.problem, Draw: func(i int, r ui.Rect) { drawListing(u, r, &s.listings[i]) },
	})
	if pick.Changed {
		s.address = s.listings[selected].Address
	}

	u.Disabled(address == "", func() {
		if pressed := u.Primary(buttons.CutRight(200), "Join"); address != "" && (pressed || typed.Submitted || pick.Activated) {
			f.Push(join.Open(s.App, join.Visit{Options: dial.Options{Address: address}}))
		}
		buttons.CutRight(ui.Gap)
		if u.Option(buttons.CutRight(150), "Favourite", slices.Contains(s.Settings.Favourites, address)) {
			s.toggleFavourite(address)
		}
	})
	buttons.CutRight(ui.Gap)
	if u.Button(buttons.CutRight(150), "Refresh") {
		s.searchAgain()
	}
	if u.Button(buttons.CutLeft(150), "Back") || u.Back() {
		f.Pop()
	}
}

func (s *listScreen) toggleFavourite(address string) {
	favourites := &s.Settings.Favourites
	_, err := discovery.ParseAddress(address)
	switch i := slices.Index(*favourites, address); {
	case i >= 0:
		*favourites = slices.Delete(*favourites, i, i+1)
	case err != nil:
		s.Complain("Not an address", err)
	case len(*favourites) >= settings.MaxFavourites:
		s.Complain("Too many favourites", fmt.Errorf("the list holds %d servers, so remove one first", settings.MaxFavourites))
	default:
		*favourites = append(*favourites, address)
	}
	s.searchAgain()
}

func drawListing(u *ui.UI, r ui.Rect, l *discovery.Listing) {
	name, style, rest := l.Name, ui.Text(ui.Normal, ui.Ink), ui.Text(ui.Small+1, ui.Ink)
	if l.Favourite {
		style.Colour = ui.Amber
	}
	if name == "" {
		name, style.Private = l.Address, true
	}
	if l.Problem != "" {
		u.Label(r.CutLeft(r.W*0.42), name, style)
		u.Label(r, l.Problem, ui.Style{Size: ui.Small + 1, Colour: ui.Red, Private: true})
		return
	}
	if l.Password {
		name += "  (password)"
	}
	players := fmt.Sprintf("%d / %d", l.People, l.MaxPlayers)
	if l.Bots > 0 {
		players += ", " + ui.Counted(int(l.Bots), "bot")
	}
	drawListingCells(u, r, style, rest, name, l.Map+", "+l.Mode, players, fmt.Sprintf("%d ms", l.Ping.Milliseconds()))
}

func drawListingCells(u *ui.UI, r ui.Rect, first, rest ui.Style, name, match, players, ping string) {
	width := r.W
	u.Label(r.CutLeft(width*0.42), name, first)
	u.Label(r.CutLeft(width*0.28), match, rest)
	u.Label(r.CutLeft(width*0.2), players, rest)
	u.Label(r, ping, rest.Right())
}
