package menu

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/app"
)

// Entry is a line of the main menu.
type Entry struct {
	Label string
	Open  func(*app.App) (window.Screen, error)
}

// mainMenu is the first screen. Its backdrop also lies behind the menus that it leads to.
type mainMenu struct {
	*app.App
	entries  []Entry
	backdrop *backdrop
}

// Main returns the main menu, which has Settings and Quit after the entries.
func Main(a *app.App, entries ...Entry) window.Screen {
	return &mainMenu{a, append(slices.Clip(entries), Entry{"Settings", Settings}), newBackdrop(a)}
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
		if u.MenuItem(r.CutTop(height), entry.Label) {
			m.Open(entry.Label, entry.Open)
		}
	}
	if u.MenuItem(r.CutTop(height), "Quit") {
		f.AskToQuit()
	}
}

func (m *mainMenu) Draw(dst *ebiten.Image, f *window.Frame) { m.backdrop.draw(dst, f) }
