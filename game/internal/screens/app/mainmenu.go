package app

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
)

// mainMenu is the first screen. Its backdrop also lies behind the menus that it leads to.
type mainMenu struct {
	*App
	backdrop *backdrop
}

func (*mainMenu) Name() string { return "main menu" }

func entry[S window.Screen](label string, open func(*App) S) Entry {
	return Entry{label, func(a *App) (window.Screen, error) { return open(a), nil }}
}

func (m *mainMenu) entries() []Entry {
	return slices.Concat([]Entry{
		entry("Play against bots", newBotsScreen), entry("Host", newHostScreen), entry("Join", newJoinScreen), entry("Lab", newLabSetupScreen),
	}, m.options.Entries, []Entry{entry("Settings", newSettingsScreen)})
}

func (m *mainMenu) Update(f *window.Frame) {
	u := f.UI
	r := u.Bounds()
	shade := r
	u.Sweep(shade.CutLeft(380), ui.Night.Fade(0.94), ui.Night.Fade(0.82))
	u.Sweep(shade.CutLeft(420), ui.Night.Fade(0.82), ui.Night.Fade(0))

	r = r.Inset(64, 16)
	u.Label(r.CutBottom(20), m.options.Version, ui.Text(ui.Tiny, ui.Dim))
	r.CutTop(max(r.H-560, 0)/2 + 12)
	r.W = 520
	drawLogo(&u.Canvas, &r)
	u.Label(r.CutTop(44).Moved(2, 0), "Two factions. One night. Four seats in the truck.", ui.Text(ui.Normal, ui.Dim))

	entries := m.entries()
	height := min(46, r.H/float32(len(entries)+1))
	r.CutTop(min(28, r.H-height*float32(len(entries)+1)))
	r.W = 340
	for _, entry := range entries {
		if u.MenuItem(r.CutTop(height), entry.Label) {
			m.open(entry)
		}
	}
	if u.MenuItem(r.CutTop(height), "Quit") {
		f.AskToQuit()
	}
}

func (m *mainMenu) Draw(dst *ebiten.Image, f *window.Frame) { m.backdrop.draw(dst, f) }
