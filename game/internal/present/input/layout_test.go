package input

import (
	"strings"
	"testing"
)

// layoutOf takes the labels of the three rows of letters, and of the two keys after the digits. An underscore is a dead key.
func layoutOf(labels string) Layout {
	places := strings.Fields(`Q W E R T Y U I O P BracketLeft BracketRight A S D F G H J K L Semicolon Quote
		Z X C V B N M Comma Period Slash Minus Equal`)
	byKey := map[Key]string{}
	for i, label := range []rune(strings.ReplaceAll(labels, " ", "")) {
		byKey[Key(places[i])] = strings.Trim(string(label), "_")
	}
	return NewLayout(func(k Key) string { return byKey[k] })
}

var layouts = map[string]Layout{
	"unknown": {},
	"us":      layoutOf("qwertyuiop[] asdfghjkl;' zxcvbnm,./ -="),
	"de":      layoutOf("qwertzuiopü+ asdfghjklöä yxcvbnm,.- ß_"),
	"fr":      layoutOf("azertyuiop_$ qsdfghjklmù wxcvbn,;:! )="),
	"ru":      layoutOf("йцукенгшщзхъ фывапролджэ ячсмитьбю. -="),
	"dvorak":  layoutOf("',.pyfgcrl/= aoeuidhtns- ;qjkxbmwvz []"),
}

func TestShortcutsFollowLabelsAndSteeringFollowsPlaces(t *testing.T) {
	for _, c := range []struct {
		layout      string
		ctrl        bool
		place, want Key
	}{
		{"de", true, "Y", "Z"}, {"de", true, "Z", "Y"}, {"de", false, "Slash", "Minus"}, {"de", false, "BracketRight", "Equal"},
		{"fr", true, "W", "Z"}, {"fr", true, "Q", "A"}, {"fr", false, "Semicolon", "M"}, {"fr", false, "W", "W"}, {"fr", false, "Q", "Q"},
		{"ru", true, "Z", "Z"}, {"ru", false, "Period", "Period"}, {"dvorak", true, "I", "C"}, {"dvorak", false, "S", "S"}, {"unknown", true, "Z", "Z"},
	} {
		in := State{Layout: layouts[c.layout], Hit: []Key{c.place}}
		if c.ctrl {
			in.Down = []Key{"ControlLeft"}
		}
		if got := in.Shortcuts().Hit[0]; got != c.want || in.Hit[0] != c.place {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestEveryShortcutHasAKeyOfItsOwn(t *testing.T) {
	for name, layout := range layouts {
		for _, down := range [][]Key{nil, {"ControlLeft"}} {
			for _, shortcut := range Keys() {
				in := State{Layout: layout, Down: down, Hit: []Key{layout.Shortcut(shortcut, down != nil)}}
				if !in.Shortcuts().Pressed(shortcut) {
					t.Errorf("%s with %v: %s is on %s, which does something else", name, down, shortcut, in.Hit[0])
				}
			}
		}
	}
}

func TestAnUnwantedAccentIsDropped(t *testing.T) {
	for _, c := range []struct {
		hit         []Key
		typed, want string
	}{
		{[]Key{"S"}, "ŝ", "s"}, {[]Key{"T", "S", "E"}, "ŝet", "set"}, {[]Key{"Q"}, "^q", "q"}, {[]Key{"Q"}, "", "q"}, {[]Key{"U", "Q"}, "u", "qu"},
		{[]Key{"A", "E", "M", "N", "S", "T", "Space"}, "et name", "set name"},
		{[]Key{"ShiftLeft", "S"}, "Ŝ", "S"}, {[]Key{"Semicolon"}, "ö", "ö"}, {[]Key{"ShiftLeft", "Comma"}, ";", ";"}, {[]Key{"Space"}, "^", ""},
	} {
		in := State{Layout: layouts["de"], Hit: c.hit, Text: []rune(c.typed)}
		if !in.DropAccent() || string(in.Text) != c.want {
			t.Errorf("%+v: got %q", c, string(in.Text))
		}
	}
	if in := (State{Hit: []Key{"ShiftLeft", MouseLeft}}); in.DropAccent() {
		t.Error("the accent was used up by keys that type nothing")
	}
}
