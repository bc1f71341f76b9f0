package hud

import (
	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// Icons maps the names of the images that the HUD draws to their art. Recorded menus hold these names.
func Icons() map[string]art.ID {
	icons := map[string]art.ID{
		"marksman": art.GunOf(rules.Marksman).Icon, // its name in the first release
		"grenade":  art.IconGrenade, "health": art.IconHealth, "armour": art.IconArmour, "stamina": art.IconStamina,
		"skull": art.IconSkull, "truck": art.IconTruck, "core": art.IconCore, "extraction": art.IconExtraction,
		"metropolis": art.IconMetropolis, "resistance": art.IconResistance,
	}
	for w := range rules.WeaponCount {
		if w.IsGun() {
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

func weaponIcon(w rules.Weapon) string {
	switch {
	case w.IsGun() || w == rules.Blast:
		return w.String()
	case w == rules.Ramming || w == rules.TruckFire:
		return "truck"
	}
	return "skull"
}
