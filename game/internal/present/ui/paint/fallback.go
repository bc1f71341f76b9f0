package paint

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"runtime"
	"strings"
	"unicode"

	"hypersomnia/game/internal/base/userfiles"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/goregular"
)

// maxFallbacks bounds the memory that other players' names and chat can claim.
const maxFallbacks = 8

// fallback finds system fonts for the letters that the built-in ones lack. The
// search reads the disk, so it runs beside the frames, for one letter at a time.
type fallback struct {
	cacheDir string
	builtin  *font.Face
	sources  []*text.GoTextFaceSource
	covered  []fontscan.RuneSet
	hopeless map[rune]bool
	search   chan found // nil while none is running
}

type found struct {
	letter rune
	source *text.GoTextFaceSource // nil if no font has the letter
	runes  fontscan.RuneSet
}

func newFallback(cacheDir string) (*fallback, error) {
	builtin, err := font.ParseTTF(bytes.NewReader(goregular.TTF))
	if err != nil {
		return nil, fmt.Errorf("built-in font: %w", err)
	}
	return &fallback{cacheDir: cacheDir, builtin: builtin, hopeless: map[rune]bool{}}, nil
}

// cover starts a search if the line needs one, and reports whether an earlier one has added a font.
func (f *fallback) cover(line string) (added bool) {
	if f.search != nil {
		select {
		case result := <-f.search:
			f.search = nil
			if result.source == nil {
				f.hopeless[result.letter] = true
				return false
			}
			f.sources, f.covered = append(f.sources, result.source), append(f.covered, result.runes)
			return true
		default:
			return false
		}
	}
	for _, letter := range line {
		if letter > unicode.MaxASCII && len(f.sources) < maxFallbacks && f.lacks(letter) {
			f.search = make(chan found, 1)
			go func(result chan<- found) { result <- searchSystem(f.cacheDir, letter) }(f.search)
			break
		}
	}
	return false
}

func (f *fallback) lacks(letter rune) bool {
	if _, ok := f.builtin.NominalGlyph(letter); ok || f.hopeless[letter] {
		return false
	}
	for _, runes := range f.covered {
		if runes.Contains(letter) {
			return false
		}
	}
	return true
}

func searchSystem(cacheDir string, letter rune) found {
	result := found{letter: letter}
	if runtime.GOOS == "js" { // a page can't read the system's fonts, and this spares it the code
		return result
	}
	installed, err := fontscan.SystemFonts(log.New(io.Discard, "", 0), cacheDir)
	if err != nil {
		return result
	}
	var best *fontscan.Footprint
	for i := range installed {
		if candidate := &installed[i]; candidate.Runes.Contains(letter) && (best == nil || suitability(candidate) > suitability(best)) {
			best = candidate
		}
	}
	if best == nil {
		return result
	}
	data, err := userfiles.ReadFile(best.Location.File, maxFontBytes)
	if err != nil {
		return result
	}
	if sources, err := text.NewGoTextFaceSourcesFromCollection(bytes.NewReader(data)); err == nil && int(best.Location.Index) < len(sources) {
		result.source, result.runes = sources[best.Location.Index], best.Runes
	}
	return result
}

// maxFontBytes leaves room for the largest collections of Chinese, Japanese and Korean fonts.
const maxFontBytes = 256 << 20

// suitability prefers a plain upright sans, which sits well beside the Go fonts.
func suitability(f *fontscan.Footprint) int {
	score := 0
	for _, good := range []bool{
		f.Aspect.Style == font.StyleNormal, f.Aspect.Weight == font.WeightNormal, f.Aspect.Stretch == font.StretchNormal,
		strings.Contains(f.Family, "sans"), !strings.Contains(f.Family, "mono"),
	} {
		if good {
			score++
		}
	}
	return score
}
