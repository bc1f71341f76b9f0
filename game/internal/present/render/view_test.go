package render

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// courtyard is a level map with a wall that runs down from (20, 17) to (20, 23).
func courtyard(side int) *arena.Map {
	m := &arena.Map{Terrain: must(terrain.New(side, side))}
	m.Terrain.Fill(100, terrain.Concrete)
	wall := arena.NewObject(arena.Wall, xy(20, 20).Fixed())
	wall.Angle = fixed.QuarterTurn
	m.Objects = append(m.Objects, wall, arena.NewObject(arena.Spawn, xy(5, 5).Fixed()))
	return m
}

func closeUp() Camera { return Camera{xy(20, 20), 12, image.Rect(0, 0, 240, 160)} }

// picture is what a camera showed.
type picture struct {
	*image.RGBA
	camera Camera
	stats  Stats
}

func shoot(c Camera, draw func(p *Pane, dst *ebiten.Image) Stats) picture {
	dst := ebiten.NewImage(c.Rect.Max.X+8, c.Rect.Max.Y+8)
	defer dst.Deallocate()
	p := picture{image.NewRGBA(dst.Bounds()), c, draw(must(sharedView()).NewPane(), dst)}
	dst.ReadPixels(p.Pix)
	return p
}

func shootScene(c Camera, s *scene.Scene, o Options) picture {
	return shoot(c, func(p *Pane, dst *ebiten.Image) Stats { return p.Draw(dst, c, s, o) })
}

func shootMap(c Camera, m *arena.Map) picture {
	return shoot(c, func(p *Pane, dst *ebiten.Image) Stats { return p.DrawMap(dst, c, m, Options{}) })
}

func (p picture) at(world vec) color.RGBA {
	pixel := p.camera.ToScreen(world)
	return p.RGBAAt(int(pixel.X), int(pixel.Y))
}

func (p picture) brightness(world vec) int {
	return int(color.GrayModel.Convert(p.at(world)).(color.Gray).Y)
}

// differences counts the channels that differ by more than a step.
func (p picture) differences(q picture) (n int) {
	for i, a := range p.Pix {
		if b := q.Pix[i]; max(a, b)-min(a, b) > 1 {
			n++
		}
	}
	return n
}

func (p picture) same(q picture) bool { return p.differences(q) == 0 }

// standoff has the viewer left of the courtyard's wall, and an enemy, the scene's last person, at a place.
func standoff(enemy vec) *scene.Scene { return facing(courtyard(64), xy(15, 20), enemy) }

func TestAnEnemyBehindAWallLeavesNoTraceUnlessAskedFor(t *testing.T) {
	play := Options{Shadows: true, Names: true}
	for name, c := range map[string]struct {
		enemy   vec
		options Options
		shows   bool
	}{
		"behind the wall": {xy(25, 20), play, false},
		"in the open":     {xy(15, 24), play, true},
		"to a spectator":  {xy(25, 20), Options{}, true},
		"outlined":        {xy(25, 20), Options{Shadows: true, OutlineHidden: true}, true},
	} {
		s := standoff(c.enemy)
		with := shootScene(closeUp(), s, c.options)
		s.People = s.People[:1]
		if shows := !with.same(shootScene(closeUp(), s, c.options)); shows != c.shows {
			t.Errorf("%s: the enemy shows: %v", name, shows)
		}
	}
}

func TestADriverIsSeenToAimOnlyWhileShooting(t *testing.T) {
	for sinceShot, aims := range map[float64]bool{0.3: true, 5: false} {
		s := standoff(xy(15, 24))
		driver := &s.People[1]
		s.Trucks = []scene.Truck{{Pose: driver.Pose, Health: 1}}
		driver.Truck, driver.Seat, driver.SinceShot = 0, 0, sinceShot
		ahead := shootScene(closeUp(), s, Options{})
		if driver.Angle += math.Pi / 2; ahead.same(shootScene(closeUp(), s, Options{})) == aims {
			t.Errorf("%v s after a shot, the driver's aim shows: %v", sinceShot, !aims)
		}
	}
}

