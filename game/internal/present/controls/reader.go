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
	// Input holds the buttons that are down, and how far a grenade would be thrown.
	rules.Input
	// Pressed holds those that went down in this frame, however briefly.
	Pressed rules.Buttons
	// Throws holds those that throw a grenade just now.
	Throws rules.Buttons
	// Orders were given in this frame.
	Orders []rules.Order
}

// Stance is how the player stands on the screen, in the cursor's units.
type Stance struct {
	X, Y float32
	// Metre is the length of one.
	Metre float32
	// Lobbing says that a grenade is in hand.
	Lobbing bool
	// TwoGuns says that the match's ruleset has no inventory, so that the next item is the other gun.
	TwoGuns bool
}

// A gamepad throws further the more its stick is tilted, and a middling way if it isn't. These are in metres.
const nearestPadThrow, furthestPadThrow, restingPadThrow = 4, 24, 14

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

// Read is the Intent of a frame of play.
func (r *Reader) Read(in *input.State, s *settings.Settings, at Stance) Intent {
	if !r.active {
		r.active, r.stale = true, slices.Clone(in.Down)
	}
	r.stale = slices.DeleteFunc(r.stale, func(k input.Key) bool { return !slices.Contains(in.Down, k) || in.Pressed(k) })

	move, look := in.Left.Beyond(s.Gamepad.DeadZone), in.Right.Beyond(s.Gamepad.DeadZone)
	if s.Gamepad.SwapSticks {
		move, look = look, move
	}
	reach := float64(restingPadThrow)
	if !in.Pad {
		look = input.Stick{X: float64(in.X - at.X), Y: float64(in.Y - at.Y)}
		reach = min(math.Hypot(look.X, look.Y)/float64(max(at.Metre, 1)), rules.ReachCount)
	} else if tilt := math.Hypot(look.X, look.Y); tilt > 0 {
		reach = nearestPadThrow + tilt*(furthestPadThrow-nearestPadThrow)
	}
	if look != (input.Stick{}) {
		r.aim = rules.AimAt(fixed.FromRadians(math.Atan2(look.Y, look.X)))
	}

	keys := &s.Keys
	tiltX, tiltY := tilts(move)
	intent := Intent{Throws: rules.Throw, Orders: orders(in, keys), Input: rules.Input{
		Aim: r.aim, Reach: rules.ReachOf(fixed.FromFloat(reach)),
		Move: rules.MoveOf(tiltX+axis(in, keys.Left, keys.Right), tiltY+axis(in, keys.Up, keys.Down)),
	}}
	for _, bound := range [...]struct {
		keys   settings.Keys
		button rules.Buttons
	}{
		{keys.Fire, rules.Fire}, {keys.Sprint, rules.Sprint}, {keys.Dash, rules.Dash}, {keys.Reload, rules.Reload},
		{keys.Use, rules.Use}, {keys.Grenade, rules.Throw}, {keys.Swap, rules.Swap}, {keys.Steady, rules.Steady},
	} {
		if slices.ContainsFunc(bound.keys, func(k input.Key) bool { return slices.Contains(in.Down, k) && !slices.Contains(r.stale, k) }) {
			intent.Buttons |= bound.button
		}
		if in.Pressed(bound.keys...) {
			intent.Pressed |= bound.button
		}
	}
	if at.Lobbing {
		intent.Throws |= rules.Fire
	}
	if at.TwoGuns && slices.ContainsFunc(intent.Orders, cycles) {
		intent.Pressed |= rules.Swap
	}
	return intent
}

func orders(in *input.State, keys *settings.Bindings) (given []rules.Order) {
	give := func(bound settings.Keys, order rules.Order) {
		if in.Pressed(bound...) {
			given = append(given, order)
		}
	}
	for slot := range uint8(rules.SlotCount) {
		give(keys.Slot(slot), rules.Draw(slot))
	}
	give(keys.Next, rules.NextItem)
	give(keys.Previous, rules.PreviousItem)
	give(keys.Drop, rules.DropItem)
	give(keys.DropBomb, rules.DropBomb)
	return given
}

func cycles(o rules.Order) bool { return o == rules.NextItem || o == rules.PreviousItem }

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
