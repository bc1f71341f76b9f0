package input

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Layout is what the keys of a keyboard are labelled with. The zero Layout is the US one.
//
// A shortcut is named after a US key, and belongs to the key that has the same label. Where no key has it, the
// shortcut stays in its US place or, if another has taken that, moves to a key that was left free. So every
// shortcut has a key of its own. The digits keep their places, and so without Ctrl do W A S D Q E, which steer.
type Layout struct {
	labels map[Key]string
	// plain and withCtrl give the shortcut of each key that has another's.
	plain, withCtrl map[Key]Key
}

// Prints reports whether k is in the block of keys that a layout gives letters, digits and signs.
func (k Key) Prints() bool { return len(k.Label()) == 1 || k == "IntlBackslash" }

// NewLayout asks what each key types without Shift, which is empty if that is unknown.
func NewLayout(label func(Key) string) Layout {
	l := Layout{labels: map[Key]string{}}
	byUSLabel := map[string]Key{"+": "Equal"}
	var keys []Key
	for _, key := range Keys() {
		if key.Prints() {
			l.labels[key] = strings.ToLower(label(key))
			if !strings.HasPrefix(string(key), "Digit") {
				keys, byUSLabel[strings.ToLower(key.Label())] = append(keys, key), key
			}
		}
	}
	// A keyboard for another script has the US labels printed beside its own.
	if !slices.ContainsFunc(keys, func(k Key) bool { return l.labels[k] == "a" }) {
		return l
	}
	l.withCtrl = l.shortcuts(keys, byUSLabel)
	l.plain = l.shortcuts(slices.DeleteFunc(keys, func(k Key) bool { return len(k) == 1 && strings.ContainsAny(string(k), "WASDQE") }), byUSLabel)
	return l
}

// shortcuts shares out the shortcuts of some keys among those same keys.
func (l Layout) shortcuts(keys []Key, byUSLabel map[string]Key) map[Key]Key {
	shortcutOf, keyOf := map[Key]Key{}, map[Key]Key{}
	for _, key := range keys {
		if name := byUSLabel[l.labels[key]]; slices.Contains(keys, name) && keyOf[name] == "" {
			shortcutOf[key], keyOf[name] = name, key
		}
	}
	for _, key := range keys {
		if shortcutOf[key] == "" {
			name := key
			for keyOf[name] != "" {
				name = keyOf[name]
			}
			shortcutOf[key] = name
		}
	}
	return shortcutOf
}

// Label is what a key types without Shift, in lower case, or empty.
func (l Layout) Label(key Key) string { return l.labels[key] }

// Shortcut returns the key that has a shortcut, when pressed with Ctrl or without.
func (l Layout) Shortcut(name Key, ctrl bool) Key {
	for key, its := range l.table(ctrl) {
		if its == name {
			return key
		}
	}
	return name
}

func (l Layout) table(ctrl bool) map[Key]Key {
	if ctrl {
		return l.withCtrl
	}
	return l.plain
}

// Shortcuts returns a copy of s in which each key goes by the name of its shortcut.
func (s *State) Shortcuts() *State {
	named, table := *s, s.Layout.table(s.Ctrl())
	for _, keys := range []*[]Key{&named.Down, &named.Hit, &named.Again} {
		*keys = slices.Clone(*keys)
		for i, key := range *keys {
			if name, ok := table[key]; ok {
				(*keys)[i] = name
			}
		}
	}
	return &named
}

// TakeCtrl is Take for a shortcut that is pressed with Ctrl.
func (s *State) TakeCtrl(name Key) bool { return s.Ctrl() && s.Take(s.Layout.Shortcut(name, true)) }

// Dead reports whether a key went down that should have typed something, and has not. It then holds an accent for the next.
func (s *State) Dead() bool {
	return len(s.Text) == 0 && !s.Ctrl() && !s.Held("AltLeft") && slices.ContainsFunc(s.Hit, Key.Prints)
}

// DropAccent undoes what an earlier dead key has done to Text, and reports whether a key has used the accent up.
// The system may have put the accent on the letter, typed it before the letter, or swallowed both.
func (s *State) DropAccent() (spent bool) {
	var labels []string
	for _, key := range s.Hit {
		if label := s.Layout.Label(key); label != "" {
			labels = append(labels, label)
		}
		spent = spent || key.Prints() || slices.Contains([]Key{"Space", "Enter", "Backspace", "Escape", "Tab"}, key)
	}
	spent = spent || len(s.Text) > 0
	if len(s.Text) > 0 && !slices.Contains(labels, strings.ToLower(string(s.Text[0]))) {
		if unicode.Is(unicode.Sk, s.Text[0]) {
			s.Text = s.Text[1:]
		} else {
			s.Text[0], _ = utf8.DecodeRuneInString(norm.NFKD.String(string(s.Text[0])))
		}
	}
	// Hit names a key once however often it was pressed, and the space bar has no label.
	typed := func() int {
		return len(slices.Compact(slices.Sorted(slices.Values([]rune(strings.ReplaceAll(strings.ToLower(string(s.Text)), " ", ""))))))
	}
	for _, label := range labels {
		if !s.Ctrl() && typed() < len(labels) && !strings.Contains(strings.ToLower(string(s.Text)), label) {
			if s.Shift() {
				label = strings.ToUpper(label)
			}
			s.Text = append([]rune(label), s.Text...)
		}
	}
	return spent
}