func TestGroundOutOfSightIsDarkButBulletsThereAreNot(t *testing.T) {
	s, behind := standoff(xy(50, 50)), xy(25, 21)
	open, shadowed := shootScene(closeUp(), s, Options{}), shootScene(closeUp(), s, Options{Shadows: true})
	if open.brightness(behind) < shadowed.brightness(behind)*3/2 {
		t.Errorf("%v in sight, %v out of it", open.at(behind), shadowed.at(behind))
	}
	s.Tracers = []scene.Tracer{{Tail: xy(28, 21), Head: xy(24.6, 21), Weapon: rules.Rifle, Team: arena.Resistance, Strength: 1}}
	if p := shootScene(closeUp(), s, Options{Shadows: true}); p.brightness(behind) < 150 {
		t.Errorf("the tracer is %v", p.at(behind))
	}
}

func TestAWallBlocksALamp(t *testing.T) {
	m := courtyard(64)
	dark := shootMap(closeUp(), m)
	m.Objects = append(m.Objects, arena.NewObject(arena.Light, xy(18, 20).Fixed()))
	lit, before, behind := shootMap(closeUp(), m), xy(14.5, 21), xy(21.5, 21)
	if lit.brightness(before) < dark.brightness(before)+10 || lit.at(behind) != dark.at(behind) {
		t.Errorf("before the wall %v became %v, behind it %v became %v", dark.at(before), lit.at(before), dark.at(behind), lit.at(behind))
	}
}

func TestAPaneFillsItsRectangleAndNothingElse(t *testing.T) {
	c := closeUp()
	c.Rect = c.Rect.Add(image.Pt(33, 17))
	p := shootScene(c, standoff(xy(15, 14.5)), Options{Shadows: true, Names: true})
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			if got := p.RGBAAt(x, y); image.Pt(x, y).In(c.Rect) && got.A != 255 || !image.Pt(x, y).In(c.Rect) && got != (color.RGBA{}) {
				t.Fatalf("(%d, %d) is %v", x, y, got)
			}
		}
	}
}

func TestABrushRebakesOnlyTheTilesThatItTouched(t *testing.T) {
	m, spot := courtyard(64), xy(14, 18)
	c := Camera{spot, 30, image.Rect(0, 0, 480, 270)}
	first := shootMap(c, m)
	if again := shootMap(c, m); first.stats.TilesBaked == 0 || again.stats.TilesBaked != 0 {
		t.Fatalf("baked %d tiles, then %d", first.stats.TilesBaked, again.stats.TilesBaked)
	}
	for i := range 9 {
		m.Terrain.Set(13+i%3, 17+i/3, -200)
	}
	edited := shootMap(c, m)
	if n := edited.stats.TilesBaked; n == 0 || n >= first.stats.TilesBaked {
		t.Errorf("rebaked %d tiles of %d", n, first.stats.TilesBaked)
	}
	if pond := edited.at(spot); pond.B < 2*pond.R {
		t.Errorf("the pond is %v", pond)
	}
	// Rounding depends on where in the cache a tile lies, and can tip a few pixels over a ledge.
	if n := edited.differences(shootMap(c, m.Clone())); n > 30 {
		t.Errorf("%d channels differ from a fresh bake", n)
	}
}

func TestObjectsDoNotVanishFromFarAway(t *testing.T) {
	m := courtyard(1024)
	c := Fit(m, image.Rect(0, 0, 128, 128))
	bare := shootMap(c, m)
	for kind := range arena.KindCount {
		m.Objects = append(m.Objects[:2], arena.NewObject(kind, xy(500, 500).Fixed()))
		if shootMap(c, m).same(bare) {
			t.Errorf("a %v can't be seen", kind)
		}
	}
}

func TestAFrameCostsTheSameOnALargerMap(t *testing.T) {
	small, large := courtyard(64), courtyard(1024)
	for i := range 5000 {
		large.Objects = append(large.Objects, arena.NewObject(arena.Kind(i%7), xy(float64(100+i%70*13), float64(100+i/70*12)).Fixed()))
	}
	cost := func(m *arena.Map) Stats {
		f := newFight(m, 1, vec{})
		f.step(new(rules.Frame))
		return shootScene(closeUp(), f.stage.SceneAt(1), Options{Shadows: true}).stats
	}
	if a, b := cost(small), cost(large); a != b {
		t.Errorf("small %+v, large %+v", a, b)
	}
}

