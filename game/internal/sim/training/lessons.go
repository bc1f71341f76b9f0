package training

import (
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

// Lesson is one thing to learn.
type Lesson struct {
	Title string
	// Text names keys by their actions in the settings, in braces: "Reload with {reload}".
	Text string
	// Goal, unless zero, is the place to point at.
	Goal fixed.Vec
	// need is how many times done must be true. It is asked once for each event, and once a tick with no event.
	need int
	done func(w *rules.World, e *rules.Event) bool
}

// near is how close to a mark counts as reaching it.
const near = 5 * fixed.Metre / 2

func reach(goal fixed.Vec, within fixed.Metres) func(*rules.World, *rules.Event) bool {
	return func(w *rules.World, _ *rules.Event) bool {
		pos, _ := w.Place(Pupil)
		return pos.Within(goal, within)
	}
}

// did is true of the pupil's events of a kind, with one of some weapons or, given none, with any.
func did(kind rules.EventKind, with ...rules.Weapon) func(*rules.World, *rules.Event) bool {
	return func(_ *rules.World, e *rules.Event) bool {
		return e != nil && e.Kind == kind && e.Player == Pupil && e.Victim != Pupil && (len(with) == 0 || slices.Contains(with, e.Weapon))
	}
}

func lessons() []Lesson {
	first, second, finish := metres(firstMarkX, lane), metres(secondMarkX, lane), metres(finishX, lane)
	return []Lesson{
		{Title: "Move", Text: "Walk to the green mark with {move}.", Goal: first, done: reach(first, near)},
		{Title: "Sprint", Text: "Hold {sprint} to run to the next mark. It spends stamina, the amber bar.", Goal: second, done: reach(second, near)},
		{Title: "Dash", Text: "Press {dash} to leap the way you are going.", done: did(rules.Dashed)},
		{
			Title: "Shoot", Text: "Aim, and fire with {fire}. Short bursts stay on target.",
			Goal: metres(shootX, lane), need: 3, done: did(rules.Kill),
		},
		{Title: "Reload", Text: "Press {reload} between fights, so that you never do it in one.", done: did(rules.Reloading)},
		{
			Title: "The knife", Text: "Draw it with {knife}, and cut the target. From behind, one cut kills.",
			Goal: metres(knifeX, lane+4), done: did(rules.Kill, rules.Knife),
		},
		{
			Title: "Grenades", Text: "Point at the target and press {grenade}. It lands as far away as you point.",
			Goal: metres(pitX, lane-6), done: did(rules.Hit, rules.Blast),
		},
		{
			Title: "Take a gun", Text: "Stand on the marksman rifle, and press {use} to swap yours for it.", Goal: metres(scopeX, lane),
			done: func(w *rules.World, _ *rules.Event) bool {
				return w.Inventory(Pupil)[rules.Primary].Weapon == rules.Marksman
			},
		},
		{
			Title: "The scope", Text: "Stand still, hold {steady} to see further, and hit the far target. It also silences your steps.", Goal: metres(farX, lane),
			done: func(w *rules.World, e *rules.Event) bool { return did(rules.Hit)(w, e) && w.Zoom(Pupil) > fixed.One },
		},
		{Title: "Board", Text: "Walk up to the truck, and press {use}.", Goal: metres(truckX, lane+6), done: did(rules.Boarded)},
		{Title: "Drive", Text: "Drive to the mark with {move}. {sprint} is the handbrake, and you can still shoot.", Goal: finish, done: reach(finish, 3*near)},
	}
}
