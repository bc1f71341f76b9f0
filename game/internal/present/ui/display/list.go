package display

// Colour is 0xRRGGBBAA, not premultiplied.
type Colour uint32

// RGB is an opaque colour.
func RGB(r, g, b uint8) Colour { return Colour(r)<<24 | Colour(g)<<16 | Colour(b)<<8 | 0xff }

// Fade multiplies the colour's opacity by share, taken between 0 and 1.
func (c Colour) Fade(share float32) Colour {
	return c&^0xff | Colour(float32(c&0xff)*min(max(share, 0), 1))
}

// Kind says what an Op draws. The values are stored in recordings.
type Kind uint8

// The kinds of Op. Cut bevels a box's top left and bottom right corners.
const (
	Box     Kind = iota // fills Rect, from Colour at the top to To at the bottom
	Sweep               // fills Rect, from Colour at the left to To at the right
	Outline             // a line of width Size around Rect
	Glow                // light that reaches Size outwards from Rect
	Disc                // the ellipse in Rect
	Line                // through Points, of width Size, with a halo of width Cut
	Polygon             // convex, through Points
	Text                // Text, of height Size, aligned in Rect and centred vertically
	Image               // the painter's image named Text, fitted into Rect and tinted
	Clip                // confines what follows to Rect
	kindCount
)

// Font is one of the interface's typefaces.
type Font uint8

// The typefaces.
const (
	Regular Font = iota
	Bold
	Mono
	FontCount
)

// Align is where text lies across its rectangle.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Centre
	Right
	alignCount
)

// Op is one thing to draw.
type Op struct {
	Kind       Kind
	Font       Font
	Align      Align
	Rect       Rect
	Colour, To Colour
	Size, Cut  float32
	Text       string
	Points     []Point
	// Private marks what would give away a password or an address. It is drawn,
	// but never encoded.
	Private bool
}

// List is a frame of the interface, back to front, on a canvas of W by H units.
type List struct {
	W, H float32
	Ops  []Op
}
