package window

import (
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/base/browser"
)

// wheelNotch is what Ebitengine reports for one notch of the wheel: about so many pixels of scrolling.
const wheelNotch = 100

// clipboard is the text of the last paste. A page is given the clipboard only with that event.
var clipboard string

func readClipboard() (string, error) { return clipboard, nil }

func writeClipboard(text string) error { return browser.Copy(text) }

// mayCapture reports whether the player has just clicked or typed. A browser grants the pointer only then.
func mayCapture() bool { return browser.Activated() }

// These listeners see an event before Ebitengine, which cancels whatever the browser would do with a key.
func init() {
	browser.Listen("keydown", func(event js.Value) {
		command := event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy()
		code := event.Get("code").String()
		switch {
		case !event.Get("isTrusted").Truthy():
		case command && (code == "KeyV" || code == "KeyR" || code == "KeyL"), code == "F12", code == "Insert" && event.Get("shiftKey").Truthy():
			event.Call("stopPropagation")
		}
	})
	browser.Listen("paste", func(event js.Value) {
		clipboard = event.Get("clipboardData").Call("getData", "text").String()
		tap("ShiftLeft", "Insert")
	})
	// A hidden page hears no key come up, and may be hidden without losing the focus, at which Ebitengine lets go of them.
	browser.Listen("visibilitychange", func(js.Value) {
		canvas().Call("dispatchEvent", js.Global().Get("Event").New("blur"))
	})
	// Escape ends the capture of the pointer, and the browser keeps that key to itself.
	browser.Listen("pointerlockchange", func(js.Value) {
		if !js.Global().Get("document").Get("pointerLockElement").Truthy() && ebiten.CursorMode() == ebiten.CursorModeCaptured {
			tap("Escape")
		}
	})
}

func canvas() js.Value { return js.Global().Get("document").Call("querySelector", "canvas") }

// tap presses keys together and releases them.
func tap(codes ...string) {
	for _, kind := range []string{"keydown", "keyup"} {
		for _, code := range codes {
			canvas().Call("dispatchEvent", js.Global().Get("KeyboardEvent").New(kind, map[string]any{"code": code}))
		}
	}
}
