package art

import (
	"image/color"

	"hypersomnia/game/internal/sim/arena"
)

// Palette chooses the colours that carry meaning. The zero value is the standard one.
type Palette struct {
	// ColourBlind sets the teams apart by blue against yellow and by brightness, never by red or green.
	ColourBlind bool
}

// Team returns a faction's colour, and a pale grey for no team.
func (p Palette) Team(team arena.Team) color.RGBA {
	switch {
	case team == arena.Metropolis && p.ColourBlind:
		return color.RGBA{60, 140, 255, 255}
	case team == arena.Metropolis:
		return color.RGBA{40, 214, 255, 255}
	case team == arena.Resistance && p.ColourBlind:
		return color.RGBA{255, 222, 40, 255}
	case team == arena.Resistance:
		return color.RGBA{255, 92, 54, 255}
	}
	return color.RGBA{206, 214, 232, 255}
}

// rgb is a paint, written 0xRRGGBB.
type rgb uint32

// The paints that many sprites share.
const (
	ink      rgb = 0x0a0c14
	rubber   rgb = 0x1d2029
	gunmetal rgb = 0x414859
	slate    rgb = 0x5f6a82
	steel    rgb = 0x9aa7bf
	ceramic  rgb = 0xdde6f5
	leather  rgb = 0x6b4630
	timber   rgb = 0xa9743f
	khaki    rgb = 0xb59a6c
	olive    rgb = 0x69753f
	hazard   rgb = 0xf5c233
	white    rgb = 0xffffff
	ember    rgb = 0xff7a26
	mint     rgb = 0x46ffa6
	violet   rgb = 0xc070ff
)

// texel is a premultiplied colour, with channels from 0 to 1.
type texel struct{ r, g, b, a float32 }

func (c rgb) texel() texel {
	return texel{float32(c>>16&255) / 255, float32(c>>8&255) / 255, float32(c&255) / 255, 1}
}

// times returns the paint made lighter or darker.
func (c rgb) times(k float32) rgb {
	t := c.texel().lit(k)
	return rgb(toByte(t.r))<<16 | rgb(toByte(t.g))<<8 | rgb(toByte(t.b))
}

func (t texel) lit(k float32) texel { return texel{t.r * k, t.g * k, t.b * k, t.a} }

func (t texel) towards(u texel, k float32) texel {
	return texel{t.r + (u.r-t.r)*k, t.g + (u.g-t.g)*k, t.b + (u.b-t.b)*k, t.a + (u.a-t.a)*k}
}

func (t texel) put(pix []byte) {
	pix[0], pix[1], pix[2], pix[3] = toByte(t.r), toByte(t.g), toByte(t.b), toByte(t.a)
}

func toByte(v float32) uint8 { return uint8(unit(v)*255 + 0.5) }
