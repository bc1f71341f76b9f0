package paint

import (
	"testing"

	"hypersomnia/game/internal/present/ui/display"
)

func TestOnlyMissingLettersSendForASystemFont(t *testing.T) {
	f, err := newFonts(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if f.Width("Zoë Жук Ωμέγα … ∞ × · µ •", display.Bold, 16) <= 0 || f.fallback.search != nil {
		t.Fatal("Latin, Greek, Cyrillic and the interface's signs should be built in")
	}

	// Whether this machine has a Hebrew font or not, the letter is looked for once.
	f.Width("ש", display.Regular, 16)
	result := <-f.fallback.search
	f.fallback.search <- result
	f.Width("שש", display.Regular, 16)
	if f.fallback.lacks('ש') || (result.source != nil) != (len(f.fallback.sources) == 1) {
		t.Fatalf("found %v, and now has %d fonts", result.source != nil, len(f.fallback.sources))
	}
}

// A recording's menus may hold any bytes.
func TestBrokenTextCanBeMeasured(t *testing.T) {
	f, err := newFonts(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if width := f.Width("a\xff\xc3b\nc\xe2\x80", display.Mono, 16); width <= 0 {
		t.Fatalf("the width is %v", width)
	}
}
