package sanitize

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Limits of cleaned text.
const (
	MaxBytes     = 48
	MaxRunes     = 24
	MaxChatBytes = 240

	// Default is the name of a player whose own has nothing visible in it.
	Default = "Player"

	// maxMarks on one letter is enough for Tibetan and pointed Hebrew, and too few to spill over other lines.
	maxMarks = 4
	// maxInputBytes bounds the work done on hostile text.
	maxInputBytes = 2048

	nonJoiner = '\u200c'
	joiner    = '\u200d'
)

// Clean returns a name that is valid UTF-8, on one line, within the limits, not
// empty, and free of invisible characters. Cleaning it again changes nothing.
func Clean(name string) string {
	if name = tidy(name, MaxBytes, MaxRunes); name == "" {
		return Default
	}
	return name
}

// Chat cleans a line of chat, or a reason, as Clean does a name. It may return "".
func Chat(text string) string { return tidy(text, MaxChatBytes, MaxChatBytes) }

// Line cleans a longer line, such as one that a server sends, to at most maxBytes.
func Line(text string, maxBytes int) string { return tidy(text, maxBytes, maxBytes) }

// Unique cleans a name, and numbers it if it looks like one that is taken, or
// like the sender of the server's own messages.
func Unique(name string, taken []string) string {
	looks := map[string]bool{skeleton("server"): true, skeleton("admin"): true}
	for _, other := range taken {
		looks[skeleton(other)] = true
	}
	base := Clean(name)
	name = base
	for n := 2; looks[skeleton(name)]; n++ {
		suffix := " (" + strconv.Itoa(n) + ")"
		name = tidy(base, MaxBytes-len(suffix), MaxRunes-len(suffix)) + suffix
	}
	return name
}

// Alike reports whether a reader could take one name for the other.
func Alike(a, b string) bool { return skeleton(a) == skeleton(b) }

func tidy(text string, maxBytes, maxRunes int) string {
	text = text[:min(len(text), maxInputBytes)]
	// Dropping a character can let its neighbours compose, and composing can add one to drop.
	for range 4 {
		before := text
		if text = visible(norm.NFC.String(strings.ToValidUTF8(text, "")), maxBytes, maxRunes); text == before {
			break
		}
	}
	return text
}

// visible keeps what shows, with single spaces between words, until it runs out of room.
func visible(text string, maxBytes, maxRunes int) string {
	kept := make([]rune, 0, min(len(text), maxRunes))
	last, size, marks := ' ', 0, 0
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			if last == ' ' {
				continue
			}
			r = ' '
		case r == joiner || r == nonJoiner:
			if !shapedByJoiners(last) {
				continue
			}
		case invisible(r):
			continue
		case unicode.IsMark(r):
			if marks++; last == ' ' || marks > maxMarks {
				continue
			}
		default:
			marks = 0
		}
		if size += utf8.RuneLen(r); size > maxBytes || len(kept) == maxRunes {
			break
		}
		kept, last = append(kept, r), r
	}
	return strings.TrimRight(string(kept), string([]rune{' ', joiner, nonJoiner}))
}

func invisible(r rune) bool {
	const blankBraille, nullNote, objectReplacement = '\u2800', '\U0001D159', '\ufffc'
	return !unicode.IsGraphic(r) || unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector) ||
		r == blankBraille || r == nullNote || r == objectReplacement || r == utf8.RuneError
}

// shapedByJoiners reports whether a joiner after r is part of correct spelling, or of an emoji.
func shapedByJoiners(r rune) bool {
	return unicode.In(r, unicode.Arabic, unicode.Syriac, unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi,
		unicode.Gujarati, unicode.Oriya, unicode.Tamil, unicode.Telugu, unicode.Kannada, unicode.Malayalam,
		unicode.Sinhala, unicode.So)
}
