package render

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
)

// A map's own images lie in one sheet, which is made when the first is drawn. Each has a slot, with itself at the
// top and its smaller copies in a row beneath, all bordered by what comes next when it repeats.
const (
	imageLevels      = 4
	imageBorder      = 1 << (imageLevels - 1)
	imageSlotWidth   = arena.MaxImageSide + 2*imageBorder
	imageSlotHeight  = imageSlotWidth * 3 / 2
	imageSlotsAcross = 4
)

type imageSlot struct {
	png  string
	size vec // in pixels; zero if it can't be decoded
	mean tint
	used uint64
}

// imageCache keeps the images that were drawn last, of any map.
type imageCache struct {
	sheet *ebiten.Image
	slots [arena.MaxImages]imageSlot
	clock uint64
}

// imageCorner returns where a level of a slot starts, its border included.
func imageCorner(slot, level int) image.Point {
	corner := image.Pt(slot%imageSlotsAcross*imageSlotWidth, slot/imageSlotsAcross*imageSlotHeight)
	if level == 0 {
		return corner
	}
	return corner.Add(image.Pt(imageSlotWidth-imageSlotWidth>>(level-1), imageSlotWidth))
}

// fetch returns the slot of an image, and loads it if it is new.
func (c *imageCache) fetch(source *arena.Image) int {
	c.clock++
	oldest := 0
	for i := range c.slots {
		s := &c.slots[i]
		if s.png == source.PNG {
			s.png, s.used = source.PNG, c.clock // the very same string compares at once
			return i
		}
		if s.used < c.slots[oldest].used {
			oldest = i
		}
	}
	c.slots[oldest] = imageSlot{png: source.PNG, used: c.clock}
	if pixels, err := source.Pixels(); err == nil {
		c.load(oldest, pixels)
	}
	return oldest
}

func (c *imageCache) load(slot int, pixels image.Image) {
	if c.sheet == nil {
		c.sheet = newTexture(image.Pt(imageSlotsAcross*imageSlotWidth, arena.MaxImages/imageSlotsAcross*imageSlotHeight))
	}
	size := pixels.Bounds().Size()
	plain := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(plain, plain.Rect, pixels, pixels.Bounds().Min, draw.Src)
	// A small image is enlarged by a whole number, so that its pixels stay crisp.
	times := arena.MaxImageSide / max(size.X, size.Y)
	level, mean := image.NewRGBA(image.Rect(0, 0, imageSlotWidth, imageSlotWidth)), tint{}
	wrap := func(at, side int) int { return (at + imageBorder*(side*times-1)) % (side * times) / times }
	for y := range imageSlotWidth {
		for x := range imageSlotWidth {
			level.SetRGBA(x, y, plain.RGBAAt(wrap(x, size.X), wrap(y, size.Y)))
		}
	}
	for y := range size.Y {
		for x := range size.X {
			mean = mean.plus(tintOf(plain.RGBAAt(x, y)))
		}
	}
	c.slots[slot].size, c.slots[slot].mean = vecOfPoint(size.Mul(times)), mean.times(1/float64(size.X*size.Y))
	for i := range imageLevels {
		c.sheet.SubImage(level.Rect.Add(imageCorner(slot, i))).(*ebiten.Image).WritePixels(level.Pix)
		level = art.Halve(level)
	}
}

func tintOf(c color.RGBA) tint {
	return tint{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255, float32(c.A) / 255}
}

// drawImages draws the textures or the pictures in view. They take a draw call of their own, and split the sprites' in two.
func (p *Pane) drawImages(m *arena.Map, kind arena.Kind) {
	var plain []func()
	start := p.mark()
	for _, o := range p.byKind[kind] {
		box := p.atLeast(boxOf(o), 0.7)
		if int(o.Image) >= len(m.Images) {
			plain = append(plain, func() { p.drawNoImage(o) })
			continue
		}
		source := &m.Images[o.Image]
		slot := p.view.images.fetch(source)
		loaded := &p.view.images.slots[slot]
		switch width := source.Span.Float(); {
		case loaded.size == vec{}:
		case kind == arena.Picture:
			p.imagePatch(slot, unitSquare(), box.quad(unitSquare()), 0.5)
		case !p.repeat(box, xy(width, width*loaded.size.Y/loaded.size.X), func(part scene.Box, to quad) { p.imagePatch(slot, part, to, 0) }):
			plain = append(plain, func() { p.fill(box.quad(unitSquare()), finish{body: loaded.mean}) })
		}
	}
	if end := p.mark(); end != start {
		p.imageRuns = append(p.imageRuns, [2]meshMark{start, end})
	}
	for _, draw := range plain {
		draw()
	}
}

// imagePatch draws a part of an image, which is the square from -1 to 1, staying some texels within its edge.
func (p *Pane) imagePatch(slot int, part scene.Box, to quad, within float64) {
	size, level := p.view.images.slots[slot].size, 0
	texels := size.X * (part.Max.X - part.Min.X) / 2 / (to[1].Sub(to[0]).Len() * p.camera.Zoom * p.options.Quality.scale())
	for ; texels > 1.7 && level < imageLevels-1; level++ {
		texels, size = texels/2, size.Scale(0.5)
	}
	middle := vecOfPoint(imageCorner(slot, level).Add(image.Pt(imageBorder>>level, imageBorder>>level))).Add(size.Scale(0.5))
	for i, local := range cornersOf(part) {
		light := p.inLightMap(to[i])
		src := middle.Add(xy(local.X*(size.X/2-within), local.Y*(size.Y/2-within)))
		p.add(p.camera.ToScreen(to[i]), src, white.paint(1), [4]float32{float32(light.X), float32(light.Y)})
	}
	p.fan(4)
}

// drawNoImage stands in where there is no image to show, as in a preview: a chequer, or a framed moon.
func (p *Pane) drawNoImage(o *arena.Object) {
	box := p.atLeast(boxOf(o), 0.7)
	if o.Kind == arena.Texture {
		p.cover(art.Tiles, box, xy(8, 8), finish{body: magenta.paint(1)}, white)
		return
	}
	p.fill(box.quad(unitSquare()), finish{body: hue(0x38487c).paint(1)})
	p.sprite(art.RoofSign, box.scaled(0.8, 0.8), lit(white.light(1)))
}
