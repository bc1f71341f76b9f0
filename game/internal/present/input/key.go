package input

import (
	"fmt"
	"slices"
	"strings"
)

// Key names a physical key, mouse button, wheel direction or gamepad button.
// Keyboard keys have their W3C names, with bare letters: "W", "Digit1",
// "ArrowUp", "ShiftLeft", "F5".
type Key string

// The keys that are not on a keyboard. Gamepad buttons are named after their
// places on an Xbox pad.
const (
	MouseLeft    Key = "MouseLeft"
	MouseRight   Key = "MouseRight"
	MouseMiddle  Key = "MouseMiddle"
	MouseBack    Key = "MouseBack"
	MouseForward Key = "MouseForward"
	WheelUp      Key = "WheelUp"
	WheelDown    Key = "WheelDown"

	PadA     Key = "PadA"
	PadB     Key = "PadB"
	PadX     Key = "PadX"
	PadY     Key = "PadY"
	PadLB    Key = "PadLB"
	PadRB    Key = "PadRB"
	PadLT    Key = "PadLT"
	PadRT    Key = "PadRT"
	PadLS    Key = "PadLS"
	PadRS    Key = "PadRS"
	PadBack  Key = "PadBack"
	PadStart Key = "PadStart"
	PadUp    Key = "PadUp"
	PadDown  Key = "PadDown"
	PadLeft  Key = "PadLeft"
	PadRight Key = "PadRight"
)

const namedKeys = `AltLeft AltRight ArrowDown ArrowLeft ArrowRight ArrowUp Backquote Backslash
	Backspace BracketLeft BracketRight CapsLock Comma ContextMenu ControlLeft ControlRight Delete End
	Enter Equal Escape Home Insert IntlBackslash MetaLeft MetaRight Minus NumLock NumpadAdd
	NumpadDecimal NumpadDivide NumpadEnter NumpadEqual NumpadMultiply NumpadSubtract PageDown PageUp
	Pause Period PrintScreen Quote ScrollLock Semicolon ShiftLeft ShiftRight Slash Space Tab`

// Keys lists every key.
func Keys() []Key {
	keys := []Key{
		MouseLeft, MouseRight, MouseMiddle, MouseBack, MouseForward, WheelUp, WheelDown,
		PadA, PadB, PadX, PadY, PadLB, PadRB, PadLT, PadRT, PadLS, PadRS,
		PadBack, PadStart, PadUp, PadDown, PadLeft, PadRight,
	}
	for _, name := range strings.Fields(namedKeys) {
		keys = append(keys, Key(name))
	}
	for letter := 'A'; letter <= 'Z'; letter++ {
		keys = append(keys, Key(letter))
	}
	for n := range 10 {
		keys = append(keys, Key(fmt.Sprint("Digit", n)), Key(fmt.Sprint("Numpad", n)))
	}
	for n := 1; n <= 24; n++ {
		keys = append(keys, Key(fmt.Sprint("F", n)))
	}
	return keys
}

// ParseKey finds a key by its name, in any case. A bare digit means the top row's.
func ParseKey(name string) (Key, error) {
	name = strings.TrimSpace(name)
	keys := Keys()
	i := slices.IndexFunc(keys, func(k Key) bool {
		return strings.EqualFold(string(k), name) || string(k) == "Digit"+name
	})
	if i < 0 {
		return "", fmt.Errorf("no key is called %q; names look like W, Digit1, ShiftLeft, MouseRight or PadA", name)
	}
	return keys[i], nil
}

// OnPad reports whether k is a gamepad button.
func (k Key) OnPad() bool { return strings.HasPrefix(string(k), "Pad") }

// Label is a short name for showing to a player, on a US layout.
func (k Key) Label() string {
	name := string(k)
	switch {
	case k == "Escape":
		return "Esc"
	case punctuation(k) != "":
		return punctuation(k)
	case k.OnPad():
		return "Pad " + name[len("Pad"):]
	case strings.HasPrefix(name, "Mouse"), strings.HasPrefix(name, "Wheel"):
		return name[:5] + " " + strings.ToLower(name[5:])
	case strings.HasPrefix(name, "Digit"), strings.HasPrefix(name, "Arrow"):
		return name[5:]
	}
	name = strings.Replace(name, "Control", "Ctrl", 1)
	if base, ok := strings.CutSuffix(name, "Right"); ok {
		return "Right " + base
	}
	if base, ok := strings.CutSuffix(name, "Left"); ok {
		return base
	}
	return name
}

func punctuation(k Key) string {
	return map[Key]string{
		"Backquote": "`", "BracketLeft": "[", "BracketRight": "]", "Comma": ",", "Period": ".", "Slash": "/",
		"Backslash": `\`, "Semicolon": ";", "Quote": "'", "Minus": "-", "Equal": "=",
	}[k]
}
