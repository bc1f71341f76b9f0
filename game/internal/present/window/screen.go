package window

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/overlay"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/display"
)

// Screen is one page of the game. Only the top of the stack is updated.
type Screen interface {
	// Name is logged and recorded when the screen comes to the top.
	Name() string
	// Update handles one frame's input and lays out its widgets.
	Update(f *Frame)
}

// Scene is a Screen that draws a world. The highest one in the stack is drawn, beneath the top screen's widgets.
type Scene interface {
	// Draw fills dst, in pixels, and may draw on f.HUD.
	Draw(dst *ebiten.Image, f *Frame)
}

// Coverable is a Screen that carries on beneath others, as a match does beneath its menu.
type Coverable interface {
	// Covered is called in place of Update. It may not use f.UI or f.In.
	Covered(f *Frame)
}

// Closer is a Screen with something to release when it leaves the stack or the window closes.
type Closer interface{ Close() }

// Guard is a Screen that may hold unsaved work.
type Guard interface {
	// MayQuit is asked when the player closes the window. One that says no is
	// brought to the top, to ask the player and then call Quit.
	MayQuit() bool
}

// Commander is a Screen that adds commands to the console while it is on the stack.
type Commander interface{ Commands() []overlay.Command }

// Profiled is a Screen that adds columns to the profiler while it is on the stack.
type Profiled interface{ Profiles() []*overlay.Profile }

// Dense is a Screen that needs the whole canvas, and so is never scaled up by the player's setting.
type Dense interface{ Dense() }

// Frame is what a screen has to work with in one frame.
type Frame struct {
	*Window
	// UI is the top screen's widgets. Sessions record what is drawn on it
	// whenever that changes, so nothing on it should animate.
	UI *ui.UI
	// HUD lies beneath UI, and is for what follows the world. It is not recorded.
	HUD *ui.Canvas
	// In is at rest while the window lacks the focus or the console is open.
	In *input.State

	Now     time.Time
	Elapsed time.Duration // since the last frame
	// Scale is the number of pixels in an interface unit.
	Scale float32

	// HideCursor is set by a screen that draws its own.
	HideCursor bool
	// CapturePointer is set by a screen of play, so that the mouse can't leave the window.
	CapturePointer bool
	// Play is set by a screen that draws a player's HUD, so that a session can record it.
	Play Play
	// LogArea is where the log is drawn, and ProfileArea the profiler. A screen may move them.
	LogArea, ProfileArea ui.Rect
	// ShowLog is set by a screen that wants all of the log shown, and not only its warnings.
	ShowLog bool
}

// Pixels converts a rectangle from interface units.
func (f *Frame) Pixels(r ui.Rect) image.Rectangle {
	at := func(units float32) int { return int(units*f.Scale + 0.5) }
	return image.Rect(at(r.X), at(r.Y), at(r.Right()), at(r.Bottom()))
}

// Cursor is the mouse's place in pixels.
func (f *Frame) Cursor() (x, y float64) { return float64(f.In.X * f.Scale), float64(f.In.Y * f.Scale) }

// Shown is what the player saw in a frame, apart from the world and its HUD.
type Shown struct {
	At     time.Time
	Screen string
	// Menu is valid only during the call that it is passed to.
	Menu *display.List
	// Cursor is in the units of Menu.
	Cursor       ui.Point
	CursorHidden bool
	Play
}

// Play is what a player has chosen to see on the HUD.
type Play struct {
	Scoreboard, LargeMap bool
	// Crosshair, if set, is where they aim, which with a gamepad is not at the cursor.
	Crosshair *ui.Point
}
