package window

import (
	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/ui"
)

// pointer is the mouse's place in pixels. While it is captured the system hides it and reports
// movement without bounds, so the window keeps a place of its own, within its edges.
type pointer struct {
	at, reported ui.Point
	captured     bool
	sensitivity  float32 // scales movement while it is captured
	// engaged says that something has been pressed since the window got the focus. Before that the player may be
	// dragging its title bar, and a window manager that is still busy with it makes a capture fail unnoticed.
	engaged bool
}

func (p *pointer) poll(width, height float32) (moved bool) {
	x, y := ebiten.CursorPositionF()
	// A browser can refuse the capture, or end it, so the mode is asked for and not remembered.
	p.captured = ebiten.CursorMode() == ebiten.CursorModeCaptured
	was, now := p.reported, ui.Point{X: float32(x), Y: float32(y)}
	if p.reported = now; p.captured {
		p.at = ui.Point{X: min(max(p.at.X+(now.X-was.X)*p.sensitivity, 0), width-1), Y: min(max(p.at.Y+(now.Y-was.Y)*p.sensitivity, 0), height-1)}
	} else {
		p.at = now
	}
	// The first reading is where the mouse happened to lie, not a movement.
	return was != ui.Point{} && was != now
}

func (p *pointer) setMode(capture, hide bool) {
	capture = capture && p.engaged && (p.captured || mayCapture())
	if capture && p.captured {
		return
	}
	// This is also the mode for as long as a browser puts the capture off.
	if hide {
		ebiten.SetCursorMode(ebiten.CursorModeHidden)
	} else {
		ebiten.SetCursorMode(ebiten.CursorModeVisible)
	}
	if capture {
		ebiten.SetCursorMode(ebiten.CursorModeCaptured)
	}
}
