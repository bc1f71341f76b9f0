package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/physics"
)

// The extent of a player's screen, for the camera, bots and detectors alike.
const (
	// ScreenWidth and ScreenHeight are what a 16:9 screen shows. One of another shape shows the same area.
	ScreenWidth, ScreenHeight = 44 * fixed.Metre, 25 * fixed.Metre
	// ScreenLongest is the most that a screen of any shape shows along one side.
	ScreenLongest = 52 * fixed.Metre
	// ScreenLean is how far the camera leans towards the cursor.
	ScreenLean = 7 * fixed.Metre / 2
	// screenReach is beyond each edge of any screen of a player on foot.
	screenReach = ScreenLongest/2 + ScreenLean + fixed.Metre/2
)

// OnScreen reports whether a place is on the 16:9 screen of a player at eye, walls or no walls.
func OnScreen(eye, at fixed.Vec) bool {
	return (at.X-eye.X).Abs() < ScreenWidth/2 && (at.Y-eye.Y).Abs() < ScreenHeight/2
}

// OnAnyScreen reports whether some screen of a player on foot at eye could show a place, whatever its shape and lean.
func OnAnyScreen(eye, at fixed.Vec) bool {
	return max((at.X-eye.X).Abs(), (at.Y-eye.Y).Abs()) < screenReach
}

// Unzoomed returns the place that is on an ordinary screen where at is on a screen that is zoomed out.
func Unzoomed(eye, at fixed.Vec, zoom fixed.Ratio) fixed.Vec {
	return eye.Add(at.Sub(eye).MulDiv(int64(fixed.One), int64(zoom)))
}

// Zoom returns how many times larger than usual a player's screen is: One, unless they look through a scope.
func (w *World) Zoom(id PlayerID) fixed.Ratio {
	if p := w.Player(id); p.Status == Walking && p.Input.Buttons&Steady != 0 {
		return max(w.Setup.Tuning.Guns[p.Gun().Weapon].Scope, fixed.One)
	}
	return fixed.One
}

// Blindness returns how dazzled a player is. At One they see nothing. It fades in its last second.
func (w *World) Blindness(id PlayerID) fixed.Ratio {
	until := w.Kit(id).BlindUntil
	if until <= w.Tick() || !w.Player(id).Alive() {
		return 0
	}
	return fixed.Fraction(int64(min(until-w.Tick(), Second)), int64(Second))
}

// InSight reports whether neither the terrain nor a tall wall hides all of a person at target from an eye,
// with every door open. It is the one definition of sight, for screens, bots, bullets and detectors alike.
func (s *Setup) InSight(eye, target fixed.Vec) bool { return s.inSight(s.Scene, eye, target) }

// obstacles is a scene's walls, with or without the doors that are shut.
type obstacles interface {
	Clear(from, to fixed.Vec, mask physics.Layers) bool
}

func (s *Setup) inSight(walls obstacles, eye, target fixed.Vec) bool {
	if !s.Has(TerrainCover) {
		return walls.Clear(eye, target, arena.LayerTall) || seesShoulder(walls, eye, target)
	}
	a, b := ordered(eye, target)
	return (walls.Clear(a, b, arena.LayerTall) || seesShoulder(walls, a, b) || seesShoulder(walls, b, a)) && s.overGround(a, b)
}

func seesShoulder(walls obstacles, eye, target fixed.Vec) bool {
	along := target.Sub(eye).WithLen(PersonRadius * 9 / 10)
	across := fixed.Vec{X: -along.Y, Y: along.X}
	return walls.Clear(eye, target.Add(across), arena.LayerTall) || walls.Clear(eye, target.Sub(across), arena.LayerTall)
}

// Sees is InSight with this tick's smoke and doors, and whoever hides in a bush.
func (w *World) Sees(eye, target fixed.Vec) bool {
	var room [MaxSmokes]Cloud
	return !Obscured(w.Clouds(room[:0]), eye, target) && w.Setup.inSight(w.Bodies, eye, target) && !w.concealed(eye, target)
}

// CanSee reports whether a living player who isn't blinded has a place on their 16:9 screen, and in sight.
func (w *World) CanSee(id PlayerID, at fixed.Vec) bool {
	eye, _ := w.Place(id)
	return w.Player(id).Alive() && OnScreen(eye, Unzoomed(eye, at, w.Zoom(id))) && w.Blindness(id) < fixed.One && w.Sees(eye, at)
}

// TeamSees reports whether anybody in a team CanSee a place.
func (w *World) TeamSees(team arena.Team, at fixed.Vec) bool {
	for i := range w.Players() {
		if w.players.Get(i).Team == team && w.CanSee(PlayerID(i), at) {
			return true
		}
	}
	return false
}

// Cloud is a smoke grenade's smoke.
type Cloud struct {
	Pos    fixed.Vec
	Radius fixed.Metres
}

// Clouds appends this tick's clouds to dst. Each grows for half a second, and shrinks in its last two.
func (w *World) Clouds(dst []Cloud) []Cloud {
	const growing, shrinking = Second / 2, 2 * Second
	t := &w.Setup.Tuning.Grenade
	for slot := range w.smokes.Slots() {
		if _, s := w.smokes.At(slot); s != nil {
			age := min(w.Tick()-s.Burst, t.SmokeTime)
			size := min(fixed.Fraction(int64(min(age, growing)), int64(growing)), fixed.Fraction(int64(min(t.SmokeTime-age, shrinking)), int64(shrinking)))
			dst = append(dst, Cloud{s.Pos, t.SmokeRadius.Scale(size)})
		}
	}
	return dst
}

// SmokeSight is how near people must be to see each other through smoke.
const SmokeSight = 2 * fixed.Metre

// Obscured reports whether the line between two people touches a cloud.
func Obscured(clouds []Cloud, a, b fixed.Vec) bool {
	if len(clouds) == 0 || a.Within(b, SmokeSight) {
		return false
	}
	a, b = ordered(a, b)
	way := b.Sub(a)
	length := int64(way.Len())
	for _, c := range clouds {
		along := min(max(c.Pos.Sub(a).Dot(way)/length, 0), length)
		if c.Radius > 0 && a.Add(way.MulDiv(along, length)).Within(c.Pos, c.Radius) {
			return true
		}
	}
	return false
}
