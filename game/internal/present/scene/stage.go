package scene

import (
	"sync"
	"time"

	"hypersomnia/cosmos"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// sightMetres is how far around the viewer is captured until a camera says what it shows.
	sightMetres = 48
	// marginMetres is captured beyond what the camera shows, for what is about to come into view or be heard.
	marginMetres = 16
	// seekTicks is the longest gap between captures that is shown as movement.
	seekTicks = 30
)

// Take is what a Stage captures from.
type Take struct {
	// World is what to show: a client's predicted world, or a true one.
	World *rules.World
	// Confirmed is the client's confirmed world, or nil if World is the truth.
	Confirmed *rules.World
	// Viewer is the player whose screen this is, or rules.Nobody.
	Viewer rules.PlayerID
	// Events are those to show since the last capture, each given once, however late.
	Events []rules.Event
	Ghosts []Ghost
	// Omit marks players who are left out, with their bullets and all that they cause.
	Omit [rules.MaxPlayers]bool
	// At is when World's tick fell due. Only Stage.Scene needs it.
	At time.Time
}

func (t *Take) omits(id rules.PlayerID) bool { return id < rules.MaxPlayers && t.Omit[id] }

// Stage carries one screen's scenes from the goroutine that simulates to the one that draws.
type Stage struct {
	mu sync.Mutex

	setup   *rules.Setup
	tick    rules.Tick
	span    float64 // seconds from the capture before to the last
	at      time.Time
	watched Box // zero until a camera speaks
	viewpoint

	people  [rules.MaxPlayers]actor
	trucks  []vehicle
	core    cargo
	bomb    Bomb
	clouds  []rules.Cloud
	drops   []Drop
	opened  [][2]float64 // at the capture before, and at the last
	ghosts  []spectre
	props   []loose
	pickups []Pickup
	flights flights
	effects effects
	marks   []track

	spareProps  []loose
	spareGhosts []spectre
	near        []cosmos.ID
	scene       Scene
}

// NewStage returns a stage that has captured nothing.
func NewStage() *Stage { return new(Stage) }

// Capture copies what there is to show. Call it after every tick, or after each batch of ticks. It notices
// corrections, seeks and new matches by itself. A paused game whose camera moves captures the same tick again,
// without events.
func (s *Stage) Capture(t Take) {
	s.mu.Lock()
	defer s.mu.Unlock()
	w := t.World
	steps := int64(w.Tick()) - int64(s.tick)
	if w.Setup != s.setup || steps < 0 || steps > seekTicks {
		s.cut(w)
		steps = 1
	}
	b := beat{seconds: float64(steps) * tickSeconds, predicted: t.Confirmed != nil}
	if steps > 0 {
		s.tick, s.span, s.at = w.Tick(), b.seconds, t.At
	}
	if t.Confirmed == nil {
		t.Confirmed = w
	}
	area := s.locate(w, t.Viewer)
	s.flights.capture(&t, &s.viewpoint, area, s.now(), b)
	s.takeEvents(t, area)
	s.captureTrucks(t, area, b)
	s.capturePeople(t, area, b)
	s.captureCore(w, b)
	s.captureGhosts(t.Ghosts, b)
	s.captureProps(w, area, b)
	s.capturePickups(w, area)
	s.captureBomb(w, area)
	s.clouds = w.Clouds(s.clouds[:0])
	for i, was := range s.opened {
		if steps > 0 {
			s.opened[i] = [2]float64{was[1], w.Openness(i).Float()}
		}
	}
}

// cut forgets all movement, and the traces of what hasn't happened in w.
func (s *Stage) cut(w *rules.World) {
	s.people, s.core = [rules.MaxPlayers]actor{}, cargo{}
	s.trucks = append(s.trucks[:0], make([]vehicle, len(w.Trucks()))...)
	s.ghosts, s.props = s.ghosts[:0], s.props[:0]
	s.opened = s.opened[:0]
	for i := range w.Setup.Openings {
		s.opened = append(s.opened, [2]float64{1: w.Openness(i).Float()})
	}
	s.flights.clear()
	keepUntil := seconds(w.Tick())
	if w.Setup != s.setup {
		s.setup, s.watched, keepUntil = w.Setup, Box{}, -1
	}
	s.forgetAfter(keepUntil)
}

// locate finds the viewer's eye, and returns the area to capture.
func (s *Stage) locate(w *rules.World, viewer rules.PlayerID) Box {
	before := s.eye
	s.viewpoint = viewpointOf(w, viewer)
	// After a respawn the camera is about to jump, so what it last showed says nothing.
	if s.watched == (Box{}) || s.eye.Sub(before).Len() > marginMetres {
		return Around(s.eye, sightMetres)
	}
	return s.watched.Grown(marginMetres)
}

func (s *Stage) watch(area Box) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// Holding the area to the map keeps it within the range of fixed-point numbers.
	size := VecOf(s.setup.Map.Size())
	hold := func(v Vec) Vec { return Vec{min(max(v.X, 0), size.X), min(max(v.Y, 0), size.Y)} }
	s.watched = Box{hold(area.Min), hold(area.Max)}
}

func seconds(t rules.Tick) float64 { return float64(t) * tickSeconds }

func (s *Stage) now() float64 { return seconds(s.tick) }

// Scene returns the scene for a moment on the clock of Take.At: the last capture is reached one tick after its
// time. It is nil before the first capture. The scene is the caller's until its next call on this stage.
func (s *Stage) Scene(now time.Time) *Scene {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.compose(now.Sub(s.at).Seconds() / tickSeconds)
}

// SceneAt is Scene for callers with a clock of their own, such as a replay. It returns the scene at a share, from
// 0 to 1, of the way from the capture before to the last.
func (s *Stage) SceneAt(share float64) *Scene {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.compose(share)
}

func (s *Stage) compose(share float64) *Scene {
	if s.setup == nil {
		return nil
	}
	share = clamp(share)
	out := &s.scene
	out.stage, out.Setup, out.Time = s, s.setup, s.now()-(1-share)*s.span
	out.Viewer, out.Team, out.Eye, out.HasEye = s.viewer, s.team, s.eye, s.hasEye
	out.Zoom, out.Blindness, out.Sight = s.zoom, s.blindness, Box{}
	s.composeTrucks(out, share)
	s.composePeople(out, share)
	s.composeThings(out, share)
	s.composeTraces(out)
	out.Opened = out.Opened[:0]
	for _, open := range s.opened {
		out.Opened = append(out.Opened, open[0]+(open[1]-open[0])*share)
	}
	out.Tracers = s.flights.compose(out.Tracers[:0], out.Time, share)
	if me := out.Person(s.viewer); me != nil {
		out.Eye = me.Pos
	}
	return out
}
