package hud

import (
	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// Icons maps the names of the images that the HUD draws to their art. Recorded menus hold these names.
func Icons() map[string]art.ID {
	icons := map[string]art.ID{
		"marksman": art.GunOf(rules.Marksman).Icon, // its name in the first release
		"grenade":  art.IconGrenade, "health": art.IconHealth, "armour": art.IconArmour, "stamina": art.IconStamina,
		"skull": art.IconSkull, "truck": art.IconTruck, "core": art.IconCore, "extraction": art.IconExtraction,
		"gun truck": art.IconGunTruck, "buggy": art.IconBuggy, "bomb": art.IconBomb, "defuser": art.IconDefuser,
		"metropolis": art.IconMetropolis, "resistance": art.IconResistance,
	}
	for w := range rules.WeaponCount {
		if w.Held() {
			icons[w.String()] = art.GunOf(w).Icon
		}
	}
	return icons
}

// TeamIcon names a team's emblem.
func TeamIcon(team arena.Team) string {
	if team == arena.Resistance {
		return "resistance"
	}
	return "metropolis"
}

// TeamName is a team's name with its capital.
func TeamName(team arena.Team) string {
	return [...]string{arena.NoTeam: "Spectators", arena.Metropolis: "Metropolis", arena.Resistance: "Resistance"}[team]
}

// MatchName names a match as the screens do, such as "Gun game on Arena", from the names that files have.
func MatchName(mode, mapName string) string {
	return rules.ModeTitle(mode) + " on " + ui.Capitalised(mapName)
}

func weaponIcon(w rules.Weapon) string {
	switch {
	case w.Held() || w == rules.BombBlast:
		return w.String()
	case w == rules.Ramming || w == rules.TruckFire:
		return "truck"
	}
	return "skull"
}