func TestAFightOnEveryMapTakesFourDrawCalls(t *testing.T) {
	for _, name := range arena.BuiltinNames() {
		m := builtin(name)
		c := Fit(m, image.Rect(0, 0, 384, 216))
		c.Zoom = PlayZoom(c.Rect)
		f := newFight(m, 16, c.Centre)
		for i := range 4 {
			f.run(60)
			stats := shootScene(c, f.stage.SceneAt(0.5), Options{Shadows: true, Names: true}).stats
			if i > 0 && (stats.DrawCalls != 4 || stats.Triangles < 500) {
				t.Errorf("%s: %+v", name, stats)
			}
		}
	}
}

func TestACameraThatShowsNothingDrawsNothing(t *testing.T) {
	for _, c := range []Camera{{Zoom: 10}, {Rect: closeUp().Rect}, {Zoom: math.NaN(), Rect: closeUp().Rect}} {
		if stats := shootMap(c, courtyard(64)).stats; stats != (Stats{}) {
			t.Errorf("%+v: %+v", c, stats)
		}
	}
}

func TestEveryKindHasAPreviewOfItsOwn(t *testing.T) {
	v, seen := must(sharedView()), map[string]bool{}
	images := []*ebiten.Image{ebiten.NewImage(previewPixels, previewPixels), v.Icon(art.IconSkull)}
	for kind := range arena.KindCount {
		images = append(images, v.Preview(kind))
	}
	for i, img := range images {
		pixels := image.NewRGBA(img.Bounds()).Pix
		if img.ReadPixels(pixels); seen[string(pixels)] {
			t.Errorf("image %d is blank or a copy", i)
		}
		seen[string(pixels)] = true
	}
}

func TestTheChartShowsWallsAndWater(t *testing.T) {
	m := courtyard(64)
	m.Terrain.Set(40, 40, -300)
	img := chart(m, 128)
	ground, wall, water := img.RGBAAt(10, 100), img.RGBAAt(40, 40), img.RGBAAt(80, 80)
	if img.Rect.Dx() != 128 || wall.R < 2*ground.R || water.B < 3*water.R {
		t.Errorf("ground %v, wall %v, water %v", ground, wall, water)
	}
}

func TestScreenAndWorldConvertBothWays(t *testing.T) {
	c := Camera{xy(100, 50), 20, image.Rect(640, 0, 1280, 720)}
	if got := c.ToScreen(xy(101, 48)); got != xy(980, 320) || c.ToWorld(got) != xy(101, 48) {
		t.Errorf("%v and back to %v", got, c.ToWorld(got))
	}
	if across := 1920 / PlayZoom(image.Rect(0, 0, 1920, 1080)); math.Abs(across-44) > 0.01 {
		t.Errorf("a wide screen shows %.1f m", across)
	}
}

// What is drawn as in sight must be what the rules call clear, or a player could be shot from a shadow.
func TestTheDrawnSightAgreesWithTheRules(t *testing.T) {
	setup := must(rules.NewSetup(builtin("arena"), rules.Deathmatch, 1, rules.DefaultTuning()))
	size, d, wrong, checked := scene.VecOf(setup.Map.Size()), dice(1), 0, 0
	somewhere := func() vec {
		for {
			if p := xy(d.roll(0, size.X), d.roll(0, size.Y)); setup.Scene.Free(p.Fixed(), rules.PersonRadius) {
				return p
			}
		}
	}
	w := rules.NewWorld(setup) // its doors are shut
	var c caster
	c.setBlockers(scanObjects(nil, setup.Map, scene.Box{Max: size}))
	for range 60 {
		eye := somewhere()
		rays := c.cast(eye, 2*size.Len())
		for range 100 {
			target, drawn := somewhere(), false
			for i, r := range rays {
				next := rays[(i+1)%len(rays)]
				a, b, p := r.heading.Scale(r.reach), next.heading.Scale(next.reach), target.Sub(eye)
				drawn = drawn || a.Cross(p) >= 0 && p.Cross(b) > 0 && b.Sub(a).Cross(p.Sub(a)) > 0
			}
			if checked++; drawn != w.Bodies.Clear(eye.Fixed(), target.Fixed(), arena.LayerTall) {
				wrong++
			}
		}
	}
	// Round things cast the shadows of polygons, which leaves a sliver of difference.
	if wrong*200 > checked {
		t.Errorf("%d of %d places disagree", wrong, checked)
	}
}
