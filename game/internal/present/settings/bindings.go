package settings

import (
	"reflect"
	"slices"

	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/sim/rules"
)

const maxKeys = 4

// Keys are the keys that do one thing.
type Keys []input.Key

// Bindings gives each action its keys. The label tag names the action on the settings screen,
// and the added tag marks one that the first release didn't have.
type Bindings struct {
	Up         Keys `toml:"up" label:"Move up, accelerate"`
	Down       Keys `toml:"down" label:"Move down, brake"`
	Left       Keys `toml:"left" label:"Move or steer left"`
	Right      Keys `toml:"right" label:"Move or steer right"`
	Fire       Keys `toml:"fire" label:"Fire"`
	Sprint     Keys `toml:"sprint" label:"Sprint, handbrake"`
	Dash       Keys `toml:"dash" label:"Dash, change seats"`
	Steady     Keys `toml:"steady" label:"Creep, use a scope" added:""`
	Reload     Keys `toml:"reload" label:"Reload"`
	Use        Keys `toml:"use" label:"Use, plant, defuse"`
	Grenade    Keys `toml:"grenade" label:"Throw a grenade"`
	Swap       Keys `toml:"swap" label:"Swap guns"`
	Next       Keys `toml:"next_item" label:"Next item" added:""`
	Previous   Keys `toml:"previous_item" label:"Previous item" added:""`
	Primary    Keys `toml:"primary" label:"Main gun" added:""`
	Sidearm    Keys `toml:"sidearm" label:"Sidearm" added:""`
	Knife      Keys `toml:"knife" label:"Knife" added:""`
	Frag       Keys `toml:"frag" label:"Fragmentation grenade" added:""`
	Smoke      Keys `toml:"smoke" label:"Smoke grenade" added:""`
	Flash      Keys `toml:"flash" label:"Flash grenade" added:""`
	Drop       Keys `toml:"drop" label:"Drop the gun" added:""`
	DropBomb   Keys `toml:"drop_bomb" label:"Drop the bomb" added:""`
	Armoury    Keys `toml:"armoury" label:"Loadout, buy menu" added:""`
	Scoreboard Keys `toml:"scoreboard" label:"Scoreboard"`
	Map        Keys `toml:"map" label:"Large map"`
	Chat       Keys `toml:"chat" label:"Chat"`
	TeamChat   Keys `toml:"team_chat" label:"Team chat"`
	Team       Keys `toml:"team" label:"Choose a team"`
	VoteYes    Keys `toml:"vote_yes" label:"Vote yes"`
	VoteNo     Keys `toml:"vote_no" label:"Vote no"`
	Console    Keys `toml:"console" label:"Console"`
	Profiler   Keys `toml:"profiler" label:"Profiler"`
	Fullscreen Keys `toml:"fullscreen" label:"Fullscreen"`
}

// DefaultBindings are the keys that a new player starts with.
func DefaultBindings() Bindings {
	return Bindings{
		Up: Keys{"W", "ArrowUp"}, Down: Keys{"S", "ArrowDown"}, Left: Keys{"A", "ArrowLeft"}, Right: Keys{"D", "ArrowRight"},
		Fire:    Keys{input.MouseLeft, input.PadRT},
		Sprint:  Keys{"ShiftLeft", input.PadLT},
		Dash:    Keys{"Space", input.PadLB},
		Reload:  Keys{"R", input.PadX},
		Use:     Keys{"E", input.PadA},
		Steady:  Keys{input.MouseRight, "C", input.PadLS},
		Grenade: Keys{"G", input.PadRB},
		Swap:    Keys{"Q", input.PadY},
		Next:    Keys{input.WheelDown, input.PadB}, Previous: Keys{input.WheelUp},
		Primary: Keys{"Digit1"}, Sidearm: Keys{"Digit2"}, Knife: Keys{"Digit3"}, Frag: Keys{"Digit4"}, Smoke: Keys{"Digit5"}, Flash: Keys{"Digit6"},
		Drop: Keys{"X"}, DropBomb: Keys{"Z"},
		Armoury:    Keys{"B", input.PadRS},
		Scoreboard: Keys{"Tab", input.PadBack},
		Map:        Keys{"M", input.PadUp},
		Chat:       Keys{"T", "Enter", input.PadRight},
		TeamChat:   Keys{"Y", input.PadLeft},
		Team:       Keys{"N", input.PadDown},
		VoteYes:    Keys{"F1"},
		VoteNo:     Keys{"F2"},
		Console:    Keys{"Backquote"},
		Profiler:   Keys{"F3"},
		Fullscreen: Keys{"F11"},
	}
}

