package hud

import (
	"slices"
	"sync"
	"time"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// HUD is one screen's head-up display. The zero value is ready, and safe for concurrent use.
type HUD struct {
	mu     sync.Mutex
	status Status
	news   []news
}

// Capture copies what there is to show. It takes what scene.Stage.Capture takes.
func (h *HUD) Capture(t scene.Take) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if t.Confirmed == nil {
		t.Confirmed = t.World
	}
	if t.World.Setup != h.status.Setup {
		h.news = h.news[:0]
	}
	h.status.capture(t.World, t.Confirmed, t.Viewer)
	h.captureNews(t.Events, t.Confirmed)
}

// Status returns the last capture.
func (h *HUD) Status() Status {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.status.ranked()
}

// MapSize says how the map is shown.
type MapSize uint8

// The ways of showing the map.
const (
	SmallMap MapSize = iota
	LargeMap
	NoMap
)

// Frame is what drawing needs beyond the capture.
type Frame struct {
	Scene *scene.Scene
	// Area is where the scene is drawn, and Project finds a place of the world in it.
	Area    ui.Rect
	Project func(scene.Vec) ui.Point
	Palette art.Palette
	// MapImage names the painter's picture of the whole map.
	MapImage string
	Map      MapSize

	Scoreboard bool
	// Own says that the viewer is the person at the screen, and not somebody whom they watch.
	Own bool
	// Pings, if set, has each player's round trip.
	Pings *[rules.MaxPlayers]time.Duration
	// Keys and KeyLabel, if set, name the keys in prompts. Without them there are no prompts.
	Keys     *settings.Bindings
	KeyLabel func(settings.Keys) string
	// Armoury says that the screen has a loadout and buy menu.
	Armoury bool
	// Pad says that the player uses a gamepad.
	Pad bool
	// Crosshair, if set, is where the player aims.
	Crosshair *ui.Point
	// Reach is how far a grenade would be thrown, in metres, and Look the crosshair's, if it isn't the default.
	Reach float64
	Look  *settings.Crosshair
	// Practice leaves out the clock and the scores.
	Practice bool
	// Goal, if set, is a place to point at.
	Goal *scene.Vec
	// NextMap, unless empty, names the map that follows this match.
	NextMap string
	// Warning is about the connection.
	Warning string
}

// drawing is one call of Draw.
type drawing struct {
	*ui.Canvas
	Frame
	Status
	news []news
	// inner is Area less a margin.
	inner ui.Rect
}

// Draw draws the HUD over a scene.
func (h *HUD) Draw(c *ui.Canvas, f Frame) {
	h.mu.Lock()
	d := drawing{Canvas: c, Frame: f, Status: h.status.ranked(), news: slices.Clone(h.news), inner: f.Area.Inset(14, 12)}
	h.mu.Unlock()
	if f.Scene == nil || d.Setup != f.Scene.Setup {
		return
	}
	c.Clipped(f.Area, func() {
		if d.over && f.Map != LargeMap {
			d.results()
			d.warning()
			return
		}
		d.scope()
		d.objectives()
		if d.Me.Alive() {
			d.vitals()
			d.ammunition()
			d.inventory()
		}
		if !f.Practice {
			d.clock()
		}
		d.killFeed()
		d.money()
		d.minimap()
		switch {
		case f.Scoreboard && !f.Practice || d.Match.Phase == rules.Results && !d.Setup.Has(rules.Matches):
			d.scoreboard()
		case f.Map == LargeMap:
		case d.Match.Phase == rules.Results:
			d.roundResult()
		default:
			d.banner()
			d.death()
			d.prompt()
		}
		d.warning()
		d.crosshair()
	})
}

// TeamColour is a team's colour in the interface.
func TeamColour(p art.Palette, team arena.Team) ui.Colour {
	if team == arena.NoTeam {
		return ui.Dim
	}
	c := p.Team(team)
	return ui.RGB(c.R, c.G, c.B)
}

func (d *drawing) colour(team arena.Team) ui.Colour { return TeamColour(d.Palette, team) }

// colourOf is a player's colour: their team's or, where everybody plays alone, one for the viewer and one for the rest.
func (d *drawing) colourOf(id rules.PlayerID, team arena.Team) ui.Colour {
	switch {
	case !d.mode.Solo || team == arena.NoTeam:
		return d.colour(team)
	case id == d.Viewer:
		return d.colour(arena.Metropolis)
	}
	return d.colour(arena.Resistance)
}

// narrow reports whether the area is half a window, as in the lab.
func (d *drawing) narrow() bool { return d.Area.W < 820 }

// line is a centred row of some height, a share of the way down the area.
func (d *drawing) line(share, height float32) ui.Rect {
	return ui.Rect{X: d.inner.X, Y: d.Area.Y + d.Area.H*share, W: d.inner.W, H: height}
}

// pill draws text on a plate in the middle of row.
func (d *drawing) pill(row ui.Rect, text string, style ui.Style) {
	plate := row.Centred(d.Width(text, style)+28, row.H)
	d.Plate(plate)
	d.Label(plate.Inset(ui.Gap, 0), text, style.Centred())
}

func (d *drawing) warning() {
	if d.Warning != "" {
		d.pill(d.line(0.17, 28), d.Warning, ui.Text(ui.Small+1, ui.Amber).Bold())
	}
}
