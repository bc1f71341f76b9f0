package window

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"hypersomnia/game/internal/present/input"
)

const (
	repeatDelay    = 380 * time.Millisecond
	repeatInterval = 45 * time.Millisecond
	// stickPush is how far a stick must tilt to count as a direction, or as being used at all.
	stickPush = 0.6
)

// devices turns Ebitengine's view of keyboard, mouse and gamepads into an input.State.
type devices struct {
	keys    map[ebiten.Key]input.Key
	mouse   map[ebiten.MouseButton]input.Key
	buttons map[ebiten.StandardGamepadButton]input.Key

	state    input.State
	pads     []ebiten.GamepadID
	repeatAt map[input.Key]time.Time
	pointer  pointer
}

func newDevices() *devices {
	d := &devices{
		keys: map[ebiten.Key]input.Key{}, repeatAt: map[input.Key]time.Time{},
		mouse: map[ebiten.MouseButton]input.Key{
			ebiten.MouseButtonLeft: input.MouseLeft, ebiten.MouseButtonRight: input.MouseRight, ebiten.MouseButtonMiddle: input.MouseMiddle,
			ebiten.MouseButton3: input.MouseBack, ebiten.MouseButton4: input.MouseForward,
		},
		buttons: map[ebiten.StandardGamepadButton]input.Key{
			ebiten.StandardGamepadButtonRightBottom: input.PadA, ebiten.StandardGamepadButtonRightRight: input.PadB,
			ebiten.StandardGamepadButtonRightLeft: input.PadX, ebiten.StandardGamepadButtonRightTop: input.PadY,
			ebiten.StandardGamepadButtonFrontTopLeft: input.PadLB, ebiten.StandardGamepadButtonFrontTopRight: input.PadRB,
			ebiten.StandardGamepadButtonFrontBottomLeft: input.PadLT, ebiten.StandardGamepadButtonFrontBottomRight: input.PadRT,
			ebiten.StandardGamepadButtonLeftStick: input.PadLS, ebiten.StandardGamepadButtonRightStick: input.PadRS,
			ebiten.StandardGamepadButtonCenterLeft: input.PadBack, ebiten.StandardGamepadButtonCenterRight: input.PadStart,
			ebiten.StandardGamepadButtonLeftTop: input.PadUp, ebiten.StandardGamepadButtonLeftBottom: input.PadDown,
			ebiten.StandardGamepadButtonLeftLeft: input.PadLeft, ebiten.StandardGamepadButtonLeftRight: input.PadRight,
		},
	}
	for _, name := range input.Keys() {
		var key ebiten.Key
		if key.UnmarshalText([]byte(name)) == nil {
			d.keys[key] = name
		}
	}
	return d
}

// poll reads the devices. Without the focus everything is released, gamepads included.
func (d *devices) poll(now time.Time, width, height, scale float32) *input.State {
	s := &d.state
	*s = input.State{Down: s.Down[:0], Hit: s.Hit[:0], Again: s.Again[:0], Text: s.Text[:0], Pad: s.Pad, Layout: s.Layout}
	s.Moved = d.pointer.poll(width, height)
	s.X, s.Y = d.pointer.at.X/scale, d.pointer.at.Y/scale
	focused := ebiten.IsFocused()
	if focused {
		d.pollDesk()
		d.pollPads()
	}
	d.pointer.engaged = focused && (d.pointer.engaged || len(s.Hit) > 0)
	d.repeat(now)
	return s
}

func (d *devices) note(name input.Key, down, hit bool) {
	if down {
		d.state.Down = append(d.state.Down, name)
	}
	if hit {
		d.state.Hit = append(d.state.Hit, name)
		d.state.Pad = name.OnPad()
	}
}

func (d *devices) pollDesk() {
	s := &d.state
	// A duration, unlike IsKeyPressed, tells a tap that has ended from a key that is still down.
	for key, name := range d.keys {
		d.note(name, inpututil.KeyPressDuration(key) > 0, inpututil.IsKeyJustPressed(key))
	}
	// Nothing announces a change of layout, so each press checks its own key.
	if slices.ContainsFunc(s.Hit, func(k input.Key) bool { return k.Prints() && s.Layout.Label(k) != strings.ToLower(typedBy(k)) }) {
		s.Layout = input.NewLayout(typedBy)
	}
	for button, name := range d.mouse {
		d.note(name, inpututil.MouseButtonPressDuration(button) > 0, inpututil.IsMouseButtonJustPressed(button))
	}
	_, wheel := ebiten.Wheel()
	s.Wheel = float32(wheel / wheelNotch)
	d.note(input.WheelUp, false, wheel > 0)
	d.note(input.WheelDown, false, wheel < 0)
	s.Text = ebiten.AppendInputChars(s.Text)
	s.Pad = s.Pad && !s.Moved
}

// pollPads treats all gamepads as one.
func (d *devices) pollPads() {
	s := &d.state
	d.pads = ebiten.AppendGamepadIDs(d.pads[:0])
	for _, pad := range d.pads {
		for button, name := range d.buttons {
			d.note(name, ebiten.IsStandardGamepadButtonPressed(pad, button), inpututil.IsStandardGamepadButtonJustPressed(pad, button))
		}
		s.Left.X += ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisLeftStickHorizontal)
		s.Left.Y += ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisLeftStickVertical)
		s.Right.X += ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisRightStickHorizontal)
		s.Right.Y += ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisRightStickVertical)
	}
	s.Pad = s.Pad || max(math.Hypot(s.Left.X, s.Left.Y), math.Hypot(s.Right.X, s.Right.Y)) > stickPush
}

// repeat fills in Again.
func (d *devices) repeat(now time.Time) {
	s := &d.state
	pushed := direction(s.Left)
	held := append(slices.Clip(s.Down), pushed...)
	for key := range d.repeatAt {
		if !slices.Contains(held, key) {
			delete(d.repeatAt, key)
		}
	}
	for _, key := range held {
		switch due, known := d.repeatAt[key]; {
		case !known || s.Pressed(key):
			d.repeatAt[key] = now.Add(repeatDelay)
			if slices.Contains(pushed, key) {
				s.Again = append(s.Again, key)
			}
		case now.After(due):
			d.repeatAt[key] = now.Add(repeatInterval)
			s.Again = append(s.Again, key)
		}
	}
}

func direction(stick input.Stick) []input.Key {
	switch {
	case stick.Y < -stickPush:
		return []input.Key{input.PadUp}
	case stick.Y > stickPush:
		return []input.Key{input.PadDown}
	case stick.X < -stickPush:
		return []input.Key{input.PadLeft}
	case stick.X > stickPush:
		return []input.Key{input.PadRight}
	}
	return nil
}
