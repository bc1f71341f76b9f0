package render

import (
	"image/color"

	"hypersomnia/game/internal/present/ui/display"
	"hypersomnia/game/internal/sim/arena"
)

// tint is a premultiplied colour. Channels may exceed 1, and with no alpha it adds light.
type tint struct{ r, g, b, a float32 }

// hue is a colour written 0xRRGGBB.
type hue uint32

const (
	white   hue = 0xffffff
	black   hue = 0x000000
	fire    hue = 0xff8a30
	spark   hue = 0xffd08a
	lamp    hue = 0xfff0cf
	blood   hue = 0x6e1028
	alarm   hue = 0xff2840
	violet  hue = 0xc070ff
	mint    hue = 0x46ffa6
	azure   hue = 0x8fb8ff
	gold    hue = 0xffc64a
	magenta hue = 0xff5ad0
)

func hueOf(c [3]uint8) hue { return hue(c[0])<<16 | hue(c[1])<<8 | hue(c[2]) }

func hueOfRGBA(c color.RGBA) hue { return hueOf([3]uint8{c.R, c.G, c.B}) }

// paint returns the hue as a colour that covers what is beneath.
func (h hue) paint(opacity float64) tint {
	t := h.light(opacity)
	t.a = float32(opacity)
	return t
}

// light returns the hue as a colour that adds to what is beneath.
func (h hue) light(strength float64) tint {
	k := float32(strength) / 255
	return tint{float32(h>>16&255) * k, float32(h>>8&255) * k, float32(h&255) * k, 0}
}

// shade returns the hue as opaque paint, made lighter or darker.
func (h hue) shade(brightness float64) tint { return h.light(brightness).plus(black.paint(1)) }

func (h hue) text(opacity float64) display.Colour {
	return display.Colour(h<<8 | 255).Fade(float32(opacity))
}

func (t tint) plus(u tint) tint { return tint{t.r + u.r, t.g + u.g, t.b + u.b, t.a + u.a} }

func (t tint) times(k float64) tint {
	return tint{t.r * float32(k), t.g * float32(k), t.b * float32(k), t.a * float32(k)}
}

// tinted multiplies by a hue.
func (t tint) tinted(h hue) tint {
	u := h.light(1)
	return tint{t.r * u.r, t.g * u.g, t.b * u.b, t.a}
}

func (p *Pane) teamHue(team arena.Team) hue { return hueOfRGBA(p.options.Palette.Team(team)) }

// clamp holds a share between 0 and 1.
func clamp(share float64) float64 { return min(max(share, 0), 1) }

// dice gives numbers that look random but follow from its seed, so that a particle needs no memory.
type dice uint64

// roll returns the next number, from lo to hi.
func (d *dice) roll(lo, hi float64) float64 {
	*d = *d*6364136223846793005 + 1442695040888963407
	bits := uint64(*d^*d>>29) * 0xbf58476d1ce4e5b9
	return lo + (hi-lo)*float64(bits>>11)/(1<<53)
}

// diceAt seeds dice with an object's place.
func diceAt(o *arena.Object) dice { return dice(uint32(o.Pos.X))<<32 | dice(uint32(o.Pos.Y)) }
