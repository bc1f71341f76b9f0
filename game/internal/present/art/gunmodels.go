package art

// Every weapon has an outline and a main colour of its own, since a player has a glance to tell it by.

const (
	desert   rgb = 0xd8b57a
	jungle   rgb = 0x7f9a4a
	crimson  rgb = 0xc8383c
	graphite rgb = 0x59627a
)

func pistol() model {
	return model{
		above: parts{bar(-0.06, 0.32, 0, 0.095, steel), bar(0.13, 0.27, 0, 0.022, neon)},
		side: parts{
			bar(0.3, 0.41, -0.15, 0.07, steel), bar(0.26, 0.3, -0.24, 0.05, steel), bar(-0.29, -0.23, -0.24, 0.05, steel),
			plate(slate, -0.27, -0.08, -0.06, -0.08, -0.14, 0.28, -0.36, 0.26), {box(0, 0, 0.2, 0.17, 0.06).outline(0.035), slate},
			bar(-0.33, 0.35, -0.14, 0.17, steel), bar(-0.03, 0.27, -0.15, 0.035, neon),
		},
	}
}

func revolver() model {
	return model{
		above: parts{bar(-0.08, 0.04, 0, 0.08, timber), bar(0.1, 0.48, 0, 0.06, ceramic), bar(0.03, 0.18, 0, 0.16, steel)},
		side: parts{
			{line(-0.3, -0.02, -0.42, 0.22, 0.17), timber}, {circle(-0.12, 0.05, 0.085).outline(0.03), steel},
			bar(0, 0.56, -0.16, 0.085, ceramic), bar(0.48, 0.54, -0.22, 0.06, ceramic), bar(0, 0.3, -0.08, 0.045, steel),
			{line(-0.3, -0.16, -0.39, -0.25, 0.05), steel}, bar(-0.33, 0.06, -0.1, 0.2, ceramic), bar(-0.19, 0.02, -0.11, 0.25, steel),
			bar(-0.15, -0.02, -0.11, 0.03, neon),
		},
	}
}

func machinePistol() model {
	return model{
		above: parts{bar(0.2, 0.36, 0, 0.05, steel), bar(-0.14, 0.25, 0, 0.15, graphite), bar(-0.04, 0.16, 0, 0.05, hazard)},
		side: parts{
			bar(0.3, 0.45, -0.2, 0.06, steel), bar(-0.1, -0.01, 0.2, 0.44, steel), bar(-0.13, 0.03, 0.02, 0.28, slate),
			{box(0.1, -0.06, 0.16, 0.14, 0.04).outline(0.03), slate}, bar(-0.02, 0.06, -0.32, 0.06, steel),
			bar(-0.38, 0.32, -0.2, 0.21, graphite), bar(-0.3, 0, -0.2, 0.08, hazard), bar(0.08, 0.26, -0.2, 0.035, neon),
		},
	}
}

func sawnOff() model {
	return model{
		above: parts{bar(-0.1, 0.14, 0, 0.14, timber), bar(0.06, 0.42, -0.05, 0.09, steel), bar(0.06, 0.42, 0.05, 0.09, steel)},
		side: parts{
			{line(-0.22, -0.03, -0.42, 0.04, 0.17).plus(line(-0.42, 0.04, -0.5, 0.17, 0.18)), timber}, {circle(-0.16, 0.08, 0.07).outline(0.03), steel},
			bar(0, 0.3, 0.04, 0.1, timber), bar(-0.1, 0.48, -0.14, 0.09, steel), bar(-0.1, 0.48, -0.045, 0.09, steel),
			bar(-0.26, -0.02, -0.07, 0.22, brass),
		},
	}
}

func submachine() model {
	return model{
		above: parts{
			bar(0.36, 0.5, 0, 0.05, steel), bar(0.15, 0.22, -0.14, 0.24, steel), bar(-0.1, 0.4, 0, 0.13, jungle), bar(0.04, 0.3, 0, 0.03, neon),
		},
		side: parts{
			{polygon(-0.56, -0.12, -0.26, -0.12, -0.26, -0.07, -0.56, 0.07).outline(0.035), steel}, bar(0.36, 0.54, -0.09, 0.06, steel),
			bar(0.3, 0.35, -0.2, 0.08, steel), bar(0.1, 0.19, 0.18, 0.42, steel), grip(-0.22, slate),
			bar(-0.3, 0.4, -0.08, 0.18, jungle), bar(0, 0.3, -0.09, 0.035, neon),
		},
	}
}

