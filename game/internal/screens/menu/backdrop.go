package menu

import (
	"context"
	"image/color"
	"math"
	"math/rand/v2"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/viewport"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// botMatch is a match of bots that is stepped in place, with no server.
type botMatch struct {
	world *rules.World
	bots  []*bot.Bot
	frame rules.Frame
}

func newBotMatch(mapName string, players int, seed uint64) (*botMatch, error) {
	m, err := match.Load(mapName, rules.Deathmatch, seed)
	if err != nil {
		return nil, err
	}
	s, atlas := &botMatch{world: rules.NewWorld(m.Setup)}, bot.NewAtlas(m.Setup)
	for id := range rules.PlayerID(players) {
		s.bots = append(s.bots, bot.New(atlas, id, bot.Normal, seed))
		s.frame.Commands = append(s.frame.Commands, rules.Command{Kind: rules.Join, Player: id})
	}
	return s, nil
}

func (s *botMatch) step() []rules.Event {
	for id, b := range s.bots {
		s.frame.Inputs[id] = b.Input(s.world)
	}
	events := rules.Step(s.world, &s.frame)
	s.frame.Commands = nil
	return events
}

// backdrop is the live match behind the menus. It runs only while it is drawn.
type backdrop struct {
	app      *app.App
	viewport *viewport.Viewport
	loading  *app.Task[*botMatch]
	match    *botMatch

	owed     time.Duration // not yet simulated
	shown    time.Duration
	followed rules.PlayerID // whom the camera follows
	centre   scene.Vec
}

func (b *backdrop) load() {
	const players, headStart = 10, 2 * rules.Second
	b.viewport = viewport.New(b.app)
	b.loading = app.StartTask(b.app.Context, func(context.Context) (*botMatch, error) {
		s, err := newBotMatch("town", players, rand.Uint64())
		for err == nil && s.world.Tick() < headStart {
			s.step()
		}
		return s, err
	})
}

func (b *backdrop) draw(dst *ebiten.Image, f *window.Frame) {
	const mostOwed, fadeIn, glide = 6 * match.TickPeriod, 0.8, 0.9
	b.app.Sound.Music()
	if b.viewport == nil && b.app.Painted() {
		b.load()
	}
	if b.loading.Finished() {
		if b.loading.Err != nil {
			f.Log.Warn("the menu has no backdrop", "cause", b.loading.Err)
		}
		b.match, b.loading = b.loading.Value, nil
		b.owed = match.TickPeriod
	}
	if b.match == nil {
		dst.Fill(color.Black)
		return
	}
	elapsed := min(f.Elapsed, mostOwed)
	for b.owed += elapsed; b.owed >= match.TickPeriod; b.owed -= match.TickPeriod {
		events := b.match.step()
		b.viewport.Stage.Capture(scene.Take{World: b.match.world, Viewer: rules.Nobody, Events: events})
		for _, e := range events {
			if e.Kind == rules.Kill && e.Victim == b.followed && e.Player != rules.Nobody {
				b.followed = e.Player
			}
		}
	}
	s := b.viewport.Stage.SceneAt(float64(b.owed) / float64(match.TickPeriod))
	if followed := s.Person(b.followed); followed != nil && b.shown == 0 {
		b.centre = followed.Pos
	} else if followed != nil {
		b.centre = followed.Pos.Towards(b.centre, math.Exp(-elapsed.Seconds()/glide))
	}
	b.shown += f.Elapsed

	// The menu covers the left, so the action is kept to the right.
	camera := render.Camera{Centre: b.centre.Sub(scene.Vec{X: 8}), Zoom: render.PlayZoom(dst.Bounds()), Rect: dst.Bounds()}
	size, half := scene.VecOf(s.Setup.Map.Size()), camera.Shows().Max.Sub(camera.Centre)
	camera.Centre = scene.Vec{X: min(max(camera.Centre.X, half.X), size.X-half.X), Y: min(max(camera.Centre.Y, half.Y), size.Y-half.Y)}
	b.viewport.DrawWorld(dst, camera, s, render.Options{Palette: b.app.Palette(), Quality: b.app.Quality()})
	if dark := 1 - b.shown.Seconds()/fadeIn; dark > 0 {
		f.HUD.Fill(f.HUD.Bounds(), ui.Night.Fade(float32(dark)))
	}
}
