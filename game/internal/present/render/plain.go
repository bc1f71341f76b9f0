package render

import (
	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/sim/arena"
)

// drawPlain draws the scenery that has no art of its own as translucent shapes, each kind in its own colour.
func (p *Pane) drawPlain() {
	for _, o := range p.objects {
		if o.Kind < arena.Roof {
			continue
		}
		box, f := p.atLeast(boxOf(o), 1.2), lit(tint{})
		f.body = hue(0x808080 | uint32(o.Kind)*0x2f6b1d&0x7f7f7f).paint(0.6)
		if o.Kind.Form() == arena.Round {
			p.sprite(art.Disc, box, f)
		} else {
			q := box.quad(unitSquare())
			p.patch(art.BarrierPanel, unitSquare(), q, q, f)
		}
	}
}