func suppressed() model {
	return model{
		above: parts{bar(-0.16, 0.42, 0, 0.1, graphite), bar(0.38, 0.84, 0, 0.14, gunmetal), bar(0.46, 0.5, 0, 0.11, neon), bar(0.72, 0.76, 0, 0.11, neon)},
		side: parts{
			bar(-0.7, -0.4, -0.08, 0.05, steel), bar(-0.73, -0.66, -0.01, 0.22, slate), grip(-0.38, slate),
			{line(-0.08, 0, -0.04, 0.16, 0.08).plus(line(-0.04, 0.16, 0.04, 0.27, 0.08)), steel}, bar(-0.3, -0.16, -0.19, 0.09, steel),
			bar(-0.45, 0.1, -0.07, 0.15, graphite), bar(0.06, 0.22, -0.07, 0.05, steel), bar(0.18, 0.78, -0.07, 0.18, slate),
			bar(0.27, 0.3, -0.07, 0.12, neon), bar(0.66, 0.69, -0.07, 0.12, neon),
		},
	}
}

func rifle() model {
	return model{
		above: parts{
			bar(0.5, 0.72, 0, 0.05, steel), bar(0.67, 0.77, 0, 0.08, gunmetal), bar(-0.29, -0.03, 0, 0.09, gunmetal),
			bar(-0.04, 0.56, 0, 0.125, steel), bar(0.01, 0.19, 0, 0.06, rubber), bar(0.28, 0.52, 0, 0.03, neon),
		},
		side: parts{
			bar(0.43, 0.73, -0.07, 0.045, steel), bar(0.66, 0.76, -0.07, 0.08, steel), bar(-0.2, 0.04, -0.19, 0.06, steel), bar(0.4, 0.44, -0.17, 0.1, steel),
			plate(slate, -0.74, -0.13, -0.34, -0.12, -0.34, -0.02, -0.56, 0, -0.68, 0.13, -0.74, 0.13), grip(-0.28, slate),
			plate(slate, 0.02, 0, 0.16, 0, 0.18, 0.15, 0.25, 0.28, 0.12, 0.33, 0.04, 0.17),
			bar(-0.37, 0.49, -0.065, 0.16, steel), bar(0.13, 0.43, -0.07, 0.04, neon),
		},
	}
}

func carbine() model {
	return model{
		above: parts{bar(0.44, 0.6, 0, 0.055, steel), {symmetric(0.5, 0.05, 0.3, 0.095, -0.22, 0.085), desert}, bar(0.02, 0.34, 0, 0.055, gunmetal)},
		side: parts{
			bar(0.4, 0.62, -0.04, 0.05, steel), {polygon(-0.26, -0.1, -0.2, -0.27, 0.28, -0.27, 0.36, -0.1).outline(0.05), slate},
			plate(slate, -0.42, 0.04, -0.28, 0.04, -0.24, 0.29, -0.38, 0.31), grip(0, slate),
			plate(desert, -0.6, -0.13, 0.4, -0.13, 0.47, -0.02, 0.38, 0.05, -0.36, 0.07, -0.52, 0.17, -0.6, 0.17),
			bar(0.1, 0.15, -0.05, 0.06, neon), bar(0.19, 0.24, -0.05, 0.06, neon), bar(0.28, 0.33, -0.05, 0.06, neon),
		},
	}
}

