package window

import (
	"regexp"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/input"
)

// typedBy is what a key types on the player's layout, or empty.
func typedBy(key input.Key) string {
	var physical ebiten.Key
	if physical.UnmarshalText([]byte(key)) != nil {
		return ""
	}
	return ebiten.KeyName(physical)
}

// KeyLabel names a key as it is printed on the player's own keyboard.
func KeyLabel(key input.Key) string {
	if key.Prints() && !strings.HasPrefix(string(key), "Digit") {
		if name := typedBy(key); name != "" {
			return strings.ToUpper(name)
		}
	}
	return key.Label()
}

var shortcutInBraces = regexp.MustCompile(`\{\w+\}`)

// NameKeys replaces each shortcut in braces, as in "Turn: {Q} and {E}", with the label of its key.
func (f *Frame) NameKeys(text string) string {
	return shortcutInBraces.ReplaceAllStringFunc(text, func(name string) string {
		return KeyLabel(f.In.Layout.Shortcut(input.Key(strings.Trim(name, "{}")), false))
	})
}
