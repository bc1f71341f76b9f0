package viewport

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/controls"
	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/sim/rules"
)

// padReach is how far from the player a gamepad's crosshair is drawn.
const padReach = 170

// Player is the person at the controls. The ticks read its Latch, from any goroutine.
type Player struct {
	controls.Latch
	reader controls.Reader

	playing    bool
	aim        rules.Aim
	reach      float64         // in metres
	stance     controls.Stance // as last drawn
	crosshair  ui.Point
	Lean       scene.Vec // of the camera, towards the crosshair
	pad        bool
	largeMap   bool
	scoreboard bool
}

// Play reads a frame's input for a player who is shown on the screen.
func (p *Player) Play(f *window.Frame) {
	intent := p.reader.Read(f.In, &f.Settings.Settings, p.stance)
	p.Set(f.Now, intent)
	p.playing, p.aim, p.crosshair = true, intent.Aim, ui.Point{X: f.In.X, Y: f.In.Y}
	p.reach = float64(intent.Reach) / float64(rules.ReachOf(fixed.Metre))
	if f.In.Pad {
		p.crosshair = ui.Towards(ui.Point{X: p.stance.X, Y: p.stance.Y}, p.aim.Angle().Radians(), padReach)
	}
	p.readHUDKeys(f)
	f.HideCursor, f.CapturePointer = true, true
}

// Watch reads a frame's input for a spectator, who has only the scoreboard and the map.
func (p *Player) Watch(f *window.Frame) {
	p.Rest(f)
	p.readHUDKeys(f)
}

func (p *Player) readHUDKeys(f *window.Frame) {
	keys := &f.Settings.Keys
	p.pad, p.scoreboard, p.largeMap = f.In.Pad, f.In.Held(keys.Scoreboard...), p.largeMap != f.In.Pressed(keys.Map...)
}

// Rest releases everything, for a frame in which something else has the devices.
func (p *Player) Rest(f *window.Frame) {
	p.Set(f.Now, p.reader.Rest())
	p.playing, p.scoreboard = false, false
}

// Draw draws the player's own screen in area, and returns its scene, which is nil before the first capture.
func (p *Player) Draw(dst *ebiten.Image, f *window.Frame, m *Viewport, area ui.Rect, h hud.Frame) *scene.Scene {
	s := m.Stage.Scene(f.Now)
	if s == nil {
		return nil
	}
	p.Lean = scene.Vec{}
	lobbing := false
	if p.playing {
		along := func(offset, extent float32) float64 { return math.Max(-1, math.Min(float64(2*offset/extent), 1)) }
		p.Lean = scene.Vec{X: along(p.crosshair.X-area.Centre().X, area.W), Y: along(p.crosshair.Y-area.Centre().Y, area.H)}
		h.Own = true
		h.Crosshair, h.Look, h.Reach = &p.crosshair, &f.Settings.Crosshair, p.reach
		h.Keys, h.KeyLabel, h.Pad = &f.Settings.Keys, p.KeyLabel, p.pad
		// The gun follows the mouse in this very frame, ahead of the tick that will carry the aim.
		if me := s.Person(s.Viewer); me != nil {
			lobbing = me.Weapon.IsGrenade()
			me.Angle = p.aim.Angle().Radians()
		}
	}
	camera := m.Follow.Camera(s, f.Pixels(area), p.Lean)
	at := project(f, camera, s.Eye)
	p.stance = controls.Stance{X: at.X, Y: at.Y, Metre: float32(camera.Zoom) / f.Scale, Lobbing: lobbing, TwoGuns: !s.Setup.Has(rules.Arsenal)}
	if p.largeMap {
		h.Map = hud.LargeMap
	}
	h.Scoreboard = p.scoreboard
	f.Play = window.Play{Scoreboard: p.scoreboard, LargeMap: p.largeMap, Crosshair: h.Crosshair}
	m.DrawWorld(dst, camera, s, m.app.PlayOptions())
	m.DrawHUD(f, camera, s, h)
	return s
}

// KeyLabel names the first of some keys that is on the device in use.
func (p *Player) KeyLabel(keys settings.Keys) string {
	for _, pad := range []bool{p.pad, !p.pad} {
		if key := keys.Nth(0, pad); key != "" {
			return window.KeyLabel(key)
		}
	}
	return "unbound"
}