func battleRifle() model {
	return model{
		above: parts{bar(0.6, 0.95, 0, 0.05, steel), bar(-0.28, 0.68, 0, 0.125, timber), bar(0.02, 0.3, 0, 0.07, gunmetal), bar(0.54, 0.58, 0, 0.14, steel)},
		side: parts{
			bar(0.4, 0.86, -0.09, 0.045, steel), bar(0.78, 0.82, -0.15, 0.09, steel), bar(0.5, 0.7, -0.03, 0.035, steel),
			plate(slate, -0.1, 0, 0.09, 0, 0.11, 0.22, -0.08, 0.25), {circle(-0.24, 0.06, 0.06).outline(0.025), steel},
			plate(timber, -0.84, -0.05, -0.5, -0.06, -0.36, -0.1, 0.54, -0.11, 0.52, 0, -0.34, 0.03, -0.42, 0.12, -0.5, 0.08, -0.82, 0.2),
			bar(-0.34, 0.08, -0.12, 0.09, steel), bar(0.2, 0.42, -0.06, 0.025, neon),
		},
	}
}

func shotgun() model {
	return model{
		above: parts{
			bar(-0.28, 0.02, 0, 0.11, timber), bar(0.24, 0.48, 0, 0.21, timber), bar(0.14, 0.66, 0, 0.1, steel),
			bar(-0.01, 0.21, 0, 0.16, gunmetal), bar(0.1, 0.15, 0, 0.11, neon),
		},
		side: parts{
			bar(0.01, 0.71, -0.1, 0.075, steel), bar(0.03, 0.63, -0.01, 0.06, steel),
			plate(timber, -0.72, -0.04, -0.4, -0.06, -0.22, -0.12, -0.22, 0.03, -0.36, 0.08, -0.7, 0.21), bar(0.18, 0.5, 0.03, 0.15, timber),
			{box(-0.15, 0.07, 0.15, 0.12, 0.05).outline(0.025), timber}, bar(-0.25, 0.11, -0.05, 0.18, slate),
			bar(-0.14, -0.1, -0.05, 0.1, neon), bar(-0.06, -0.02, -0.05, 0.1, neon), bar(0.02, 0.06, -0.05, 0.1, neon),
		},
	}
}

func autoShotgun() model {
	return model{
		above: parts{bar(0.14, 0.28, 0, 0.34, gunmetal), bar(0.46, 0.64, 0, 0.12, steel), bar(-0.22, 0.52, 0, 0.15, crimson), bar(0, 0.4, 0, 0.04, rubber)},
		side: parts{
			bar(0.44, 0.66, -0.12, 0.12, steel), grip(-0.36, slate), {circle(0.08, 0.12, 0.2), slate}, {circle(0.08, 0.14, 0.05), neon},
			bar(-0.3, -0.24, -0.26, 0.1, steel), bar(0.36, 0.42, -0.26, 0.1, steel),
			plate(crimson, -0.68, -0.2, 0.5, -0.22, 0.5, -0.02, -0.48, 0, -0.62, 0.1, -0.68, 0.1), bar(0.14, 0.42, -0.12, 0.035, neon),
		},
	}
}

func machineGun() model {
	return model{
		above: parts{
			{line(0.76, 0, 0.62, 0.17, 0.035).plus(line(0.76, 0, 0.62, -0.17, 0.035)), steel}, bar(0.6, 0.98, 0, 0.07, steel),
			bar(0.08, 0.3, -0.2, 0.24, olive), bar(-0.26, 0.66, 0, 0.17, graphite), bar(0.14, 0.24, -0.08, 0.22, brass), bar(0.38, 0.6, 0, 0.04, neon),
		},
		side: parts{
			{line(0.62, -0.06, 0.52, 0.28, 0.035).plus(line(0.62, -0.06, 0.74, 0.28, 0.035)), steel}, bar(0.5, 0.88, -0.09, 0.06, steel),
			{line(0.14, -0.17, 0.08, -0.3, 0.04).plus(line(0.08, -0.3, -0.1, -0.3, 0.055)), steel},
			plate(slate, -0.86, -0.16, -0.5, -0.14, -0.5, 0, -0.66, 0.02, -0.8, 0.13, -0.86, 0.13), grip(-0.46, slate),
			bar(0.16, 0.58, -0.08, 0.13, steel), bar(-0.54, 0.2, -0.09, 0.21, graphite), bar(-0.17, 0.17, 0.17, 0.28, olive.times(1.3)),
			bar(-0.08, 0.07, -0.03, 0.2, brass), bar(0.26, 0.5, -0.08, 0.035, neon),
		},
	}
}

