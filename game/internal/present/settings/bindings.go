package settings

import (
	"reflect"
	"slices"

	"hypersomnia/game/internal/present/input"
)

const maxKeys = 4

// Keys are the keys that do one thing.
type Keys []input.Key

// Bindings gives each action its keys. The label tag names the action on the settings screen.
type Bindings struct {
	Up         Keys `toml:"up" label:"Move up, accelerate"`
	Down       Keys `toml:"down" label:"Move down, brake"`
	Left       Keys `toml:"left" label:"Move or steer left"`
	Right      Keys `toml:"right" label:"Move or steer right"`
	Fire       Keys `toml:"fire" label:"Fire"`
	Sprint     Keys `toml:"sprint" label:"Sprint, handbrake"`
	Dash       Keys `toml:"dash" label:"Dash, take the wheel"`
	Reload     Keys `toml:"reload" label:"Reload"`
	Use        Keys `toml:"use" label:"Use, board, pick up"`
	Grenade    Keys `toml:"grenade" label:"Throw a grenade"`
	Swap       Keys `toml:"swap" label:"Swap weapons"`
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
		Fire:       Keys{input.MouseLeft, input.PadRT},
		Sprint:     Keys{"ShiftLeft", input.PadLT},
		Dash:       Keys{"Space", input.PadLB},
		Reload:     Keys{"R", input.PadX},
		Use:        Keys{"E", input.PadA},
		Grenade:    Keys{"G", input.MouseRight, input.PadRB},
		Swap:       Keys{"Q", input.WheelDown, input.PadY},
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

// Action is one field of Bindings.
type Action struct {
	Name, Label string
	Keys        *Keys
}

// Actions lists the bindings in the order of the file.
func (b *Bindings) Actions() []Action {
	var actions []Action
	for field, value := range reflect.ValueOf(b).Elem().Fields() {
		actions = append(actions, Action{field.Tag.Get("toml"), field.Tag.Get("label"), value.Addr().Interface().(*Keys)})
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
