package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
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

// InSight reports whether no tall wall hides all of a person at target from an
// eye. It is the one definition of sight, for screens, bots and detectors alike.
func (s *Setup) InSight(eye, target fixed.Vec) bool {
	if s.Scene.Clear(eye, target, arena.LayerTall) {
		return true
	}
	along := target.Sub(eye).WithLen(PersonRadius * 9 / 10)
	across := fixed.Vec{X: -along.Y, Y: along.X}
	return s.Scene.Clear(eye, target.Add(across), arena.LayerTall) || s.Scene.Clear(eye, target.Sub(across), arena.LayerTall)
}