func marksman() model {
	return model{
		above: parts{
			bar(0.5, 1, 0, 0.045, steel), bar(0.96, 1.06, 0, 0.1, slate), bar(-0.29, 0.61, 0, 0.11, ceramic),
			bar(0.02, 0.34, 0, 0.075, rubber), bar(0.3, 0.4, 0, 0.115, rubber), bar(0.66, 0.84, 0, 0.03, neon),
		},
		side: parts{
			bar(0.3, 0.86, -0.04, 0.04, steel), bar(0.78, 0.89, -0.04, 0.09, steel), grip(-0.4, slate), bar(-0.1, 0.05, 0.08, 0.16, slate),
			bar(-0.2, -0.04, -0.13, 0.1, slate), plate(slate, -0.36, -0.24, 0, -0.23, 0.08, -0.27, 0.18, -0.27, 0.18, -0.13, 0.08, -0.13, 0, -0.16, -0.36, -0.15),
			plate(ceramic, -0.88, -0.1, -0.58, -0.11, -0.52, -0.07, 0.36, -0.09, 0.32, 0.02, -0.56, 0.04, -0.8, 0.16, -0.88, 0.16),
			bar(-0.12, 0.24, -0.03, 0.03, neon),
		},
	}
}

func sniper() model {
	return model{
		above: parts{
			bar(0.6, 1.2, 0, 0.06, steel), {symmetric(1.32, 0.05, 1.16, 0.11), slate}, bar(-0.3, 0.72, 0, 0.13, jungle.times(0.8)),
			bar(-0.02, 0.44, 0, 0.09, rubber), bar(0.38, 0.52, 0, 0.15, rubber), bar(0.5, 0.53, 0, 0.11, neon),
		},
		side: parts{
			{line(0.3, 0, 0.2, 0.26, 0.03).plus(line(0.3, 0, 0.42, 0.26, 0.03)), steel}, bar(0.3, 0.95, -0.04, 0.055, steel),
			plate(slate, 0.86, -0.12, 1.03, -0.09, 1.03, 0.01, 0.86, 0.04), {box(-0.8, 0.03, 0.34, 0.2, 0.03).outline(0.06), jungle},
			grip(-0.54, slate), bar(-0.26, -0.04, 0.1, 0.2, slate), bar(-0.4, -0.35, -0.14, 0.1, steel), bar(-0.14, -0.09, -0.14, 0.1, steel),
			plate(slate, -0.58, -0.3, -0.46, -0.27, -0.04, -0.27, 0.06, -0.34, 0.2, -0.34, 0.2, -0.14, 0.06, -0.14, -0.04, -0.19, -0.46, -0.19, -0.58, -0.16),
			bar(-0.66, 0.42, -0.03, 0.14, jungle), bar(0.13, 0.16, -0.24, 0.13, neon),
		},
	}
}

func launcher() model {
	return model{
		above: parts{
			{symmetric(-0.5, 0.08, -0.78, 0.15), gunmetal}, {symmetric(0.92, 0, 0.7, 0.13, 0.55, 0.07), crimson},
			bar(-0.58, 0.58, 0, 0.21, olive.times(1.3)), bar(0.36, 0.44, 0, 0.21, hazard), bar(-0.4, -0.32, 0, 0.21, hazard),
		},
		side: parts{
			plate(slate, -0.9, -0.24, -0.62, -0.15, -0.62, -0.01, -0.9, 0.08), grip(-0.16, slate), bar(0.22, 0.31, 0.12, 0.22, slate), bar(-0.06, 0.12, -0.24, 0.13, slate),
			{symmetric(0.96, 0, 0.68, 0.17, 0.48, 0.07).moved(0, -0.08), crimson}, bar(-0.68, 0.5, -0.08, 0.22, olive.times(1.3)),
			bar(0.32, 0.4, -0.08, 0.22, hazard), bar(-0.52, -0.44, -0.08, 0.22, hazard),
		},
	}
}

