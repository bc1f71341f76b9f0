package render

import (
	"image"
	"math"
	"weak"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/zeebo/xxh3"

	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
)

// The ground is cut into square tiles, baked on the graphics card into slots of one large image. Each level of
// detail has tiles twice as wide as the one before, in as many pixels, so a frame needs about as many tiles at any
// zoom and on any map.
const (
	tileMetres = 4 // at level 0
	tilePixels = tileMetres * art.GroundDensity
	slotPixels = tilePixels + 2 // with a border for smooth sampling
	slotsASide = 21
	// maxTiles is the most that a pane shows before it takes a coarser level. It leaves room for other panes.
	maxTiles = 260
	// stagingRows is the height of the image through which samples reach the card.
	stagingRows = 2048
)

// tileKey names a tile. The weak pointer lets a map that is no longer played be freed.
type tileKey struct {
	field weak.Pointer[terrain.Field]
	tile
	hour arena.TimeOfDay
}

type slot struct {
	key      tileKey
	revision uint32
	digest   uint64 // of the samples that it was baked from
	used     uint64
}

type groundCache struct {
	bake                     *ebiten.Shader
	show                     litShader
	textures, staging, tiles *ebiten.Image
	slots                    [slotsASide * slotsASide]slot
	lookup                   map[tileKey]int
	clock                    uint64

	samples       []byte // waiting to be baked
	baking, shown mesh
}

func newGroundCache() (*groundCache, error) {
	g := &groundCache{
		textures: upload(art.Grounds()), lookup: map[tileKey]int{},
		staging: newTexture(image.Pt(maxTileCells+2*sampleMargin+1, stagingRows)),
		tiles:   newTexture(image.Pt(slotsASide*slotPixels, slotsASide*slotPixels)),
	}
	var err error
	if g.bake, err = compile("bake"); err != nil {
		return nil, err
	}
	g.show, err = compileLit("ground")
	return g, err
}

// tilesFor returns the level of detail for a camera, and the tiles of that level which it shows.
func tilesFor(c Camera, scale float64) (level int, tiles image.Rectangle) {
	shows := c.Shows()
	for level = max(int(math.Log2(art.GroundDensity/(c.Zoom*scale))+0.25), 0); ; level++ {
		index := func(metres float64) int { return int(math.Floor(metres / float64(int(tileMetres)<<level))) }
		tiles = image.Rect(index(shows.Min.X), index(shows.Min.Y), index(shows.Max.X)+1, index(shows.Max.Y)+1)
		if tiles.Dx()*tiles.Dy() <= maxTiles {
			return level, tiles
		}
	}
}

// gather bakes the tiles that a pane lacks, and fills the mesh that shows them.
func (g *groundCache) gather(p *Pane, f *terrain.Field, stats *Stats) {
	level, tiles := tilesFor(p.camera, p.options.Quality.scale())
	field := weak.Make(f)
	g.clock++
	g.shown.reset()
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			t := tile{level, x, y}
			src := cornersOf(slotBox(g.fetch(tileKey{field, t, p.hour}, f, stats)).Grown(-1))
			for i, world := range cornersOf(t.box()) {
				light := p.inLightMap(world)
				g.shown.add(p.camera.ToScreen(world), src[i], tint{r: float32(world.X), g: float32(world.Y)}, [4]float32{float32(light.X), float32(light.Y)})
			}
			g.shown.fan(4)
		}
	}
	g.flush(level, p.hour, stats)
}

func (g *groundCache) draw(dst *ebiten.Image, p *Pane, stats *Stats) {
	g.shown.draw(dst, g.show.at(p.options.Quality), &ebiten.DrawTrianglesShaderOptions{
		Blend: ebiten.BlendCopy, Images: [4]*ebiten.Image{g.tiles, p.lightMap},
		// Every wave in the shader repeats after 20π seconds.
		Uniforms: map[string]any{"Phase": math.Mod(p.time, 20*math.Pi), "Detail": clamp(p.camera.Zoom/6 - 0.5)},
	}, stats)
}

func slotBox(i int) scene.Box {
	corner := vecOfPoint(image.Pt(i%slotsASide, i/slotsASide).Mul(slotPixels))
	return scene.Box{Min: corner, Max: corner.Add(xy(slotPixels, slotPixels))}
}

// fetch returns a tile's slot, and queues the tile for baking if it is new or its samples have changed.
func (g *groundCache) fetch(key tileKey, f *terrain.Field, stats *Stats) int {
	i, cached := g.lookup[key]
	if !cached {
		for j := range g.slots {
			if g.slots[j].used < g.slots[i].used {
				i = j
			}
		}
		delete(g.lookup, g.slots[i].key)
		g.lookup[key] = i
	}
	s, revision := &g.slots[i], key.revision(f)
	s.key, s.used = key, g.clock
	if cached && s.revision == revision {
		return i
	}
	side := key.samplesASide()
	if len(g.samples)/(4*side)+side > stagingRows {
		g.flush(key.level, key.hour, stats)
	}
	start := len(g.samples)
	g.samples = key.appendSamples(g.samples, f, skyAt(key.hour).relief)
	// A revision covers a whole chunk, most of whose tiles a brush never touched.
	if digest := xxh3.Hash(g.samples[start:]); cached && digest == s.digest {
		g.samples = g.samples[:start]
	} else {
		s.digest = digest
		g.queue(key.tile, i, start/(4*side))
		stats.TilesBaked++
	}
	s.revision = revision
	return i
}

// queue adds the quad that bakes a tile into a slot, from samples that start at a row of the staging image.
func (g *groundCache) queue(t tile, slot, row int) {
	box := t.box()
	pixel := (box.Max.X - box.Min.X) / tilePixels
	dst := cornersOf(slotBox(slot))
	for i, world := range cornersOf(box.Grown(pixel)) {
		local := world.Sub(box.Min)
		sample := local.Scale(1 / float64(t.stride())).Add(xy(sampleMargin+0.5, sampleMargin+0.5+float64(row)))
		// The textures repeat every two tiles or less.
		texel := local.Scale(1 / pixel).Add(vecOfPoint(image.Pt(t.x&1, t.y&1).Mul(tilePixels)))
		g.baking.add(dst[i], sample, tint{float32(world.X), float32(world.Y), float32(texel.X), float32(texel.Y)}, [4]float32{})
	}
	g.baking.fan(4)
}

func (g *groundCache) flush(level int, hour arena.TimeOfDay, stats *Stats) {
	if len(g.samples) == 0 {
		return
	}
	t := tile{level: level}
	side := t.samplesASide()
	g.staging.SubImage(image.Rect(0, 0, side, len(g.samples)/(4*side))).(*ebiten.Image).WritePixels(g.samples)
	texture := art.GroundSide >> min(level, art.GroundLevels-1)
	g.baking.draw(g.tiles, g.bake, &ebiten.DrawTrianglesShaderOptions{
		Blend: ebiten.BlendCopy, Images: [4]*ebiten.Image{g.staging, g.textures},
		Uniforms: map[string]any{
			"Side": float64(texture), "Top": float64(2 * (art.GroundSide - texture)), "Pixel": t.box().Max.X / tilePixels,
			"Warmth": skyAt(hour).warmth,
		},
	}, stats)
	g.samples = g.samples[:0]
	g.baking.reset()
}
