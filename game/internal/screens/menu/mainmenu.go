package menu

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/app"
)

// Entry is a line of the main menu.
type Entry struct {
	Label string
	// About is shown while the entry is pointed at.
	About string
	Open  func(*app.App) (window.Screen, error)
	// Offers are put before a new player, until they take one or decline.
	Offers []Entry
}

// mainMenu is the first screen. Its backdrop also lies behind the menus that it leads to.
type mainMenu struct {
	*app.App
	entries  []Entry
	backdrop *backdrop
}

// Main returns the main menu, which has Settings and Quit after the entries.
func Main(a *app.App, entries ...Entry) window.Screen {
	return &mainMenu{a, append(slices.Clip(entries), Entry{Label: "Settings", Open: Settings}), &backdrop{app: a}}
}

func (*mainMenu) Name() string { return "main menu" }

func (m *mainMenu) Update(f *window.Frame) {
	u := f.UI
	r := u.Bounds()
	shade := r
	u.Sweep(shade.CutLeft(380), ui.Night.Fade(0.94), ui.Night.Fade(0.82))
	u.Sweep(shade.CutLeft(420), ui.Night.Fade(0.82), ui.Night.Fade(0))

	r = r.Inset(64, 16)
	u.Label(r.CutBottom(20), m.Options.Version, ui.Text(ui.Tiny, ui.Dim))
	r.CutTop(max(r.H-560, 0)/2 + 12)
	r.W = 520
	drawLogo(&u.Canvas, &r)
	u.Label(r.CutTop(44).Moved(2, 0), "Two factions. One night. Four seats in the truck.", ui.Text(ui.Normal, ui.Dim))

	entries := m.entries
	height := min(46, r.H/float32(len(entries)+1))
	r.CutTop(min(28, r.H-height*float32(len(entries)+1)))
	r.W = 340
	for _, entry := range entries {
		row := r.CutTop(height)
		if u.MenuItem(row, entry.Label) {
			m.Open(entry.Label, entry.Open)
		}
		if row.CutLeft(u.Width(strings.ToUpper(entry.Label), ui.Text(20, ui.Ink).Bold()) + 42); u.Lit() {
			row.W = u.Bounds().W - row.X
			u.Label(row, entry.About, ui.Text(ui.Small+1, ui.Ink).Shadowed())
		}
	}
	if u.MenuItem(r.CutTop(height), "Quit") {
		f.AskToQuit()
	}
	if i := slices.IndexFunc(entries, func(e Entry) bool { return len(e.Offers) > 0 }); i >= 0 && m.Settings.OfferTraining {
		m.welcome(u, &entries[i])
	}
}

func (m *mainMenu) welcome(u *ui.UI, entry *Entry) {
	r := u.Bounds().Inset(32, 32)
	r = r.CutRight(min(420, r.W-440))
	body := u.Panel(r.CutBottom(204), "New here?")
	if u.Button(body.CutBottom(28), "No, thanks") {
		m.Settings.OfferTraining = false
	}
	body.CutBottom(ui.Gap)
	buttons := body.CutBottom(ui.RowHeight + 4)
	body.CutTop(-ui.Gap)
	u.Paragraph(&body, entry.About, ui.Text(ui.Small+1, ui.Ink))
	for i, offer := range entry.Offers {
		if u.Primary(buttons.Column(i, len(entry.Offers)), offer.Label) {
			m.Open(offer.Label, offer.Open)
		}
	}
}

func (m *mainMenu) Draw(dst *ebiten.Image, f *window.Frame) { m.backdrop.draw(dst, f) }
