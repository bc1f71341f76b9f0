package main

import (
	"context"
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui/paint"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/rules"
)

// once is a game that does one job, since pixels can be read only inside the game loop.
type once func() error

func (o once) Update() error {
	if err := o(); err != nil {
		return err
	}
	return ebiten.Termination
}

func (once) Draw(*ebiten.Image)         {}
func (once) Layout(int, int) (int, int) { return 16, 16 }

func frameRows(t *table) error { return ebiten.RunGame(once(func() error { return measureFrames(t) })) }

func measureFrames(t *table) error {
	painter, err := paint.New("")
	if err != nil {
		return err
	}
	v, err := render.New(context.Background(), painter)
	if err != nil {
		return err
	}
	small, _, err := arena.Load("arena")
	if err != nil {
		return err
	}
	huge, err := tiled(small)
	if err != nil {
		return err
	}
	var screens [2]*screen
	for i, m := range []*arena.Map{small, huge} {
		setup, err := rules.NewSetup(m, rules.Deathmatch, 1, rules.DefaultTuning())
		if err != nil {
			return err
		}
		screens[i] = newScreen(v, setup, render.Fit(small, image.Rectangle{}).Centre)
	}
	frames := botFrames(screens[0].world.Clone(), 40*rules.Second)
	for _, s := range screens {
		s.start(frames, 12*rules.Second)
	}

	const work = "A frame of a 16-player fight at 1280 x 720"
	near, far := screens[0], screens[1]
	t.times(fmt.Sprintf("%s, on a 4,096 m map of %d objects", work, len(huge.Objects)), "the same on a 72 m map",
		t.compare(far.frame, near.frame), target{})
	t.times("The same frame's CPU time: capture, interpolate, build meshes", "a 60 Hz frame", t.against(near.frame, frameTime), target{})
	t.times("The same frame until its pixels are back from the graphics driver", "a 60 Hz frame",
		t.against(near.drawn(), frameTime), target{})
	for _, quality := range render.Levels()[1:] {
		// Each side has a match of its own, so that both draw the same ticks.
		best, lower := newScreen(v, near.world.Setup, near.camera.Centre), newScreen(v, near.world.Setup, near.camera.Centre)
		lower.quality = quality
		best.start(frames, 12*rules.Second)
		lower.start(frames, 12*rules.Second)
		var goal target
		if quality == render.Levels()[len(render.Levels())-1] {
			goal = atMost(0.4)
		}
		t.times(fmt.Sprintf("The same with low lighting, at a render scale of %g", quality.Scale), "the best quality", t.compare(lower.drawn(), best.drawn()), goal)
	}
	t.figure("Draw calls of that frame at the best quality, lettering aside", float64(near.stats.DrawCalls), target{})
	t.figure("Draw calls on the 4,096 m map", float64(far.stats.DrawCalls), target{})
	return nil
}

// tiled returns the largest map, with m in its corner and copies of m's scenery and props all over the rest.
func tiled(m *arena.Map) (*arena.Map, error) {
	const period = 128
	field, err := terrain.New(terrain.MaxSide, terrain.MaxSide)
	if err != nil {
		return nil, err
	}
	huge := &arena.Map{Name: "tiled", Terrain: field}
	for y := range terrain.MaxSide {
		for x := range terrain.MaxSide {
			field.Set(x, y, m.Terrain.At(x%period, y%period))
			field.SetGround(x, y, m.Terrain.Ground(x%period, y%period))
		}
	}
	const copies = terrain.MaxSide / period
	for i := range fixed.Metres(copies * copies) {
		for _, o := range m.Objects {
			if i == 0 || o.Kind <= arena.Light {
				o.Pos = o.Pos.Add(fixed.Vec{X: i % copies * period * fixed.Metre, Y: i / copies * period * fixed.Metre})
				huge.Objects = append(huge.Objects, o)
			}
		}
	}
	return huge, nil
}

// botFrames plays a match of bots and returns its frames.
func botFrames(w *rules.World, ticks rules.Tick) []rules.Frame {
	frames, atlas := make([]rules.Frame, ticks), bot.NewAtlas(w.Setup)
	fixtures.Script(w, &frames[0]) // for its joins
	var bots [fixtures.Players]*bot.Bot
	for id := range bots {
		bots[id] = bot.New(atlas, rules.PlayerID(id), bot.Normal, 1)
	}
	for i := range frames {
		for id, b := range bots {
			frames[i].Inputs[id] = b.Input(w)
		}
		rules.Step(w, &frames[i])
	}
	return frames
}

// screen is player 0's view of the middle of a match that is played from stored frames.
type screen struct {
	world   *rules.World
	frames  []rules.Frame
	stage   *scene.Stage
	pane    *render.Pane
	camera  render.Camera
	pixels  *ebiten.Image
	quality render.Quality
	stats   render.Stats
}

func newScreen(v *render.View, setup *rules.Setup, centre scene.Vec) *screen {
	rect := image.Rect(0, 0, 1280, 720)
	return &screen{
		world: rules.NewWorld(setup), stage: scene.NewStage(), pane: v.NewPane(),
		camera: render.Camera{Centre: centre, Zoom: render.PlayZoom(rect), Rect: rect}, pixels: ebiten.NewImage(rect.Dx(), rect.Dy()),
	}
}

// start plays up to a tick, and draws once to fill the caches.
func (s *screen) start(frames []rules.Frame, tick rules.Tick) {
	s.frames = frames
	for s.world.Tick() < tick {
		s.stage.Capture(s.step())
	}
	job(s.frame).sample()
}

// step advances the match, which stands still once its frames run out.
func (s *screen) step() scene.Take {
	take := scene.Take{World: s.world}
	if tick := int(s.world.Tick()); tick < len(s.frames) {
		take.Events = rules.Step(s.world, &s.frames[tick])
	}
	return take
}

func (s *screen) frame(timed func(func())) {
	take := s.step()
	timed(func() {
		s.stage.Capture(take)
		s.stats = s.pane.Draw(s.pixels, s.camera, s.stage.SceneAt(0.5), render.Options{Shadows: true, Names: true, Quality: s.quality})
	})
	s.pixels.At(0, 0) // waits for the driver, so that no sample pays for the one before
}

// drawn is a frame until its pixels are back.
func (s *screen) drawn() job { return whole(func() { s.frame(func(work func()) { work() }) }) }
