package playback

import (
	"bytes"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/display"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/rules"
)

// draw draws the panes, with all that belongs to the picture, into an area
// of dst. It paints f.HUD as it goes, because a recorded menu lies above a HUD.
func (v *view) draw(dst *ebiten.Image, f *window.Frame, area ui.Rect) (heard *scene.Scene) {
	defer paint(dst, f)
	if v.replay.frame == nil {
		return nil
	}
	if menu := v.recordedMenu(); menu != nil {
		scale := min(area.W/menu.W, area.H/menu.H)
		inUnits(dst, f, scale, area.Centred(menu.W*scale, menu.H*scale), func(f *window.Frame, area ui.Rect) { heard = v.drawAsSeen(dst, f, area, menu) })
		return heard
	}
	// A HUD needs about half a screen, so beside two others it is drawn in smaller units.
	shrink := min(area.W/float32(len(v.panes))/620, 1)
	if v.review.on {
		shrink = 1
	}
	inUnits(dst, f, shrink, area, func(f *window.Frame, area ui.Rect) { heard = v.drawPanes(dst, f, area) })
	return heard
}

func paint(dst *ebiten.Image, f *window.Frame) {
	f.Painter.Draw(dst, f.HUD.Drawn())
	f.HUD.Reset(f.HUD.Bounds().W, f.HUD.Bounds().H)
}

// inUnits draws and paints an area in units that are scale times the frame's.
func inUnits(dst *ebiten.Image, f *window.Frame, scale float32, area ui.Rect, draw func(*window.Frame, ui.Rect)) {
	scaled, bounds := *f, f.HUD.Bounds()
	scaled.Scale *= scale
	f.HUD.Reset(bounds.W/scale, bounds.H/scale)
	draw(&scaled, ui.Rect{X: area.X / scale, Y: area.Y / scale, W: area.W / scale, H: area.H / scale})
	paint(dst, f)
	f.HUD.Reset(bounds.W, bounds.H)
}

// drawAsSeen draws a session's own screen, in the units of its menu.
func (v *view) drawAsSeen(dst *ebiten.Image, f *window.Frame, area ui.Rect, menu *display.List) (heard *scene.Scene) {
	seen := &v.replay.frame.View
	cursor, shown := ui.Point{X: area.X + seen.X, Y: area.Y + seen.Y}, hud.Frame{Scoreboard: seen.Scoreboard, Own: v.panes[0].own}
	if seen.CursorHidden && !v.camera.free {
		shown.Crosshair = &cursor
	}
	if seen.LargeMap {
		shown.Map = hud.LargeMap
	}
	if heard = v.drawPane(dst, f, v.panes[0], area, shown); heard == nil {
		f.HUD.Box(area, 0, ui.Raised, ui.Night)
	}
	paint(dst, f)
	f.Painter.Draw(dst.SubImage(f.Pixels(area)).(*ebiten.Image), menu)
	if !seen.CursorHidden {
		f.HUD.Pointer(cursor)
	}
	return heard
}

func (v *view) drawPanes(dst *ebiten.Image, f *window.Frame, area ui.Rect) (heard *scene.Scene) {
	const gap = 2
	width, rest := (area.W+gap)/float32(len(v.panes))-gap, area
	for _, p := range v.panes {
		column := rest.CutLeft(width)
		rest.CutLeft(gap)
		v.drawCaption(f.HUD, column.CutTop(26), p)
		s := v.drawPane(dst, f, p, column, hud.Frame{})
		if s == nil {
			f.HUD.Box(column, 0, ui.Raised, ui.Night)
			f.HUD.Label(column, v.absence(), ui.Text(ui.Normal, ui.Dim).Centred())
		} else if heard == nil {
			heard = s
		}
	}
	if !v.review.anonymous {
		v.drawChat(f.HUD, area)
	}
	return heard
}

func (v *view) absence() string {
	if v.replay.frame.Match == nil && v.replay.frame.HasView {
		return "In the menus: " + sanitize.Line(v.replay.frame.View.Screen, sanitize.MaxBytes)
	}
	return "Not in a match just now"
}

// recordedMenu returns the interface that the player had before them, if the layout shows it.
func (v *view) recordedMenu() *display.List {
	if !v.asSeen() || !v.replay.frame.HasView {
		return nil
	}
	if encoded := v.replay.frame.View.Menu; !bytes.Equal(encoded, v.menuBytes) {
		var err error
		v.menuBytes = slices.Clone(encoded)
		if v.menu, err = display.Decode(encoded); err != nil {
			v.Log.Warn("a recorded menu can't be shown", "tick", v.replay.frame.At, "cause", err)
		}
	}
	return v.menu
}

// drawChat shows what was said or reported in the last few seconds, above the HUD's vital signs.
func (v *view) drawChat(c *ui.Canvas, area ui.Rect) {
	const life, most = recording.Tick(8 * rules.Second), 6
	area.CutBottom(120)
	shown := 0
	for _, note := range slices.Backward(notesUpTo(v.replay.file.Notes, v.replay.frame.At)) {
		if note.At+life < v.replay.frame.At || shown == most {
			return
		}
		if note.Kind == recording.Chat || note.Kind == recording.Report {
			shown++
			row := area.CutBottom(20)
			row.W = min(row.W, 520)
			c.Sweep(row, ui.Smoke, ui.Smoke.Fade(0.1))
			colour := ui.Amber
			if note.Kind == recording.Chat && note.Player != rules.Nobody {
				colour = hud.TeamColour(v.Palette(), note.Team)
			}
			c.Label(row.Inset(ui.Gap, 0), describe(&note), ui.Text(ui.Small, colour))
		}
	}
}
