package render

import (
	"image/color"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
)

// sunward points to the sun or the moon, up and to the right at any hour, since the sprites are painted lit from there.
func sunward() vec { return xy(0.6, -0.8) }

// sky is the light of a time of day.
type sky struct {
	// ambient fills the light map, which holds half the light, so that lamps can make things brighter than their paint.
	ambient color.RGBA
	// tops lights roofs and the tops of walls, which are above the lamps and the shadows.
	tops hue
	// lamps is how much of a lamp's light shows.
	lamps float64
	// shadows are so long for each metre of height, and shade is their colour.
	shadows float64
	shade   tint
	// relief is how much slopes are exaggerated: seen from straight above, true ones look flat.
	// Those that face the sun turn yellow by warmth, and the others blue.
	relief, warmth float64
}

func skyAt(t arena.TimeOfDay) sky {
	switch t {
	case arena.Day:
		return sky{color.RGBA{138, 135, 124, 0}, 0xfffaf0, 0.2, 0.4, hue(0x0c1430).paint(0.3), 3, 0.22}
	case arena.Dusk:
		return sky{color.RGBA{134, 102, 80, 0}, 0xf8c8a0, 0.45, 0.95, hue(0x1c1040).paint(0.3), 4.4, 0.5}
	default:
		return sky{ambient: color.RGBA{62, 70, 96, 0}, tops: 0x8f9ac4, lamps: 1, relief: 2.6}
	}
}

// skylit is the finish of a top of some paint.
func (p *Pane) skylit(paint hue, neon tint) finish {
	return finish{body: paint.paint(1).tinted(p.sky.tops), neon: neon, shine: 1, sight: alwaysSeen}
}

// shadowOf returns where the sun throws the shadow of something at a height.
func (p *Pane) shadowOf(f frame, height float64) frame {
	return frame{f.pos.Sub(sunward().Scale(height * p.sky.shadows)), f.x, f.y}
}

// drawSunShadows draws the shadows of the scenery. They are short and pale, unlike those of sight.
func (p *Pane) drawSunShadows() {
	if p.sky.shadows == 0 || p.camera.Zoom < farZoom/2 {
		return
	}
	shade := glowing(p.sky.shade, shaded)
	for _, o := range p.objects {
		height, box := heightOf(o), boxOf(o)
		far := p.shadowOf(box, height)
		switch {
		case height == 0 || o.Kind == arena.Fence || o.Kind == arena.Roof || o.Kind.Role() == arena.Opening:
		case o.Kind.Is(arena.Trunked):
			id, _, turn := crownOf(o)
			p.silhouette(id, far.turned(turn), shade.body)
		case o.Kind.Form() == arena.Boxy:
			foot, top := box.quad(unitSquare()), far.quad(unitSquare())
			for i := range foot {
				if j := (i + 1) % 4; foot[i].Sub(foot[j]).Across().Dot(sunward()) < 0 {
					p.fill(quad{foot[i], foot[j], top[j], top[i]}, shade)
				}
			}
		default:
			// Half a disc, and the band that leads to it.
			radius := 0.48 * (box.x.Len() + box.y.Len())
			end, half := frame{far.pos, sunward().Scale(-radius), sunward().Across().Scale(radius)}, scene.Box{Min: xy(0, -1.05), Max: xy(1.05, 1.05)}
			tip, band := end.quad(half), spanning(box.pos, far.pos, 1.05*radius).quad(unitSquare())
			p.patch(art.Disc, half, tip, tip, shade)
			p.patch(art.Disc, scene.Box{Min: xy(0, -1.05), Max: xy(0, 1.05)}, band, band, shade)
		}
	}
}
