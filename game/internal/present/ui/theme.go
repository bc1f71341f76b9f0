package ui

import "hypersomnia/game/internal/present/ui/display"

// Rect is the display list's, so that screens need not import it.
type Rect = display.Rect

// Point is the display list's.
type Point = display.Point

// Colour is the display list's.
type Colour = display.Colour

// The size of an ordinary widget, and the space between two.
const (
	RowHeight = display.RowHeight
	Gap       = display.Gap
)

// The palette.
const (
	Night   Colour = 0x070914ff // behind everything
	Glass   Colour = 0x0b1022f0 // panels
	Smoke   Colour = 0x070a18b8 // behind text that lies over the world
	Well    Colour = 0x050813e6 // fields, lists and tracks
	Raised  Colour = 0x18223fe6 // buttons
	Edge    Colour = 0x2c3c68ff
	Ink     Colour = 0xe6efffff
	Dim     Colour = 0x8d9dc4ff
	White   Colour = 0xffffffff
	Cyan    Colour = 0x2de2ffff
	Magenta Colour = 0xff3ea5ff
	Violet  Colour = 0xa583ffff
	Green   Colour = 0x4dffa6ff
	Amber   Colour = 0xffc247ff
	Red     Colour = 0xff5468ff
)

// Text sizes, in units.
const (
	Tiny    = 11
	Small   = 13
	Normal  = 16
	Heading = 22
	Huge    = 40
)

const (
	bevel   = 7
	padding = 12
)

// Style says how text looks. The zero Style is ordinary text, aligned left.
type Style struct {
	Size   float32
	Colour Colour
	Font   display.Font
	Align  display.Align
	// Private keeps the text out of recordings.
	Private bool
	// Shadow keeps the text readable over the world.
	Shadow bool
}

// Text is a Style of the given size and colour.
func Text(size float32, colour Colour) Style { return Style{Size: size, Colour: colour} }

// Bold is s in the bold face.
func (s Style) Bold() Style { s.Font = display.Bold; return s }

// Mono is s in the fixed-width face.
func (s Style) Mono() Style { s.Font = display.Mono; return s }

// Centred is s centred across its rectangle.
func (s Style) Centred() Style { s.Align = display.Centre; return s }

// Right is s aligned right.
func (s Style) Right() Style { s.Align = display.Right; return s }

// Shadowed is s with a shadow.
func (s Style) Shadowed() Style { s.Shadow = true; return s }

// LineHeight is the distance between two lines of text in this style.
func (s Style) LineHeight() float32 { return float32(int(s.filled().Size*1.35 + 0.5)) }

func (s Style) filled() Style {
	if s.Size == 0 {
		s.Size = Normal
	}
	if s.Colour == 0 {
		s.Colour = Ink
	}
	return s
}

// RGB is an opaque colour.
func RGB(r, g, b uint8) Colour { return display.RGB(r, g, b) }
