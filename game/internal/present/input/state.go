package input

import (
	"math"
	"slices"
)

// Stick is a gamepad stick's deflection: X right, Y down, each from -1 to 1.
type Stick struct{ X, Y float64 }

// Beyond removes a round dead zone and stretches the rest back to full range.
func (s Stick) Beyond(deadZone float64) Stick {
	length := math.Hypot(s.X, s.Y)
	if length <= deadZone {
		return Stick{}
	}
	scale := (min(length, 1) - deadZone) / (1 - deadZone) / length
	return Stick{s.X * scale, s.Y * scale}
}

// State is what the player did in one frame. The zero State is a player at rest.
type State struct {
	// Down holds the keys that are down. A tap shorter than a frame is in Hit alone.
	Down []Key
	// Hit holds the keys that went down in this frame.
	Hit []Key
	// Again holds the keys that auto-repeated, and the directions in which the
	// left stick was pushed, as the direction pad's.
	Again []Key
	// Text is what was typed, after the keyboard's layout.
	Text []rune
	// Layout is the keyboard's. Keys are named after their places whatever it is: see Shortcuts.
	Layout Layout

	// X and Y are the cursor's place in interface units.
	X, Y float32
	// Moved says that the cursor moved in this frame.
	Moved bool
	// Wheel is in notches, positive away from the player.
	Wheel float32

	Left, Right Stick
	// Pad says that a gamepad was used more recently than keyboard and mouse.
	Pad bool
}

// Held reports whether any of the keys is down, or was tapped within this frame.
func (s *State) Held(keys ...Key) bool { return overlap(s.Down, keys) || overlap(s.Hit, keys) }

// Pressed reports whether any of the keys went down in this frame.
func (s *State) Pressed(keys ...Key) bool { return overlap(s.Hit, keys) }

// Typed is Pressed with auto-repeat.
func (s *State) Typed(keys ...Key) bool { return overlap(s.Hit, keys) || overlap(s.Again, keys) }

// Shift reports whether either Shift key is held. A chord that began and ended within the frame counts.
func (s *State) Shift() bool { return s.touched("ShiftLeft", "ShiftRight") }

// Ctrl reports whether either Control or Command key is held, likewise.
func (s *State) Ctrl() bool { return s.touched("ControlLeft", "ControlRight", "MetaLeft", "MetaRight") }

func (s *State) touched(keys ...Key) bool { return s.Held(keys...) || s.Pressed(keys...) }

// Take is Pressed, and hides those presses from whoever looks later in the frame.
func (s *State) Take(keys ...Key) bool {
	pressed := s.Pressed(keys...)
	among := func(k Key) bool { return slices.Contains(keys, k) }
	s.Hit = slices.DeleteFunc(s.Hit, among)
	s.Again = slices.DeleteFunc(s.Again, among)
	return pressed
}

// AtRest is s with the cursor where it is and nothing touched.
func (s *State) AtRest() State { return State{X: s.X, Y: s.Y, Pad: s.Pad, Layout: s.Layout} }

func overlap(a, b []Key) bool {
	return slices.ContainsFunc(a, func(k Key) bool { return slices.Contains(b, k) })
}
