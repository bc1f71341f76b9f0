package paint

import (
	"bytes"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"hypersomnia/game/internal/present/ui/display"
)

const (
	// Text is measured once at this size and scaled, so layout is the same in every window.
	measuringSize = 64
	// The caches start afresh when they reach these sizes.
	maxWidths = 8192
	maxFaces  = 256
)

type faceKey struct {
	font display.Font
	size float32
}

type widthKey struct {
	font display.Font
	text string
}

// fonts are the Go fonts, backed by the system's for the scripts that they lack.
type fonts struct {
	builtin  [display.FontCount]*text.GoTextFaceSource
	fallback *fallback
	faces    map[faceKey]text.Face
	widths   map[widthKey]float32
}

func newFonts(cacheDir string) (*fonts, error) {
	f := &fonts{faces: map[faceKey]text.Face{}, widths: map[widthKey]float32{}}
	var err error
	for font, ttf := range [...][]byte{display.Regular: goregular.TTF, display.Bold: gobold.TTF, display.Mono: gomono.TTF} {
		if f.builtin[font], err = text.NewGoTextFaceSource(bytes.NewReader(ttf)); err != nil {
			return nil, fmt.Errorf("built-in font: %w", err)
		}
	}
	f.fallback, err = newFallback(cacheDir)
	return f, err
}

// Width is how wide a line of text is, in the units of size.
func (f *fonts) Width(line string, font display.Font, size float32) float32 {
	key := widthKey{font, line}
	width, ok := f.widths[key]
	if !ok {
		width = float32(text.AdvanceAt(line, len(line), f.face(line, font, measuringSize))) / measuringSize
		if len(f.widths) >= maxWidths {
			clear(f.widths)
		}
		f.widths[key] = width
	}
	return width * size
}

// face returns a face for the line. Glyphs that need a system font appear once it has loaded.
func (f *fonts) face(line string, font display.Font, size float32) text.Face {
	if f.fallback.cover(line) || len(f.faces) >= maxFaces {
		clear(f.faces)
		clear(f.widths)
	}
	key := faceKey{font, size}
	if f.faces[key] == nil {
		f.faces[key] = f.newFace(font, float64(size))
	}
	return f.faces[key]
}

func (f *fonts) newFace(font display.Font, size float64) text.Face {
	own := &text.GoTextFace{Source: f.builtin[font], Size: size}
	if len(f.fallback.sources) == 0 {
		return own
	}
	faces := []text.Face{own}
	for _, source := range f.fallback.sources {
		faces = append(faces, &text.GoTextFace{Source: source, Size: size})
	}
	multi, err := text.NewMultiFace(faces...)
	if err != nil {
		return own
	}
	return multi
}
