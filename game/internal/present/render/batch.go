package render

import (
	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
)

// mesh is the triangles of one draw call.
type mesh struct {
	vertices []ebiten.Vertex
	indices  []uint32
}

func (m *mesh) reset() { m.vertices, m.indices = m.vertices[:0], m.indices[:0] }

func (m *mesh) add(dst, src vec, c tint, custom [4]float32) {
	m.vertices = append(m.vertices, ebiten.Vertex{
		DstX: float32(dst.X), DstY: float32(dst.Y), SrcX: float32(src.X), SrcY: float32(src.Y),
		ColorR: c.r, ColorG: c.g, ColorB: c.b, ColorA: c.a,
		Custom0: custom[0], Custom1: custom[1], Custom2: custom[2], Custom3: custom[3],
	})
}

// fan joins the last n vertices into triangles that share the first of them.
func (m *mesh) fan(n int) {
	first := uint32(len(m.vertices) - n)
	for i := uint32(2); i < uint32(n); i++ {
		m.indices = append(m.indices, first, first+i-1, first+i)
	}
}

// draw sends the mesh, if it has anything, and counts it.
func (m *mesh) draw(dst *ebiten.Image, shader *ebiten.Shader, o *ebiten.DrawTrianglesShaderOptions, stats *Stats) {
	if len(m.indices) > 0 {
		dst.DrawTrianglesShader32(m.vertices, m.indices, shader, o)
		stats.DrawCalls++
		stats.Triangles += len(m.indices) / 3
	}
}

// meshMark is how much a mesh held at some moment.
type meshMark struct{ vertices, indices int }

func (m *mesh) mark() meshMark { return meshMark{len(m.vertices), len(m.indices)} }

// split returns what was added between two marks, as a mesh of its own. It takes that part's indices over.
func (m *mesh) split(from, to meshMark) *mesh {
	indices := m.indices[from.indices:to.indices]
	if from.vertices > 0 {
		for i := range indices {
			indices[i] -= uint32(from.vertices)
		}
	}
	return &mesh{m.vertices[from.vertices:to.vertices], indices}
}

// quad is four corners in order round a shape.
type quad [4]vec

func cornersOf(b scene.Box) quad {
	return quad{b.Min, xy(b.Max.X, b.Min.Y), b.Max, xy(b.Min.X, b.Max.Y)}
}

func unitSquare() scene.Box { return scene.Around(vec{}, 1) }

// frame places a sprite: where its origin goes, and what become of its metre along X and along Y.
type frame struct{ pos, x, y vec }

func placed(pos vec, angle, scale float64) frame {
	x := scene.Polar(angle, scale)
	return frame{pos, x, x.Across()}
}

func (f frame) at(local vec) vec { return f.pos.Add(f.x.Scale(local.X)).Add(f.y.Scale(local.Y)) }

// local undoes at, for a frame whose axes are square to each other.
func (f frame) local(at vec) vec {
	return xy(at.Sub(f.pos).Dot(f.x)/f.x.Dot(f.x), at.Sub(f.pos).Dot(f.y)/f.y.Dot(f.y))
}

func (f frame) moved(x, y float64) frame { return frame{f.at(xy(x, y)), f.x, f.y} }

func (f frame) scaled(x, y float64) frame { return frame{f.pos, f.x.Scale(x), f.y.Scale(y)} }

func (f frame) turned(angle float64) frame {
	by := scene.Polar(angle, 1)
	return frame{f.pos, f.x.Along(by), f.y.Along(by)}
}

func (f frame) quad(local scene.Box) quad {
	q := cornersOf(local)
	for i := range q {
		q[i] = f.at(q[i])
	}
	return q
}

// sight says what becomes of a sprite where the viewer can't see.
type sight float32

const (
	// cutAway is alwaysSeen, but thins where the viewer does see.
	cutAway    sight = -2
	alwaysSeen sight = -1
	shaded     sight = 0
	concealed  sight = 1
)

// finish says how a sprite is coloured and lit.
type finish struct {
	body, neon tint
	// shine is from 0, lit by the world, to 1, as bright in any light.
	shine float32
	sight sight
}

// flat is the shine of a sprite whose own colours are left out.
const flat = 2

// lit is the finish of an ordinary thing.
func lit(neon tint) finish { return finish{body: white.paint(1), neon: neon, shine: 0.22} }

// glowing is the finish of an effect, which is its own light.
func glowing(c tint, s sight) finish { return finish{body: c, neon: c, shine: 1, sight: s} }

// batch gathers sprites, given in the world's coordinates, into one mesh.
type batch struct {
	mesh
	camera  Camera
	shows   scene.Box
	sprites []art.Sprite
	// texel is the scale of the sheet in use, and lightScale that of the light map.
	texel, lightScale float64
}

func (b *batch) near(pos vec, reach float64) bool { return b.shows.Touches(scene.Around(pos, reach)) }

func (b *batch) inLightMap(world vec) vec {
	return world.Sub(b.shows.Min).Scale(b.camera.Zoom * b.lightScale)
}

// pixels returns the metres that some pixels cover.
func (b *batch) pixels(n float64) float64 { return n / b.camera.Zoom }