func turret() model {
	return model{
		above: parts{
			bar(0.5, 1.36, -0.08, 0.08, steel), bar(0.5, 1.36, 0.08, 0.08, steel), bar(1.28, 1.45, 0, 0.3, gunmetal), bar(0.1, 0.42, 0.3, 0.26, olive),
			bar(0.02, 0.8, 0, 0.3, graphite), bar(0.2, 0.3, 0.16, 0.2, brass),
			{line(0.62, -0.17, 0.42, -0.6, 0.11).plus(line(0.62, 0.17, 0.5, 0.6, 0.11)), ceramic}, bar(0.4, 0.72, 0, 0.05, neon),
		},
		side: parts{
			plate(slate, -0.2, 0, -0.06, 0, -0.04, 0.2, 0.16, 0.3, -0.42, 0.3, -0.22, 0.2), bar(-0.7, -0.62, -0.1, 0.26, steel), bar(-0.66, -0.5, -0.1, 0.06, steel),
			bar(0.1, 0.8, -0.16, 0.06, steel), bar(0.1, 0.8, -0.05, 0.06, steel), bar(0.72, 0.86, -0.105, 0.2, slate),
			bar(-0.54, 0.2, -0.1, 0.26, graphite), {line(0.14, -0.36, 0.26, 0.1, 0.07), ceramic}, bar(-0.4, 0, -0.1, 0.04, neon),
		},
	}
}

func knife() model {
	return model{
		above: parts{bar(-0.08, 0.1, 0, 0.07, rubber), plate(white, 0.1, -0.045, 0.4, -0.045, 0.52, -0.02, 0.38, 0.05, 0.1, 0.05), bar(0.08, 0.115, 0, 0.16, steel)},
		side: parts{
			bar(-0.52, -0.14, 0, 0.14, slate), plate(ceramic, -0.12, -0.08, 0.3, -0.08, 0.4, -0.05, 0.58, -0.07, 0.44, 0.05, 0.26, 0.1, -0.12, 0.1),
			bar(-0.17, -0.11, 0, 0.3, steel), bar(-0.04, 0.24, -0.02, 0.025, neon),
		},
	}
}

// lever is the fuse, ring and handle on top of a grenade, seen from the side.
func lever(top float32) parts {
	return parts{
		{circle(-0.15, top-0.05, 0.06).outline(0.03), steel}, bar(-0.07, 0.07, top-0.04, 0.12, steel),
		{line(0, top-0.09, 0.16, top-0.04, 0.05).plus(line(0.16, top-0.04, 0.25, top+0.2, 0.045)), steel},
	}
}

func fragGrenade() model {
	return model{
		above: parts{{circle(0.06, 0, 0.16), olive.times(1.3)}, {circle(0.06, 0, 0.1).outline(0.03), neon}, bar(0.04, 0.24, 0, 0.055, steel)},
		side:  append(lever(-0.16), part{line(0, 0.04, 0, 0.1, 0.38), olive.times(1.4)}, bar(-0.17, 0.17, 0.07, 0.04, neon)),
	}
}

func smokeGrenade() model {
	return model{
		above: parts{bar(-0.12, 0.26, 0, 0.22, steel), bar(0.02, 0.12, 0, 0.2, neon)},
		side:  append(lever(-0.2), bar(-0.16, 0.16, 0.07, 0.52, steel), bar(-0.13, 0.13, -0.06, 0.035, neon), bar(-0.13, 0.13, 0.2, 0.035, neon)),
	}
}

func flashGrenade() model {
	return model{
		above: parts{bar(-0.1, 0.24, 0, 0.12, gunmetal), bar(-0.12, -0.05, 0, 0.2, hazard), bar(0.19, 0.26, 0, 0.2, hazard), bar(0, 0.14, 0, 0.05, neon)},
		side: append(lever(-0.2), bar(-0.09, 0.09, 0.07, 0.5, slate), bar(-0.15, 0.15, -0.15, 0.09, hazard), bar(-0.15, 0.15, 0.29, 0.09, hazard),
			part{circle(0, -0.02, 0.04), neon}, part{circle(0, 0.15, 0.04), neon}),
	}
}

func rocket(c *canvas) {
	parts{{symmetric(-0.3, 0.04, -0.56, 0.17, -0.52, 0), steel}, bar(-0.5, -0.1, 0, 0.11, olive.times(1.4)), {symmetric(0.14, 0, -0.08, 0.12, -0.22, 0.06), crimson}}.paint(c)
}
