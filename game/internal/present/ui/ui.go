package ui

import (
	"slices"

	"hypersomnia/game/internal/present/input"
)

// id tells widgets apart from frame to frame: a label, and how many before it had the same.
type id struct {
	label string
	nth   int
}

// Widget is a place that the player can operate.
type Widget struct {
	Label string
	Rect  Rect
	id    id
	area  id // the scrolling area that it is in
	modal bool
}

// UI is a Canvas with widgets. It remembers focus and scrolling, so each screen has its own.
type UI struct {
	Canvas
	in *input.State

	widgets []Widget
	seen    map[string]int
	scrolls map[id]*scroll
	area    id
	last    control

	focus    id
	grabbed  id   // under the mouse button since it went down
	showing  bool // the focus is drawn, because the keys were used last
	edit     editor
	entry    entry
	sliding  bool // the mouse went down on a slider's track, and not on its figure
	keyboard *padKeyboard
	copied   string

	pointerOnly         bool
	disabled            bool
	inModal, modal      bool
	wasModal            bool
	covered, wasCovered bool // the cursor is over a panel or widget
	typing, wasTyping   bool
	activated           bool
	tip                 string
	tipBelow            Rect
}

// New returns a UI with nothing focused.
func New(m Measurer) *UI {
	return &UI{Canvas: Canvas{measure: m}, seen: map[string]int{}, scrolls: map[id]*scroll{}, showing: true}
}

// Begin starts a frame on a canvas of w by h units. Widgets take from in the presses that they use.
func (u *UI) Begin(in *input.State, w, h float32) {
	u.Reset(w, h)
	clear(u.seen)
	u.in, u.widgets = in, u.widgets[:0]
	u.wasModal, u.wasCovered, u.wasTyping = u.modal, u.covered, u.typing
	u.modal, u.covered, u.typing, u.pointerOnly, u.activated, u.tip = false, false, false, false, false, ""
	if in.Moved {
		u.showing = false
	}
	if in.Pressed(input.MouseLeft) {
		u.grabbed = id{}
		if !u.wasModal {
			u.focus = id{}
		}
	}
}

// End finishes the frame: it moves the focus, and draws what floats above the rest.
func (u *UI) End() {
	u.drawPadKeyboard()
	if u.modal {
		u.widgets = slices.DeleteFunc(u.widgets, func(w Widget) bool { return !w.modal })
	}
	u.moveFocus()
	if !slices.Contains(u.in.Down, input.MouseLeft) {
		u.grabbed = id{}
	}
	u.drawTip()
}

// PointerOnly leaves the keys to the screen in this frame, as a game or an
// editor needs. A text field that was clicked, and any dialog, still take them.
func (u *UI) PointerOnly() { u.pointerOnly = true }

// WantsPointer reports whether the mouse is over, or busy with, the interface rather than the world.
func (u *UI) WantsPointer() bool {
	return u.covered || u.wasCovered || u.wasModal || u.grabbed != id{}
}

// Typing reports whether a text field has the keyboard.
func (u *UI) Typing() bool { return u.typing || u.wasTyping }

// WantsKeys reports whether a text field or a dialog has the keyboard.
func (u *UI) WantsKeys() bool { return u.Typing() || u.modal || u.wasModal }

// Back reports whether the player asked to leave the screen or, inside a Modal, the dialog.
func (u *UI) Back() bool { return !u.blocked() && u.in.Take("Escape", input.PadB) }

// Focus gives the keyboard to the first widget with that label.
func (u *UI) Focus(label string) { u.focus = id{label: label} }

// Widgets lists what could be operated in the frame just ended.
func (u *UI) Widgets() []Widget { return u.widgets }

// Activated reports whether the player operated a widget in this frame.
func (u *UI) Activated() bool { return u.activated }

// Disabled greys out the widgets of body when off is true.
func (u *UI) Disabled(off bool, body func()) {
	if !off || u.disabled {
		body()
		return
	}
	u.disabled = true
	u.Faded(0.4, body)
	u.disabled = false
}

// Cover claims r for the interface, so that clicks there don't reach the world.
func (u *UI) Cover(r Rect) { u.covered = u.covered || u.over(r) }

func (u *UI) cursor() Point { return Point{X: u.in.X, Y: u.in.Y} }

func (u *UI) over(r Rect) bool { return r.Intersect(u.clip).Contains(u.cursor()) }

