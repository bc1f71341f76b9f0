package viewport

import (
	"sync/atomic"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// replayLag is how far the replay's world trails the screen's. It brings the death just before the quickest respawn.
	replayLag = 12 * rules.Second / 5
	// The replay starts so long after a death, and runs on so long after showing it.
	replayPause, replayTail = rules.Second / 2, 3 * rules.Second / 4
	// replayFrames is more than replayLag.
	replayFrames = 256
)

// DeathReplay shows the player's death again, as the killer saw it. It steps a world of its own a little
// behind the confirmed one, so a replay is only a look at that world. It shows no enemy but the killer, and
// is off where there is one life a round, since the dead could tell the living. The zero value is ready.
type DeathReplay struct {
	// These are the client's goroutine's.
	world  *rules.World
	frames [replayFrames]rules.Frame // by tick
	known  rules.Tick                // the last of frames
	me     rules.PlayerID
	kill   rules.Event // of the player; zero once it has been shown
	stage  scene.Stage

	// Wanted is the player's setting.
	Wanted atomic.Bool
	// shown is the share that has been played, in thousandths, and 0 between replays.
	shown   atomic.Int32
	skipped atomic.Bool
	follow  render.Follow
}

// Observer follows a client.
func (r *DeathReplay) Observer(wallTime func(time.Time) time.Time) client.Observer {
	return client.Observer{
		Began:    func(_ *match.Match, me rules.PlayerID, w *rules.World) { r.me = me; r.restart(w) },
		Repaired: r.restart,
		Applied:  r.note,
		Frame:    func(v *client.View) { r.shown.Store(r.show(v, wallTime(v.At))) },
	}
}

func (r *DeathReplay) restart(confirmed *rules.World) {
	if r.world, r.known, r.kill = nil, confirmed.Tick(), (rules.Event{}); !confirmed.Setup.Mode.Info().OneLife {
		r.world = confirmed.Clone()
	}
}

func (r *DeathReplay) note(turn *match.Turn, _ *rules.World, events []rules.Event) {
	if r.world == nil {
		return
	}
	if r.known-r.world.Tick() == replayFrames {
		r.step()
	}
	r.known = turn.Tick
	kept := &r.frames[turn.Tick%replayFrames]
	kept.Inputs, kept.Commands = turn.Frame.Inputs, append(kept.Commands[:0], turn.Frame.Commands...)
	for _, e := range events {
		if e.Kind == rules.Kill && e.Victim == r.me && e.Player != r.me && e.Player != rules.Nobody {
			r.kill = e
			r.skipped.Store(false)
		}
	}
}

func (r *DeathReplay) step() []rules.Event {
	return rules.Step(r.world, &r.frames[(r.world.Tick()+1)%replayFrames])
}

// show brings the world up to date, captures it if a replay is on, and returns what shown should be.
func (r *DeathReplay) show(v *client.View, at time.Time) (thousandths int32) {
	if r.world == nil || v.Predicted == nil {
		return 0
	}
	const length = replayLag - replayPause + replayTail
	now := v.Predicted.Tick()
	over := now >= r.kill.Tick+replayPause+length || v.Confirmed.Match().Phase == rules.Results || v.Predicted.Player(r.me).Status != rules.Dead
	if r.kill.Kind == rules.Kill && (over && now > r.kill.Tick+replayPause || r.skipped.Load() || !r.Wanted.Load()) {
		r.kill = rules.Event{}
	}
	on := r.kill.Kind == rules.Kill && now >= r.kill.Tick+replayPause
	var events []rules.Event
	for r.world.Tick() < r.known && r.world.Tick()+replayLag < now {
		if stepped := r.step(); on {
			events = append(events, stepped...)
		}
	}
	if !on {
		return 0
	}
	var secret [rules.MaxPlayers]bool
	for id := range rules.PlayerID(rules.MaxPlayers) {
		secret[id] = id != r.kill.Player && r.world.Hostile(r.me, id)
	}
	r.stage.Capture(scene.Take{World: r.world, Viewer: r.kill.Player, Events: events, At: at, Omit: secret})
	return 1 + int32(999*(now-r.kill.Tick-replayPause)/length)
}

// Playing reports whether a replay is on.
func (r *DeathReplay) Playing() bool { return r.shown.Load() > 0 }

// Skip ends the present replay.
func (r *DeathReplay) Skip() { r.skipped.Store(true) }

// Draw draws the replay in a viewport, in place of the player's own screen. It returns nil if none is on.
func (r *DeathReplay) Draw(dst *ebiten.Image, f *window.Frame, m *Viewport, h hud.Frame) *scene.Scene {
	shown := r.shown.Load()
	if shown == 0 {
		return nil
	}
	s := r.stage.Scene(f.Now)
	h.Area = f.HUD.Bounds()
	var lean scene.Vec
	if killer := s.Person(s.Viewer); killer != nil {
		lean = scene.Polar(killer.Angle, 1)
	}
	m.DrawWorld(dst, r.follow.Camera(s, f.Pixels(h.Area), lean), s, m.app.PlayOptions())
	m.HUD.DrawReplay(f.HUD, h, float32(shown)/1000)
	return s
}
