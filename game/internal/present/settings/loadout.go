package settings

import (
	"cmp"

	"hypersomnia/game/internal/sim/rules"
)

// Loadout is what the player has chosen to spawn with, in every match that allows a choice.
type Loadout struct {
	Primary string `toml:"main_gun"`
	Sidearm string `toml:"second_gun"`
	Grenade string `toml:"thrown"`
}

// place returns the field in which a weapon would be chosen, or nil.
func (l *Loadout) place(w rules.Weapon) *string {
	switch {
	case w.Slot() == rules.Primary:
		return &l.Primary
	case w.Slot() == rules.Sidearm:
		return &l.Sidearm
	case w.IsGrenade():
		return &l.Grenade
	}
	return nil
}

// Choose puts a weapon in place of the one of its kind.
func (l *Loadout) Choose(w rules.Weapon) {
	if place := l.place(w); place != nil {
		*place = w.String()
	}
}

// Over returns a match's loadout with the player's choices in it.
func (l *Loadout) Over(standard rules.Loadout) rules.Loadout {
	for _, held := range []*rules.Weapon{&standard.Primary, &standard.Sidearm, &standard.Grenade} {
		for w := range rules.WeaponCount {
			if place := l.place(w); place != nil && place == l.place(*held) && *place == w.String() {
				*held = w
			}
		}
	}
	return standard
}

func (l *Loadout) check() *problem {
	one := func(key string, field *string) *problem {
		var names []string
		for w := range rules.WeaponCount {
			if l.place(w) == field {
				names = append(names, w.String())
			}
		}
		return among(key, field, append(names, "")...)
	}
	return cmp.Or(one("main_gun", &l.Primary), one("second_gun", &l.Sidearm), one("thrown", &l.Grenade))
}