func (u *UI) blocked() bool { return (u.wasModal || u.modal) && !u.inModal }

// control is how a widget stands in this frame.
type control struct {
	id      id
	rect    Rect
	hovered bool
	focused bool // it has the keys
	lit     bool // it is drawn highlighted
	// held says that the mouse button went down on it, in this frame or earlier, and in that case is still down.
	// In the frame of a release the mouse may have moved on since.
	held    bool
	clicked bool
}

func (u *UI) identify(label string) id {
	u.seen[label]++
	return id{label, u.seen[label] - 1}
}

// control registers a widget and works out what the mouse did to it.
func (u *UI) control(r Rect, label string) control {
	c := control{id: u.identify(label), rect: r}
	u.Cover(r)
	if !u.disabled && !u.blocked() {
		u.widgets = append(u.widgets, Widget{Label: label, Rect: r, id: c.id, area: u.area, modal: u.inModal})
		c.hovered = u.over(r) && (u.grabbed == id{} || u.grabbed == c.id)
		pressed, down := c.hovered && u.in.Take(input.MouseLeft), slices.Contains(u.in.Down, input.MouseLeft)
		if pressed {
			u.grabbed, u.focus, u.showing = c.id, c.id, false
		}
		if c.hovered && u.in.Moved && !u.wasTyping && !u.pointerOnly {
			u.focus = c.id // so that Enter acts on what is lit
		}
		c.held = u.grabbed == c.id && (pressed || down)
		c.clicked = u.grabbed == c.id && c.hovered && !down
		c.focused = u.focus == c.id && (!u.pointerOnly || u.inModal)
		c.lit = c.held || (c.focused && u.showing) || (c.hovered && (!u.showing || u.pointerOnly))
	}
	u.last = c
	return c
}

// pressed reports a click, or the confirming key while the widget has the focus.
func (u *UI) pressed(c control) bool {
	return u.did(c.clicked || c.focused && u.in.Take("Enter", "NumpadEnter", "Space", input.PadA))
}

// nudge is -1 or 1 when a focused widget is pushed left or right.
func (u *UI) nudge(c control) int {
	switch {
	case c.focused && u.typed("ArrowLeft", input.PadLeft):
		return -1
	case c.focused && u.typed("ArrowRight", input.PadRight):
		return 1
	}
	return 0
}

// typed takes a press or an auto-repeat.
func (u *UI) typed(keys ...input.Key) bool {
	typed := u.in.Typed(keys...)
	u.in.Take(keys...)
	u.showing = u.showing || typed
	return typed
}

func (u *UI) did(acted bool) bool {
	u.activated = u.activated || acted
	return acted
}

// Drag makes r a surface of the caller's own design, such as a timeline. While
// the mouse holds it, Drag reports where, as shares of its width and height.
func (u *UI) Drag(r Rect, label string) (at Point, held bool) {
	held = u.control(r, label).held
	return Point{X: min(max((u.in.X-r.X)/r.W, 0), 1), Y: min(max((u.in.Y-r.Y)/r.H, 0), 1)}, held
}

// Lit reports whether the widget before it is pointed at, or shows the focus.
func (u *UI) Lit() bool { return u.last.lit }

// Surface makes r a button of the caller's own design.
func (u *UI) Surface(r Rect, label string) (pressed, lit bool) {
	c := u.control(r, label)
	return u.pressed(c), c.lit
}

// Tip explains the widget before it, while that is pointed at.
func (u *UI) Tip(text string) {
	if u.last.lit && !u.last.held {
		u.tip, u.tipBelow = text, u.last.rect
	}
}

func (u *UI) drawTip() {
	if u.tip == "" {
		return
	}
	style := Text(Small, Ink)
	width := min(u.Width(u.tip, style)+1, 360)
	height := float32(len(u.Wrap(u.tip, width, style))) * style.LineHeight()
	box := Rect{X: u.tipBelow.X, Y: u.tipBelow.Bottom() + 4, W: width + 20, H: height + 12}
	box.X = max(min(max(box.X, u.tipBelow.Right()-box.W), u.list.W-box.W-4), 4)
	if box.Bottom() > u.list.H {
		box.Y = u.tipBelow.Y - box.H - 4
	}
	u.Box(box, 4, Night, Night)
	u.Outline(box, 4, Violet.Fade(0.7))
	inner := box.Inset(10, 6)
	u.Paragraph(&inner, u.tip, style)
}
