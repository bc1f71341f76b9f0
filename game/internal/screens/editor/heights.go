package editor

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/arena/heightmap"
)

const (
	heightsPreview = "heights"
	// reliefSide is the longer side of an import's preview, and reliefTop its highest level there.
	reliefSide, reliefTop = 256, 1 << 20
)

// importing is a height file on its way to becoming a map.
type importing struct {
	path    string
	options heightmap.Options
	grid    *heightmap.Grid
	problem error
	// relief is the grid, small, from 0 to reliefTop. So the preview follows a slider at once, whatever the file's size.
	relief         *terrain.Field
	lowest, span   float64 // in levels
	fit, previewed fit
	cliffs         float64
}

// fit is what the maker chooses.
type fit struct {
	// size is the longer side, and height the rise from the lowest to the highest place, in metres. Sea is the share of that under water.
	size, height, sea float64
}

func (e *Editor) askForHeights() {
	e.browse(newBrowser(e.lastFolder, heightmap.Extensions()...), "Import heights", "Open", func(f *window.Frame, path string) {
		e.readHeights(f, path, heightmap.Options{})
	})
}

func (e *Editor) readHeights(f *window.Frame, path string, options heightmap.Options) {
	e.work(f, "Reading the heights", func() (action, error) {
		file, err := userfiles.ReadFile(path, heightmap.MaxFileBytes)
		im := &importing{path: path, options: options}
		if err == nil {
			im.problem = im.read(file)
		}
		return func(*window.Frame) {
			e.modal("Import heights", 860, 500, func(f *window.Frame, body, buttons ui.Rect) { e.importForm(f, im, body, buttons) })
		}, err
	})
}

func (im *importing) read(file []byte) (err error) {
	if im.grid, err = heightmap.Read(im.path, file, im.options); err != nil {
		return err
	}
	lowest, highest := im.grid.Range()
	im.lowest, im.span = float64(lowest), max(float64(highest)-float64(lowest), 1)
	// A large file starts at a size that plays well, and at heights that can mostly be walked.
	size := float64(min(max(im.grid.Width, im.grid.Height, smallestSide), 512))
	im.fit = fit{size, math.Ceil(size / 16), 0.1}
	if lowest < 0 && highest > 0 {
		im.fit.sea = -im.lowest / im.span
	} else if lowest == highest {
		im.fit.sea = 0
	}
	im.relief, err = im.grid.Field(heightmap.Scale{Size: reliefSide, Centimetres: reliefTop / im.span, Sea: im.lowest})
	return err
}

func (im *importing) scale() heightmap.Scale {
	s := heightmap.Scale{Size: int(im.fit.size), Centimetres: 100 * im.fit.height / im.span, Sea: im.lowest + im.fit.sea*im.span}
	if width, height := im.grid.Sides(0); max(width, height) == s.Size {
		s.Size = 0 // which crops one sample too many, and blurs nothing
	}
	return s
}

// preview shades the relief as it will be, with cliffs in red.
func (im *importing) preview() *image.RGBA {
	f := im.relief
	img, cliffs := image.NewRGBA(image.Rect(0, 0, f.Width(), f.Height())), 0
	height := func(x, y int) float64 { return (float64(f.At(x, y))/reliefTop - im.fit.sea) * im.fit.height }
	step := im.fit.size / reliefSide
	for i := range f.Width() * f.Height() {
		x, y := i%f.Width(), i/f.Width()
		here := height(x, y)
		east, south := (height(x+1, y)-here)/step, (height(x, y+1)-here)/step
		c, light := art.GroundColour(terrain.Grass), min(max(1.25+0.9*(east+south)+0.5*here/im.fit.height, 0.4), 2)
		switch rise := math.Abs(east) + math.Abs(south); {
		case here < 0:
			c, light = color.RGBA{40, 110, 170, 255}, max(1+here/6, 0.45)
		case rise > float64(terrain.CliffRise)/100:
			c, light = color.RGBA{200, 70, 80, 255}, min(light, 1.2)
			cliffs++
		case rise > 0.6:
			c = art.GroundColour(terrain.Rock)
		case here < 0.55:
			c = art.GroundColour(terrain.Sand)
		}
		lit := func(channel uint8) uint8 { return uint8(min(float64(channel)*light, 255)) }
		img.SetRGBA(x, y, color.RGBA{lit(c.R), lit(c.G), lit(c.B), 255})
	}
	im.cliffs = float64(cliffs) / float64(f.Width()*f.Height())
	return img
}

func (e *Editor) importForm(f *window.Frame, im *importing, body, buttons ui.Rect) {
	u, options := f.UI, im.options
	frame := body.CutRight(body.H)
	body.CutRight(2 * ui.Gap)
	u.Fill(frame, ui.Well)
	u.Label(body.CutTop(28), arena.NameOf(im.path), ui.Style{Private: true}.Bold())
	if im.problem == nil {
		u.Slider(body.Row(), "Size", &im.fit.size, ui.Range{Min: smallestSide, Max: 1024, Most: terrain.MaxSide, Step: 8, Whole: true, Format: "%.0f m"})
		u.Tip("The longer side. Type a number for up to 4,096 m.")
		u.Slider(body.Row(), "Height range", &im.fit.height, ui.Range{Min: 1, Max: math.Ceil(im.fit.size / 4), Most: 10_000, Step: 1, Format: "%.4g m"})
		u.Tip("From the lowest place to the highest")
		u.Slider(body.Row(), "Sea level", &im.fit.sea, ui.Range{Max: 1, Step: 0.01, Format: "%.0f%%", Shown: 100})
		u.Tip("How much of that range is under water")
	}
	if heightmap.Headerless(im.path) {
		u.Toggle(body.Row(), "Big-endian", &options.BigEndian)
		u.Tip("Try this if the preview is all noise")
	} else if options.TerrainRGB || errors.Is(im.problem, heightmap.ErrColoured) {
		u.Toggle(body.Row(), "Its colours are Terrain-RGB", &options.TerrainRGB)
	}
	if im.problem != nil {
		u.Paragraph(&body, ui.Capitalised(im.problem.Error())+".", ui.Text(ui.Small, ui.Amber))
	} else {
		if im.fit != im.previewed {
			im.previewed = im.fit
			e.painter.SetImage(heightsPreview, ebiten.NewImageFromImage(im.preview()))
		}
		u.Image(frame, heightsPreview)
		width, height := im.grid.Sides(im.scale().Size)
		note := fmt.Sprintf("%d × %d samples become %d × %d m. About %.0f%% is cliff, in red, which nothing crosses.", im.grid.Width, im.grid.Height, width, height, 100*im.cliffs)
		for _, text := range append([]string{note}, im.grid.Notices...) {
			u.Paragraph(&body, ui.Capitalised(strings.TrimSuffix(text, "."))+".", ui.Text(ui.Small, ui.Dim))
		}
	}
	if e.confirmed(u, buttons, "Create", im.problem == nil, false) {
		e.replaceWith(f, "Importing", func() (*draft.Draft, error) {
			field, err := im.grid.Field(im.scale())
			return draft.Imported(arena.New(arena.NameOf(im.path), field)), err
		}, nothing)
	} else if options != im.options {
		e.readHeights(f, im.path, options)
	}
}
