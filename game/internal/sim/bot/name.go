package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

// Name returns a call-sign. With one seed, every slot gets a different one.
func Name(seed uint64, id rules.PlayerID) string {
	signs := [rules.MaxPlayers]string{
		"Afterglow", "Argon", "Backfire", "Ballast", "Bitrot", "Blackout", "Brownout", "Camber",
		"Cathode", "Chicane", "Cinder", "Clutch", "Crosstalk", "Curfew", "Dashpot", "Deadbolt",
		"Dimmer", "Downpour", "Dynamo", "Ember", "Fathom", "Filament", "Flicker", "Flywheel",
		"Fusebox", "Gantry", "Gasket", "Glitch", "Halogen", "Hubcap", "Inkwell", "Jackknife",
		"Kerbside", "Kilowatt", "Krypton", "Lowbeam", "Magneto", "Moth", "Nightjar", "Nocturne",
		"Offcut", "Overpass", "Parallax", "Phosphor", "Pylon", "Quartz", "Ratchet", "Redshift",
		"Rivet", "Sandbag", "Skylight", "Sodium", "Solder", "Sprocket", "Static", "Tailwind",
		"Tarmac", "Tungsten", "Undertow", "Vapour", "Wattage", "Wingnut", "Xenon", "Zinc",
	}
	random := fixed.Rand(seed)
	start, stride := random.Uint64(), random.Uint64()|1 // an odd stride visits all 64
	return signs[(start+stride*uint64(id))%rules.MaxPlayers]
}
