package render

import (
	"context"
	"embed"
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/ui/paint"
	"hypersomnia/game/internal/sim/arena"
)

//go:embed shaders
var shaderFiles embed.FS

// View holds what all panes share: sprites, shaders and baked ground. Only the drawing goroutine may use it.
type View struct {
	painter               *paint.Painter
	sprites               []art.Sprite
	sheets                [art.Levels]*ebiten.Image
	sprite                litShader
	light, smooth, double *ebiten.Shader
	ground                *groundCache
	images                imageCache
	icons                 map[art.ID]*ebiten.Image
	previews              [arena.KindCount]*ebiten.Image
}

// New paints the art and compiles the shaders. The painter letters name tags and labels.
// Any goroutine may call it.
func New(ctx context.Context, painter *paint.Painter) (*View, error) {
	atlas, err := art.NewAtlas(ctx)
	if err != nil {
		return nil, err
	}
	v := &View{painter: painter, sprites: atlas.Sprites, icons: map[art.ID]*ebiten.Image{}}
	for level, sheet := range atlas.Sheets {
		v.sheets[level] = upload(sheet)
	}
	if v.sprite, err = compileLit("sprite"); err != nil {
		return nil, err
	}
	if v.light, err = compile("light"); err != nil {
		return nil, err
	}
	if v.smooth, err = compile("common", "stretch"); err != nil {
		return nil, err
	}
	if v.double, err = compile("double"); err != nil {
		return nil, err
	}
	v.ground, err = newGroundCache()
	return v, err
}

// compile joins files into one shader, since Kage has no imports.
func compile(names ...string) (*ebiten.Shader, error) {
	source := []byte("//kage:unit pixels\npackage main\n")
	for _, name := range names {
		part, err := shaderFiles.ReadFile("shaders/" + name + ".kage")
		if err != nil {
			return nil, err
		}
		source = append(source, part...)
	}
	shader, err := ebiten.NewShader(source)
	if err != nil {
		return nil, fmt.Errorf("shader %v: %w", names, err)
	}
	return shader, nil
}

// newTexture returns an image that stays out of Ebitengine's own atlas.
func newTexture(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

func upload(src *image.RGBA) *ebiten.Image {
	img := newTexture(src.Rect.Size())
	img.WritePixels(src.Pix)
	return img
}

// Icon returns a sprite's body at its finest. The art.Icon sprites are white, to be tinted.
func (v *View) Icon(id art.ID) *ebiten.Image {
	if v.icons[id] == nil {
		body := v.sprites[id].Body.Rect
		// An image of its own gets mipmaps, and so stays smooth however small it is drawn.
		v.icons[id] = ebiten.NewImage(body.Dx()+2, body.Dy()+2)
		var o ebiten.DrawImageOptions
		o.GeoM.Translate(1, 1)
		v.icons[id].DrawImage(v.sheets[0].SubImage(body).(*ebiten.Image), &o)
	}
	return v.icons[id]
}
