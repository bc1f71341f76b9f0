package paint

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"hypersomnia/game/internal/present/ui/display"
)

// Painter draws display lists. It is not safe for concurrent use.
type Painter struct {
	*fonts
	white  *ebiten.Image
	images map[string]*ebiten.Image
	mesh   mesh

	// Where the list being drawn lands: pixels a unit, and the pixel of its origin.
	scale  float32
	origin display.Point
}

// New returns a Painter. An index of the system's fonts is kept in cacheDir,
// once some text needs a script that the built-in fonts lack.
func New(cacheDir string) (*Painter, error) {
	f, err := newFonts(cacheDir)
	if err != nil {
		return nil, err
	}
	white := ebiten.NewImage(3, 3)
	white.Fill(color.White)
	return &Painter{fonts: f, white: white, images: map[string]*ebiten.Image{}}, nil
}

// SetImage names an image for Image operations; nil forgets the name. An unknown name draws nothing.
func (p *Painter) SetImage(name string, img *ebiten.Image) {
	if img == nil {
		delete(p.images, name)
		return
	}
	p.images[name] = img
}

// Draw draws the list as large as fits in dst, centred.
func (p *Painter) Draw(dst *ebiten.Image, list *display.List) {
	if len(list.Ops) == 0 {
		return
	}
	bounds := dst.Bounds()
	w, h := float32(bounds.Dx()), float32(bounds.Dy())
	p.scale = min(w/list.W, h/list.H)
	p.origin = display.Point{X: float32(bounds.Min.X) + (w-list.W*p.scale)/2, Y: float32(bounds.Min.Y) + (h-list.H*p.scale)/2}

	target := dst
	for i := range list.Ops {
		switch op := &list.Ops[i]; op.Kind {
		case display.Clip:
			p.flush(target)
			r := p.rect(op.Rect)
			target = dst.SubImage(image.Rect(int(r.X), int(r.Y), int(r.Right()), int(r.Bottom()))).(*ebiten.Image)
		case display.Text:
			p.flush(target)
			p.text(target, op)
		case display.Image:
			p.flush(target)
			p.image(target, op)
		default:
			p.shape(op)
		}
	}
	p.flush(target)
}

func (p *Painter) point(at display.Point) display.Point {
	return display.Point{X: p.origin.X + at.X*p.scale, Y: p.origin.Y + at.Y*p.scale}
}

// rect lands r on whole pixels, and keeps a thin one from vanishing.
func (p *Painter) rect(r display.Rect) display.Rect {
	lo, hi := p.point(display.Point{X: r.X, Y: r.Y}), p.point(display.Point{X: r.Right(), Y: r.Bottom()})
	x, y := round(lo.X), round(lo.Y)
	return display.Rect{X: x, Y: y, W: max(round(hi.X)-x, 1), H: max(round(hi.Y)-y, 1)}
}

func round(x float32) float32 { return float32(math.Round(float64(x))) }

func (p *Painter) shape(op *display.Op) {
	m, r := &p.mesh, p.rect(op.Rect)
	size, cut := op.Size*p.scale, round(op.Cut*p.scale)
	m.path = m.path[:0]
	for _, at := range op.Points {
		m.path = append(m.path, p.point(at))
	}
	switch op.Kind {
	case display.Box:
		m.bevelled(r, cut)
		m.fill(func(at display.Point) rgba { return mix(op.Colour, op.To, (at.Y-r.Y)/r.H) })
	case display.Sweep:
		m.bevelled(r, 0)
		m.fill(func(at display.Point) rgba { return mix(op.Colour, op.To, (at.X-r.X)/r.W) })
	case display.Outline:
		width := max(float32(int(size)), 1)
		m.bevelled(r.Inset(width/2, width/2), cut)
		m.stroke(true, width, op.Colour)
	case display.Glow:
		m.bevelled(r, cut)
		m.band(true, stop{0, op.Colour}, stop{size * 0.35, op.Colour.Fade(0.35)}, stop{size, op.Colour.Fade(0)})
	case display.Disc:
		m.ellipse(p.point(op.Rect.Centre()), op.Rect.W*p.scale/2, op.Rect.H*p.scale/2)
		m.smoothFill(op.Colour)
	case display.Polygon:
		m.smoothFill(op.Colour)
	case display.Line:
		closed := len(m.path) > 2 && m.path[0] == m.path[len(m.path)-1]
		if closed {
			m.path = m.path[1:]
		}
		if cut > 0 {
			m.halo(closed, cut+size/2, op.Colour)
		}
		m.stroke(closed, size, op.Colour)
	}
}

func (p *Painter) flush(dst *ebiten.Image) {
	if m := &p.mesh; len(m.indices) > 0 {
		dst.DrawTriangles32(m.vertices, m.indices, p.white, &ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha})
		m.vertices, m.indices = m.vertices[:0], m.indices[:0]
	}
}

// maxGlyphPixels bounds the glyph cache against a list with a tiny canvas.
const maxGlyphPixels = 512

func (p *Painter) text(dst *ebiten.Image, op *display.Op) {
	// The shaper spaces a fractional size as the next whole one, which would outgrow the measured width.
	size := float32(int(op.Size*p.scale + 0.05))
	if size < 1 || size > maxGlyphPixels {
		return
	}
	at := p.point(display.Point{X: op.Rect.X, Y: op.Rect.Centre().Y})
	if op.Align != display.Left {
		spare := op.Rect.W*p.scale - p.Width(op.Text, op.Font, size)
		at.X += spare * float32(op.Align) / float32(display.Right)
	}
	face := p.face(op.Text, op.Font, size)
	// Capitals are centred, whichever fonts the line draws on.
	const halfCapital = 0.36
	baseline := round(at.Y + size*halfCapital)
	var options text.DrawOptions
	options.GeoM.Translate(float64(round(at.X)), float64(baseline)-face.Metrics().HAscent)
	tint(&options.ColorScale, op.Colour)
	text.Draw(dst, op.Text, face, &options)
}

func (p *Painter) image(dst *ebiten.Image, op *display.Op) {
	img := p.images[op.Text]
	if img == nil {
		return
	}
	r, size := p.rect(op.Rect), img.Bounds().Size()
	scale := min(r.W/float32(size.X), r.H/float32(size.Y))
	r = r.Centred(float32(size.X)*scale, float32(size.Y)*scale)
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	options.GeoM.Scale(float64(scale), float64(scale))
	options.GeoM.Translate(float64(r.X), float64(r.Y))
	tint(&options.ColorScale, op.Colour)
	dst.DrawImage(img, &options)
}

func tint(scale *ebiten.ColorScale, colour display.Colour) {
	c := premultiply(colour)
	scale.Scale(c[0], c[1], c[2], c[3])
}
