package labview

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/viewport"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/rules"
)

// labColumn is where one client's things go, from the top down.
type labColumn struct{ chooser, title, world, graph, correction, links ui.Rect }

// layout gives each pane a column, above a toolbar.
func (s *labScreen) layout(r ui.Rect) (columns []labColumn, toolbar ui.Rect) {
	const gap = 2
	toolbar = r.CutBottom(38).Inset(ui.Gap, 6)
	width := (r.W - gap*float32(len(s.panes)-1)) / float32(len(s.panes))
	for range s.panes {
		rest := r.CutLeft(width)
		r.CutLeft(gap)
		column := labColumn{title: rest.CutTop(26)}
		if len(s.clients) > len(s.panes) {
			column.chooser = column.title.CutLeft(56)
		}
		if s.showLinks {
			column.links = rest.CutBottom(4*linkRow+6).Inset(ui.Gap, 3)
		}
		column.correction = rest.CutBottom(36)
		column.graph = rest.CutBottom(viewport.NetGraphHeight)
		column.world = rest
		columns = append(columns, column)
	}
	return columns, toolbar
}

func (s *labScreen) Draw(dst *ebiten.Image, f *window.Frame) {
	columns, _ := s.layout(f.HUD.Bounds())
	mine := s.mine()
	for i, pane := range s.panes {
		column, began := columns[i], time.Now()
		h := hud.Frame{Pings: &pane.state.Pings, Warning: pane.state.Warning}
		// With one client, the server's world takes its pane.
		switch {
		case s.showServer && pane == s.theirs():
			drawTitle(f.HUD, column.title, "Server", "the true world", ui.Green, fmt.Sprint("tick ", s.server.Viewport.HUD.Status().Tick))
			s.server.Drew(s.drawWatched(dst, f, s.server.Viewport, column.world, hud.Frame{}), began, mine.state.Me)
		case pane == mine:
			drawTitle(f.HUD, column.title, pane.Figures.Title, "you", ui.Cyan, pane.summary())
			shown := s.player.Draw(dst, f, pane.Viewport, column.world, h)
			if pane.Drew(shown, began, mine.state.Me); shown != nil {
				s.Sound.Hear(shown)
			}
		default:
			who := "a bot"
			if s.watchMe {
				who = "a bot, watching you"
			}
			drawTitle(f.HUD, column.title, pane.Figures.Title, who, ui.Violet, pane.summary())
			pane.Drew(s.drawWatched(dst, f, pane.Viewport, column.world, h), began, mine.state.Me)
		}
		if pane.state.Status != client.Playing {
			f.HUD.Label(column.world, ui.Capitalised(pane.state.Status.String())+"…", ui.Text(ui.Heading, ui.Ink).Centred().Shadowed())
		}
		if packets := column.world; s.paused.Load() {
			pane.drawPackets(f.HUD, packets.CutBottom(min(packets.H/2, 230)))
		}
		pane.Graph.Draw(f.HUD, column.graph)
		pane.drawCorrection(f.HUD, column.correction)
	}
	if s.paused.Load() {
		r := columns[slices.Index(s.panes, mine)].world
		r = r.CutTop(200).Centred(120, 30)
		f.HUD.Plate(r)
		f.HUD.Label(r, "PAUSED", ui.Text(ui.Normal, ui.Amber).Bold().Centred())
	}
}

// drawWatched draws a pane that is only watched. It hides nobody, so that the player can be seen in it.
func (s *labScreen) drawWatched(dst *ebiten.Image, f *window.Frame, m *viewport.Viewport, area ui.Rect, h hud.Frame) *scene.Scene {
	shown := m.Stage.Scene(f.Now)
	if shown == nil {
		return nil
	}
	followed, me := *shown, s.mine().state.Me
	if person := shown.Person(me); person != nil {
		s.seenAt = person.Pos
	}
	if s.watchMe {
		followed.Viewer, followed.Eye = me, s.seenAt
	}
	camera, options := m.Follow.Camera(&followed, f.Pixels(area), s.player.Lean), s.PlayOptions()
	options.Shadows = false
	m.DrawWorld(dst, camera, shown, options)
	m.DrawHUD(f, camera, shown, h)
	return shown
}

func drawTitle(c *ui.Canvas, r ui.Rect, title, who string, colour ui.Colour, figures string) {
	c.Fill(r, ui.Night)
	c.Sweep(r, colour.Fade(0.3), colour.Fade(0.03))
	r = r.Inset(10, 0)
	c.Span(&r, strings.ToUpper(title)+"  ", ui.Text(ui.Small, ui.White).Bold())
	c.Span(&r, who+"  ", ui.Text(ui.Small, colour).Bold())
	c.Label(r, figures, ui.Text(ui.Tiny, ui.Ink).Mono().Right())
}

func (p *labPane) summary() string {
	f := &p.state.Figures
	return fmt.Sprintf("%2d ticks predicted  %3.0f kbit/s down  %3.0f up", f.Lag, f.DownKbit, f.UpKbit)
}

// drawCorrection explains the last correction that was large enough to see.
func (p *labPane) drawCorrection(c *ui.Canvas, r ui.Rect) {
	p.mu.Lock()
	fix, total := p.noticed, p.total
	p.mu.Unlock()

	c.Fill(r, ui.Well)
	r = r.Inset(10, 3)
	top, small := r.CutTop(r.H/2), ui.Text(ui.Tiny, ui.Dim)
	c.Label(top.CutRight(120), ui.Counted(total, "correction"), small.Right())
	if fix.Cause == 0 {
		c.Label(top, "No correction has moved anything by 10 cm yet.", small)
		return
	}
	cause := fix.Cause.String()
	if fix.Player != rules.Nobody && fix.Cause != guess.LateInput {
		cause += fmt.Sprint(" of player ", fix.Player)
	}
	c.Span(&top, fmt.Sprintf("Tick %d: %s.   ", fix.Tick, cause), ui.Text(ui.Tiny, ui.Amber).Bold())
	c.Label(top, fmt.Sprintf("%s rolled back, moved %.2f m", ui.Counted(fix.Depth, "tick"), fix.Size.Float()), small)
	if fix.Field != "" {
		c.Span(&r, fix.Entity+" "+fix.Field, ui.Text(ui.Tiny, ui.Ink).Mono())
		c.Span(&r, "  predicted "+fix.Predicted, ui.Text(ui.Tiny, ui.Magenta).Mono())
		c.Span(&r, "  confirmed "+fix.Confirmed, ui.Text(ui.Tiny, ui.Green).Mono())
	}
}
