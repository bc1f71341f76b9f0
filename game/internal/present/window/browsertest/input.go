//go:build browser

package browsertest

import (
	"strconv"

	"github.com/chromedp/cdproto/input"
)

func (p *Page) key(kind input.DispatchKeyEventType, code string) {
	p.t.Helper()
	call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: code})
}

func (p *Page) tap(code string) {
	p.t.Helper()
	p.key(input.DispatchKeyEventTypeKeyDown, code)
	p.key(input.DispatchKeyEventTypeKeyUp, code)
}

// Sync waits until the game has acted on all input so far.
func (p *Page) Sync() {
	p.t.Helper()
	p.Settle(func() { p.tap("Pause") })
}

// Key taps keys, one a frame. They have the names of KeyboardEvent.code: "KeyW", "Escape", "Enter".
func (p *Page) Key(codes ...string) {
	p.t.Helper()
	for _, code := range codes {
		p.tap(code)
		p.Sync()
	}
}

// Hold keeps a key down while during runs.
func (p *Page) Hold(code string, during func()) {
	p.t.Helper()
	p.key(input.DispatchKeyEventTypeKeyDown, code)
	during()
	p.key(input.DispatchKeyEventTypeKeyUp, code)
}

// Type types text.
func (p *Page) Type(text string) {
	p.t.Helper()
	for _, letter := range text {
		call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: string(letter), Text: string(letter)})
	}
	p.Sync()
}

// Paste puts text on the browser's clipboard, and presses Ctrl+V.
func (p *Page) Paste(text string) {
	p.t.Helper()
	const control = 2
	// The game would cancel the key that copies.
	p.Eval(`addEventListener("keydown", e => e.stopPropagation(), {capture: true, once: true})`)
	p.Eval(`addEventListener("copy", e => { e.clipboardData.setData("text/plain", ` + strconv.Quote(text) + `); e.preventDefault() }, {once: true})`)
	call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeRawKeyDown, Commands: []string{"copy"}})
	call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{
		Type: input.DispatchKeyEventTypeRawKeyDown, Code: "KeyV", Key: "v", Modifiers: control, Commands: []string{"paste"},
	})
	p.Sync()
}

func (p *Page) mouse(kind input.DispatchMouseEventType, button input.MouseButton) {
	p.t.Helper()
	call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: p.x, Y: p.y, Button: button, ClickCount: 1})
}

// Move puts the mouse on a pixel of the canvas.
func (p *Page) Move(x, y int) {
	p.t.Helper()
	p.x, p.y = float64(x)/p.density, float64(y)/p.density
	p.mouse(input.DispatchMouseEventTypeMouseMoved, input.MouseButtonNone)
}

// HoldButton keeps the mouse's left button down while during runs.
func (p *Page) HoldButton(during func()) {
	p.t.Helper()
	p.mouse(input.DispatchMouseEventTypeMousePressed, input.MouseButtonLeft)
	during()
	p.mouse(input.DispatchMouseEventTypeMouseReleased, input.MouseButtonLeft)
}

// ClickAt clicks on a pixel of the canvas, and doesn't wait for the game to notice.
func (p *Page) ClickAt(x, y int) {
	p.t.Helper()
	p.Move(x, y)
	p.HoldButton(func() {})
}

// Click waits for a widget of the game's with that label, and clicks the middle of the first.
func (p *Page) Click(label string) {
	p.t.Helper()
	p.ClickAt(p.Locate(label))
	p.Sync()
}

// Drop drags a file onto the page.
func (p *Page) Drop(path string) {
	p.t.Helper()
	const copying = 1
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: copying}
	for _, kind := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop} {
		call(p, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 100, Y: 100, Data: data})
	}
}
