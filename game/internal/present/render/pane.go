package render

import (
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui/display"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// Options say how a pane draws. The zero value shows everything and labels nothing but ghosts.
type Options struct {
	Palette art.Palette
	// Shadows shades what the scene's eye can't see, and hides the enemies there.
	Shadows bool
	// OutlineHidden marks the enemies that the eye can't see, for a reviewer.
	OutlineHidden bool
	// Names puts a name tag on each player but the viewer.
	Names bool
	// Daylight shows a map by day, whatever its own time, so that it can be worked on.
	Daylight bool
	// NoRoofs leaves out the roofs of houses.
	NoRoofs bool
	Quality Quality
}

// Stats is what a frame asked of the graphics card, lettering aside.
type Stats struct {
	DrawCalls, Triangles int
	// TilesBaked counts the squares of ground that weren't in the cache, or had been edited.
	TilesBaked int
}

// Pane draws into one rectangle of the screen. Use one for each rectangle that shows at once.
type Pane struct {
	view     *View
	lightMap *ebiten.Image
	index    *objectIndex
	// smallWorld and smallLight are drawn and then stretched, at a lower Quality.
	smallWorld, smallLight *ebiten.Image

	// The rest describes the frame being drawn, and is kept for its memory.
	batch
	options Options
	time    float64
	hour    arena.TimeOfDay
	sky     sky
	// pivot is the place that is seen from straight above. Tall things lean away from it by lean for each metre.
	pivot    vec
	lean     float64
	objects  []*arena.Object // in view
	byKind   [arena.KindCount][]*arena.Object
	backdrop []arena.Object
	// opened says how far each door is open, and has 1 for broken glass.
	opened    map[arena.Object]float64
	imageRuns [][2]meshMark // the parts of the batch that show the map's images
	blockers  []*arena.Object
	lights    []light
	lightMesh mesh
	sightMesh mesh // apart from the lights only with low lighting
	caster    caster
	veil      veil
	spans     []rules.Span
	labels    display.List
}

// NewPane returns a pane.
func (v *View) NewPane() *Pane { return &Pane{view: v, opened: map[arena.Object]float64{}} }

// Draw draws a scene into the camera's rectangle of dst.
func (p *Pane) Draw(dst *ebiten.Image, camera Camera, s *scene.Scene, o Options) Stats {
	if !p.begin(camera, o, s.Setup.Map.Time, s.Time) {
		return Stats{}
	}
	p.gatherScene(s)
	return p.finish(dst, s.Setup.Map)
}

// DrawMap draws a map as it is before a match, with markers for spawns and lights. Nothing leans, so every object
// is exactly where it collides. The map may have been edited since the last call.
func (p *Pane) DrawMap(dst *ebiten.Image, camera Camera, m *arena.Map, o Options) Stats {
	if !p.begin(camera, o, m.Time, float64(ebiten.Tick())/ebiten.DefaultTPS) {
		return Stats{}
	}
	p.gatherMap(m)
	return p.finish(dst, m)
}

// The range of zooms that can be drawn.
const minZoom, maxZoom = 1.0 / 64, 1024

// begin starts a frame, or reports false if the camera shows nothing.
func (p *Pane) begin(camera Camera, o Options, hour arena.TimeOfDay, time float64) bool {
	if camera.Rect.Empty() || !(camera.Zoom >= minZoom && camera.Zoom <= maxZoom) {
		return false
	}
	p.options, p.time, p.pivot, p.lean = o, time, camera.Centre, 0
	if p.hour = hour; o.Daylight {
		p.hour = arena.Day
	}
	p.sky, p.imageRuns = skyAt(p.hour), p.imageRuns[:0]
	p.camera, p.shows, p.sprites = camera, camera.Shows(), p.view.sprites
	p.texel = 1 / float64(int(1)<<p.sheet())
	p.lightScale = 1 / max(2, math.Round(float64(camera.Rect.Dy())/400))
	p.reset()
	clear(p.opened)
	p.lightMesh.reset()
	p.sightMesh.reset()
	p.lights, p.labels.Ops = p.lights[:0], p.labels.Ops[:0]
	return true
}

// sheet returns the level of the atlas that suits the zoom.
func (p *Pane) sheet() int {
	return min(max(int(math.Log2(art.Density/(p.camera.Zoom*p.options.Quality.scale()))+0.25), 0), art.Levels-1)
}

// gatherScene fills the meshes, from the ground up.
func (p *Pane) gatherScene(s *scene.Scene) {
	s.Watch(p.shows)
	m := s.Setup.Map
	if p.index == nil || p.index.of != m {
		p.index = newObjectIndex(m)
	}
	for i, open := range s.Opened {
		if open > 0 {
			p.opened[s.Setup.Openings[i]] = open
		}
	}
	p.options.Shadows = p.options.Shadows && s.HasEye
	// Leaning away from the eye, a roof covers only what its walls hide anyway.
	p.lean = 1 / max(55, 2.2*(p.shows.Max.Y-p.shows.Min.Y))
	if p.options.Shadows {
		p.pivot = s.Eye
	} else {
		p.lean /= 2
	}
	p.objects = p.index.within(p.objects[:0], p.shows.Grown(sceneryMargin))
	p.addBackdrop(m)

	p.drawGround(m)
	p.drawStains(s)
	p.drawLow()
	p.drawThings(s)
	p.drawClouds(s)
	p.drawPeople(s)
	p.drawScenery(s.People)
	p.drawEffects(s)
	p.drawFeedback(s)
	p.blockers = slices.DeleteFunc(p.index.within(p.blockers[:0], p.lightSources()), func(o *arena.Object) bool {
		return o.Kind == arena.Door && p.opened[*o] > 0
	})
	p.caster.setBlockers(p.blockers)
	if p.options.Shadows {
		p.castSight(s)
	}
	p.castLights()
}

func (p *Pane) gatherMap(m *arena.Map) {
	p.options.Shadows = false
	p.objects = scanObjects(p.objects[:0], m, p.shows.Grown(sceneryMargin))
	p.addBackdrop(m)
	p.drawGround(m)
	p.drawPlacements(m)
	p.drawScenery(nil)
	p.drawLightMarkers()
	p.blockers = scanObjects(p.blockers[:0], m, p.lightSources())
	p.caster.setBlockers(p.blockers)
	p.castLights()
}

func (p *Pane) finish(dst *ebiten.Image, m *arena.Map) Stats {
	var stats Stats
	dst = dst.SubImage(p.camera.Rect).(*ebiten.Image)
	p.renderLight(&stats)
	ground, world, scale := p.view.ground, dst, p.options.Quality.scale()
	ground.gather(p, m.Terrain, &stats)
	if scale < 1 {
		p.smallWorld = resized(p.smallWorld, scaledUp(p.camera.Rect.Size(), scale))
		world = p.smallWorld
		ground.shown.shrink(p.camera.Rect.Min, scale)
		p.shrink(p.camera.Rect.Min, scale)
	}
	ground.draw(world, p, &stats)
	p.renderSprites(world, &stats)
	if scale < 1 {
		p.view.stretch(dst, p.camera.Rect, world, scale, &stats)
	}
	if len(p.labels.Ops) > 0 {
		p.labels.W, p.labels.H = float32(p.camera.Rect.Dx()), float32(p.camera.Rect.Dy())
		p.view.painter.Draw(dst, &p.labels)
	}
	return stats
}

func (p *Pane) renderLight(stats *Stats) {
	size := vecOfPoint(p.camera.Rect.Size()).Scale(p.lightScale)
	p.lightMap = resized(p.lightMap, image.Pt(int(size.X)+2, int(size.Y)+2))
	lamps := p.lightMap
	if p.options.Quality.LowLighting {
		p.smallLight = resized(p.smallLight, scaledUp(p.lightMap.Bounds().Size(), lowLightScale))
		lamps = p.smallLight
		p.lightMesh.shrink(image.Point{}, lowLightScale)
	}
	lamps.Fill(p.sky.ambient)
	stats.DrawCalls++
	// Each light adds a share of the headroom that is left, so that many together keep their colour.
	screen := ebiten.BlendLighter
	screen.BlendFactorSourceRGB = ebiten.BlendFactorOneMinusDestinationColor
	adding := &ebiten.DrawTrianglesShaderOptions{Blend: screen}
	p.lightMesh.draw(lamps, p.view.light, adding, stats)
	if lamps != p.lightMap {
		p.view.stretch(p.lightMap, p.lightMap.Bounds(), lamps, lowLightScale, stats)
		p.sightMesh.draw(p.lightMap, p.view.light, adding, stats)
	}
}

func (p *Pane) renderSprites(dst *ebiten.Image, stats *Stats) {
	var from meshMark
	drawTo := func(to meshMark, sheet *ebiten.Image) {
		p.split(from, to).draw(dst, p.view.sprite.at(p.options.Quality), &ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{sheet, p.lightMap}}, stats)
		from = to
	}
	for _, run := range p.imageRuns {
		drawTo(run[0], p.view.sheets[p.sheet()])
		drawTo(run[1], p.view.images.sheet)
	}
	drawTo(p.mark(), p.view.sheets[p.sheet()])
}