// layer draws a part of a sprite's layer, given in the sprite's metres, to a quad. Light is read at litAt.
func (b *batch) layer(l art.Layer, density float64, part scene.Box, to, litAt *quad, c tint, shine float32, s sight) {
	if l.Rect.Empty() || c == (tint{}) {
		return
	}
	for i, local := range cornersOf(part) {
		light := b.inLightMap(litAt[i])
		src := vecOfPoint(l.Origin).Add(local.Scale(density)).Scale(b.texel)
		b.add(b.camera.ToScreen(to[i]), src, c, [4]float32{float32(light.X), float32(light.Y), shine, float32(s)})
	}
	b.fan(4)
}

// patch draws a part of a sprite to a quad, lit as if it lay at litAt.
func (b *batch) patch(id art.ID, part scene.Box, to, litAt quad, f finish) {
	s := &b.sprites[id]
	b.layer(s.Body, s.Density, part, &to, &litAt, f.body, f.shine, f.sight)
	if s.Neon.Rect.Empty() {
		return
	}
	// The neon is trimmed to what shows, so the quad is trimmed likewise.
	neon, size := extent(s.Neon, s.Density), part.Max.Sub(part.Min)
	neon.Min, neon.Max = xy(max(neon.Min.X, part.Min.X), max(neon.Min.Y, part.Min.Y)), xy(min(neon.Max.X, part.Max.X), min(neon.Max.Y, part.Max.Y))
	var inner quad
	for i, c := range cornersOf(neon) {
		u, v := (c.X-part.Min.X)/size.X, (c.Y-part.Min.Y)/size.Y
		inner[i] = to[0].Towards(to[1], u).Towards(to[3].Towards(to[2], u), v)
	}
	b.layer(s.Neon, s.Density, neon, &inner, &litAt, f.neon, 1, f.sight)
}

// extent returns a layer's bounds in its sprite's metres.
func extent(l art.Layer, density float64) scene.Box {
	r := l.Rect.Sub(l.Origin)
	return scene.Box{Min: vecOfPoint(r.Min).Scale(1 / density), Max: vecOfPoint(r.Max).Scale(1 / density)}
}

// sprite draws a whole sprite.
func (b *batch) sprite(id art.ID, at frame, f finish) { b.raised(id, at, at, f) }

// raised draws a sprite that stands above the ground, lit as if it lay at foot.
func (b *batch) raised(id art.ID, at, foot frame, f finish) {
	s := &b.sprites[id]
	whole := func(l art.Layer, c tint, shine float32) {
		if !l.Rect.Empty() {
			part := extent(l, s.Density)
			to, litAt := at.quad(part), foot.quad(part)
			b.layer(l, s.Density, part, &to, &litAt, c, shine, f.sight)
		}
	}
	whole(s.Body, f.body, f.shine)
	whole(s.Neon, f.neon, 1)
}

// fill draws a quad in one colour.
func (b *batch) fill(q quad, f finish) { b.patch(art.Solid, scene.Around(vec{}, 0.1), q, q, f) }

// blob draws a round effect sprite of the given radius.
func (b *batch) blob(id art.ID, pos vec, radius float64, f finish) {
	b.sprite(id, frame{pos, xy(radius, 0), xy(0, radius)}, f)
}

// spanning returns the frame that lays an effect sprite from one point to another.
func spanning(from, to vec, halfWidth float64) frame {
	half := to.Sub(from).Scale(0.5)
	return frame{from.Add(half), half, half.Unit().Across().Scale(halfWidth)}
}

// beam draws a neon line whose halo reaches the given distance, or at least far enough for the line to show.
func (b *batch) beam(from, to vec, halo float64, f finish) {
	q := spanning(from, to, max(halo, b.pixels(3.5))).quad(unitSquare())
	b.patch(art.Beam, beamPart(), q, q, f)
}

// beamPart is a slice from the middle of art.Beam, which can be stretched to any length.
func beamPart() scene.Box { return scene.Box{Min: xy(-0.1, -1), Max: xy(0.1, 1)} }

// stripe paints a box on the ground, with smooth sides.
func (b *batch) stripe(box frame, c tint) {
	q := box.quad(unitSquare())
	b.patch(art.Disc, scene.Box{Min: xy(0, -1.05), Max: xy(0, 1.05)}, q, q, finish{body: c})
}

// skirt visits the quads that ring a box out to a reach. Each comes with its part of the square from -1 to 1, in
// which the box is the origin, so that a round gradient wraps the box.
func skirt(box frame, reach float64, visit func(part scene.Box, to quad)) {
	edgesX := [4]float64{-1 - reach/box.x.Len(), -1, 1, 1 + reach/box.x.Len()}
	edgesY := [4]float64{-1 - reach/box.y.Len(), -1, 1, 1 + reach/box.y.Len()}
	parts := [4]float64{-1, 0, 0, 1}
	for j := range 3 {
		for i := range 3 {
			if i != 1 || j != 1 {
				visit(scene.Box{Min: xy(parts[i], parts[j]), Max: xy(parts[i+1], parts[j+1])},
					box.quad(scene.Box{Min: xy(edgesX[i], edgesY[j]), Max: xy(edgesX[i+1], edgesY[j+1])}))
			}
		}
	}
}

// contactShadow darkens the ground around a box.
func (b *batch) contactShadow(box frame, reach, opacity float64, s sight) {
	f := glowing(black.paint(opacity), s)
	skirt(box, reach, func(part scene.Box, to quad) { b.patch(art.Glow, part, to, to, f) })
}

// silhouette draws the shape of a sprite's body in one colour.
func (b *batch) silhouette(id art.ID, at frame, c tint) {
	b.sprite(id, at, finish{body: c, shine: flat})
}
