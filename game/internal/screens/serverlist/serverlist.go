package serverlist

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"hypersomnia/game/internal/net/directory"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/dial"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/join"
)

// tabs choose where the servers shown were found.
var tabs = []struct {
	name   string
	source directory.Source
	empty  string
}{
	{"All", 0, "No server answers. Add a list, or type an address or an invite below."},
	{"Listed", directory.Listed, "No server is listed. Add a list with the Lists button."},
	{"Local", directory.Local, "No server answers on your network."},
	{"Favourites", directory.Favourite, "Choose a server, or type an address, and press Favourite."},
	{"Recent", directory.Recent, "The servers that you join will be here."},
}

// joinScreen shows every server that can be found, and takes any other address or invite.
type joinScreen struct {
	*app.App
	finder *finder
	tab    int
	view   directory.View
	// address is what Join joins. Choosing a row fills it in.
	address string
	// quickPlay says that the player waits for the search, to join its best server.
	quickPlay bool

	// rows are found as seen through applied.
	rows    []*directory.Server
	found   *directory.Result
	applied directory.View
}

// New opens the Join screen.
func New(a *app.App) (window.Screen, error) { return &joinScreen{App: a, finder: newFinder(a)}, nil }

func (*joinScreen) Name() string { return "join" }

func (s *joinScreen) Close() {
	s.finder.search.Abandon()
	s.SaveSettings()
}

func (s *joinScreen) Update(f *window.Frame) {
	u := f.UI
	body, buttons := u.Page("Join", 1140, 660)
	if s.found == nil {
		u.Focus("Address") // ready for an invite to be pasted
	}
	s.drawFilters(u, &body)
	if found := s.finder.update(f.Now); found != s.found || s.view != s.applied {
		s.rows, s.found, s.applied = s.view.Apply(found.Servers), found, s.view
	}

	form := body.CutBottom(ui.RowHeight)
	name := form.CutRight(min(320, form.W*0.35))
	form.CutRight(ui.Gap)
	s.drawSummary(u, body.CutBottom(30))
	width := drawHeadings(u, body.CutTop(24), &s.view)
	selected := slices.IndexFunc(s.rows, s.chosen)
	pick := u.List(body, "Servers", &selected, ui.Rows{
		Count: len(s.rows), Height: 30, Empty: s.whyEmpty(), Draw: func(i int, r ui.Rect) { drawServer(u, r, width, s.rows[i]) },
	})
	if pick.Changed {
		s.address = s.rows[selected].Addresses[0]
	}
	typed := u.Field(form, "Address", &s.address, ui.Field{
		Private: true, Bare: true, Max: settings.MaxAddressBytes, Placeholder: "Type an address, or paste an invite or a link",
	})
	u.Field(name, "Your name", &s.Settings.Name, ui.Field{Max: settings.MaxNameBytes})
	s.drawButtons(f, buttons, typed.Submitted || pick.Activated)
	if s.quickPlay {
		s.playQuickly()
	}
}

func (s *joinScreen) drawFilters(u *ui.UI, body *ui.Rect) {
	// The search stands beside the title.
	search := ui.Rect{X: body.Right() - 300, Y: body.Y - 44, W: 300, H: 30}
	u.Field(search, "Search", &s.view.Text, ui.Field{Bare: true, Max: 64, Placeholder: "Search by name, map or mode"})
	row := body.CutTop(32)
	body.CutTop(ui.Gap / 2)
	filters := row.CutRight(min(390, row.W*0.42)).Inset(0, 2)
	row.CutRight(2 * ui.Gap)
	names := make([]string, len(tabs))
	for i, tab := range tabs {
		names[i] = tab.name
	}
	u.Tabs(row, &s.tab, names...)
	s.view.Source = tabs[s.tab].source
	for i, filter := range []struct {
		label string
		on    *bool
	}{{"With people", &s.view.WithPeople}, {"Can join", &s.view.Joinable}, {"No password", &s.view.NoPassword}} {
		if u.Option(filters.Column(i, 3), filter.label, *filter.on) {
			*filter.on = !*filter.on
		}
	}
}

func (s *joinScreen) whyEmpty() string {
	switch {
	case s.finder.fresh:
		return "Looking for servers…"
	case len(s.rows) == 0 && len(directory.View{Source: s.view.Source}.Apply(s.found.Servers)) > 0:
		return "No server matches your search and filters."
	default:
		return tabs[s.tab].empty
	}
}