// Slot returns the keys that take an inventory slot's contents in hand.
func (b *Bindings) Slot(slot uint8) Keys {
	return [rules.SlotCount]Keys{b.Primary, b.Sidearm, b.Knife, b.Frag, b.Smoke, b.Flash}[slot]
}

// bindingsUnder returns what a file of some version is laid over: its defaults, with the added actions left nil.
func bindingsUnder(version int) Bindings {
	b := DefaultBindings()
	if version == 1 {
		b.Grenade, b.Swap = Keys{"G", input.MouseRight, input.PadRB}, Keys{"Q", input.WheelDown, input.PadY}
	}
	for _, action := range b.Actions() {
		if action.added {
			*action.Keys = nil
		}
	}
	return b
}

// complete gives each action that a file left nil those of its default keys that are still free.
// So no key that a player has bound gains a second meaning.
func (b *Bindings) complete() {
	var taken Keys
	for _, action := range b.Actions() {
		taken = append(taken, *action.Keys...)
	}
	defaults := DefaultBindings()
	for i, action := range b.Actions() {
		if *action.Keys == nil {
			*action.Keys = slices.DeleteFunc(*defaults.Actions()[i].Keys, func(k input.Key) bool { return slices.Contains(taken, k) })
		}
	}
}

// Action is one field of Bindings.
type Action struct {
	Name, Label string
	Keys        *Keys
	added       bool
}

// Actions lists the bindings in the order of the file.
func (b *Bindings) Actions() []Action {
	var actions []Action
	for field, value := range reflect.ValueOf(b).Elem().Fields() {
		_, added := field.Tag.Lookup("added")
		actions = append(actions, Action{field.Tag.Get("toml"), field.Tag.Get("label"), value.Addr().Interface().(*Keys), added})
	}
	return actions
}

func (a Action) respell() *problem {
	for i, typed := range *a.Keys {
		key, err := input.ParseKey(string(typed))
		if err != nil {
			return &problem{a.Name, "is wrong: " + err.Error()}
		}
		(*a.Keys)[i] = key
	}
	return nil
}

// Rebind replaces one of an action's keys. An empty old key adds, and an empty
// new key removes. A key does one thing, so Rebind takes it from any other
// action, and returns that action's label.
func (b *Bindings) Rebind(action *Keys, old, key input.Key) (takenFrom string) {
	if key == old {
		return ""
	}
	for _, other := range b.Actions() {
		if i := slices.Index(*other.Keys, key); i >= 0 {
			*other.Keys = slices.Delete(*other.Keys, i, i+1)
			if other.Keys != action {
				takenFrom = other.Label
			}
		}
	}
	switch i := slices.Index(*action, old); {
	case i >= 0 && key == "":
		*action = slices.Delete(*action, i, i+1)
	case i >= 0:
		(*action)[i] = key
	case key != "":
		*action = append((*action)[:min(len(*action), maxKeys-1)], key)
	}
	return takenFrom
}

// Nth is the nth key, from 0, among the gamepad's or among the others. It is empty if there is none.
func (k Keys) Nth(n int, pad bool) input.Key {
	for _, key := range k {
		if key.OnPad() != pad {
			continue
		}
		if n--; n < 0 {
			return key
		}
	}
	return ""
}
