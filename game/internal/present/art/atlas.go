package art

import (
	"context"
	"fmt"
	"image"
	"image/draw"
	"runtime"
	"sync"
	"sync/atomic"

	"hypersomnia/game/rectpack"
)

const (
	// Density is the pixels a metre of the finest sprites.
	Density = 96
	// Levels is the number of sheets in an atlas, each half the size of the one before.
	Levels = 4
	// grid aligns and separates the layers, so that they don't bleed together in the coarsest sheet.
	grid = 1 << (Levels - 1)
)

// Sprite says where a picture's layers are in the atlas.
type Sprite struct {
	Body, Neon Layer
	// Density is the picture's pixels a metre in the finest sheet.
	Density float64
}

// Layer is a part of the finest sheet. A sprite that lacks the layer has an empty Rect.
type Layer struct {
	Rect image.Rectangle
	// Origin is the place in the sheet of the sprite's own (0, 0).
	Origin image.Point
}

// Atlas holds all the sprites.
type Atlas struct {
	// Sheets have premultiplied alpha. Neon has colour and no alpha.
	Sheets  [Levels]*image.RGBA
	Sprites []Sprite // by ID
}

// NewAtlas paints and packs every sprite, on all cores.
func NewAtlas(ctx context.Context) (*Atlas, error) {
	recipes := recipes()
	a, painted := &Atlas{Sprites: make([]Sprite, len(recipes))}, make([][2]*image.RGBA, len(recipes))
	var next atomic.Int32
	var painters sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), 4) {
		painters.Go(func() {
			var c canvas
			for id := next.Add(1) - 1; id < int32(len(recipes)) && ctx.Err() == nil; id = next.Add(1) - 1 {
				r := recipes[id]
				c.reset(r.width, r.height, r.density)
				r.paint(&c)
				painted[id][0], painted[id][1] = c.layers()
			}
		})
	}
	if painters.Wait(); ctx.Err() != nil {
		return nil, ctx.Err()
	}

	var images []*image.RGBA
	var layers []*Layer
	var sizes []image.Point
	for id := range a.Sprites {
		s := &a.Sprites[id]
		s.Density = float64(recipes[id].density)
		for i, layer := range []*Layer{&s.Body, &s.Neon} {
			if img := painted[id][i]; img != nil {
				images, layers, sizes = append(images, img), append(layers, layer), append(sizes, img.Rect.Size())
			}
		}
	}
	margin := image.Pt(grid, grid)
	layout, err := rectpack.Pack(sizes, rectpack.Options{Max: image.Pt(4096, 2048).Sub(margin.Mul(2)), Gutter: grid})
	if err != nil {
		return nil, fmt.Errorf("packing the sprites: %w", err)
	}
	a.Sheets[0] = image.NewRGBA(image.Rectangle{Max: layout.Size.Add(margin.Mul(2))})
	for i, img := range images {
		r := layout.Rects[i].Add(margin)
		*layers[i] = Layer{Rect: r, Origin: r.Min.Sub(img.Rect.Min)}
		draw.Draw(a.Sheets[0], r, img, img.Rect.Min, draw.Src)
	}
	for level := 1; level < Levels; level++ {
		a.Sheets[level] = Halve(a.Sheets[level-1])
	}
	return a, nil
}

// Halve averages each 2 x 2 block of pixels.
func Halve(src *image.RGBA) *image.RGBA {
	dst := image.NewRGBA(image.Rectangle{Max: src.Rect.Size().Div(2)})
	for y := range dst.Rect.Dy() {
		above, below := src.Pix[2*y*src.Stride:], src.Pix[(2*y+1)*src.Stride:]
		row := dst.Pix[y*dst.Stride:][:dst.Stride]
		for i := range row {
			j := i + i&^3
			row[i] = uint8((int(above[j]) + int(above[j+4]) + int(below[j]) + int(below[j+4]) + 2) / 4)
		}
	}
	return dst
}
