package controls

import (
	"math"
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/sim/rules"
)

// Intent is what the player wants in one frame.
type Intent struct {
	// Input holds the buttons that are down.
	rules.Input
	// Pressed holds those that went down in this frame, however briefly.
	Pressed rules.Buttons
}

// Reader applies the player's bindings.
type Reader struct {
	aim    rules.Aim
	active bool
	// stale keys were down before play began, as the one that closed a menu is.
	stale []input.Key
}

// Rest is the Intent of a frame in which something else has the devices.
func (r *Reader) Rest() Intent {
	r.active = false
	return Intent{Input: rules.Input{Aim: r.aim}}
}

// Read is the Intent of a frame in which the player is drawn at x, y, in the cursor's units.
func (r *Reader) Read(in *input.State, s *settings.Settings, x, y float32) Intent {
	if !r.active {
		r.active, r.stale = true, slices.Clone(in.Down)
	}
	r.stale = slices.DeleteFunc(r.stale, func(k input.Key) bool { return !slices.Contains(in.Down, k) || in.Pressed(k) })

	move, look := in.Left.Beyond(s.Gamepad.DeadZone), in.Right.Beyond(s.Gamepad.DeadZone)
	if s.Gamepad.SwapSticks {
		move, look = look, move
	}
	if !in.Pad {
		look = input.Stick{X: float64(in.X - x), Y: float64(in.Y - y)}
	}
	if look != (input.Stick{}) {
		r.aim = rules.AimAt(fixed.FromRadians(math.Atan2(look.Y, look.X)))
	}

	keys := &s.Keys
	tiltX, tiltY := tilts(move)
	intent := Intent{Input: rules.Input{
		Aim:  r.aim,
		Move: rules.MoveOf(tiltX+axis(in, keys.Left, keys.Right), tiltY+axis(in, keys.Up, keys.Down)),
	}}
	for _, bound := range [...]struct {
		keys   settings.Keys
		button rules.Buttons
	}{
		{keys.Fire, rules.Fire}, {keys.Sprint, rules.Sprint}, {keys.Dash, rules.Dash}, {keys.Reload, rules.Reload},
		{keys.Use, rules.Use}, {keys.Grenade, rules.Throw}, {keys.Swap, rules.Swap},
	} {
		if slices.ContainsFunc(bound.keys, func(k input.Key) bool { return slices.Contains(in.Down, k) && !slices.Contains(r.stale, k) }) {
			intent.Buttons |= bound.button
		}
		if in.Pressed(bound.keys...) {
			intent.Pressed |= bound.button
		}
	}
	return intent
}

func axis(in *input.State, less, more settings.Keys) (tilt int) {
	if in.Held(less...) {
		tilt -= rules.FullTilt
	}
	if in.Held(more...) {
		tilt += rules.FullTilt
	}
	return tilt
}

// tilts stretches a stick's circle to a square, so that a diagonal is as full as two keys.
func tilts(s input.Stick) (x, y int) {
	longer := max(math.Abs(s.X), math.Abs(s.Y))
	if longer == 0 {
		return 0, 0
	}
	scale := math.Ceil(min(math.Hypot(s.X, s.Y), 1)*rules.FullTilt) / longer
	return int(math.Round(s.X * scale)), int(math.Round(s.Y * scale))
}