// drawSummary counts the rows, and says what is wrong with the chosen one or with a list.
func (s *joinScreen) drawSummary(u *ui.UI, r ui.Rect) {
	people := 0
	for _, row := range s.rows {
		people += int(row.People)
	}
	u.Span(&r, fmt.Sprintf("%s, %d playing", ui.Counted(len(s.rows), "server"), people), ui.Text(ui.Small, ui.Dim))
	r.CutLeft(2 * ui.Gap)
	trouble := ui.Style{Size: ui.Small, Colour: ui.Amber, Private: true}.Right()
	if chosen := s.server(); chosen != nil && chosen.Silence == "" && chosen.Problem() != "" {
		why := "This server is full."
		if chosen.Mismatch() != "" {
			why = ui.Capitalised(chosen.Mismatch()) + "."
		}
		u.Label(r, why, trouble)
	} else if i := slices.IndexFunc(s.found.Lists, func(l directory.ListReport) bool { return l.Err != nil }); i >= 0 {
		u.Label(r, "The list "+s.found.Lists[i].URL.Short()+" can't be read. See Lists.", trouble)
	}
}

func (s *joinScreen) drawButtons(f *window.Frame, r ui.Rect, submitted bool) {
	u, address, width := f.UI, strings.TrimSpace(s.address), min(150, (r.W-6*ui.Gap)/6.3)
	cut := func(side func(float32) ui.Rect, width float32) ui.Rect {
		defer side(ui.Gap)
		return side(width)
	}
	u.Disabled(address == "", func() {
		if pressed := u.Primary(cut(r.CutRight, width*1.3), "Join"); address != "" && (pressed || submitted) {
			s.join(address)
		}
	})
	if u.Tinted(cut(r.CutRight, width), "Quick play", ui.Green) {
		s.quickPlay = true
	}
	u.Tip("Joins the best of the servers shown: one that is near, has people and needs no password.")
	u.Disabled(address == "", func() {
		if u.Option(cut(r.CutRight, width), "Favourite", slices.ContainsFunc(s.Settings.Favourites, s.leadsToChosen)) {
			s.toggleFavourite(address)
		}
	})
	if u.Button(cut(r.CutLeft, width), "Back") || u.Back() {
		f.Pop()
	}
	if u.Button(cut(r.CutLeft, width), "Lists") {
		f.Push(&listsScreen{App: s.App, finder: s.finder, selected: -1})
	}
	if u.Button(cut(r.CutLeft, width), "Refresh") {
		s.finder.restart()
	}
}

func (s *joinScreen) chosen(server *directory.Server) bool {
	return slices.Contains(server.Addresses, strings.TrimSpace(s.address))
}

// server returns the one that the address leads to, shown or not, or nil.
func (s *joinScreen) server() *directory.Server {
	for i := range s.found.Servers {
		if s.chosen(&s.found.Servers[i]) {
			return &s.found.Servers[i]
		}
	}
	return nil
}

func (s *joinScreen) leadsToChosen(address string) bool {
	server := s.server()
	return address == strings.TrimSpace(s.address) || server != nil && slices.Contains(server.Addresses, address)
}

func (s *joinScreen) join(address string) {
	s.quickPlay = false
	s.Push(join.Open(s.App, join.Visit{Options: dial.Options{Address: address}}))
	s.finder.restart() // it runs when the player is back
}

// playQuickly waits for the pings, since the best server is chosen by them.
func (s *joinScreen) playQuickly() {
	if s.finder.fresh {
		return
	}
	if best := directory.QuickPlay(s.rows); best != nil {
		s.address = best.Addresses[0]
		s.join(s.address)
		return
	}
	s.quickPlay = false
	s.Complain("No server to join", errors.New("none of the servers shown is open to you. Add a list, loosen the filters, or host a match yourself"))
}

func (s *joinScreen) toggleFavourite(address string) {
	favourites := &s.Settings.Favourites
	err := dial.CheckAddress(address)
	switch {
	case slices.ContainsFunc(*favourites, s.leadsToChosen):
		*favourites = slices.DeleteFunc(*favourites, s.leadsToChosen)
	case err != nil:
		s.Complain("Not an address", err)
	case len(*favourites) >= settings.MaxFavourites:
		s.Complain("Too many favourites", fmt.Errorf("you can have %d favourites, so remove one first", settings.MaxFavourites))
	default:
		*favourites = append(*favourites, address)
	}
	s.finder.restart()
}
