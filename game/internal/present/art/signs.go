package art

// RoofSigns is the number of neon signs, from RoofSign on.
const RoofSigns = 8

func signRecipes() (all []recipe) {
	const w = 0.07
	for _, tubes := range [RoofSigns]shape{
		crescent(0.7).outline(w).plus(star(4, 0.26, 0.08).moved(0.34, -0.22)),
		// A landing pad, a noodle bar, a cocktail bar, a power station, a clinic, a lookout and a fishmonger.
		circle(0, 0, 0.9).outline(w).plus(strokes(0.12, -0.3, -0.42, -0.3, 0.42)).plus(strokes(0.12, 0.3, -0.42, 0.3, 0.42)).plus(line(-0.3, 0, 0.3, 0, 0.12)),
		circle(0, 0, 0.7).within(box(0, 0.5, 2, 1, 0)).outline(w).plus(line(0, -0.15, 0.8, -0.75, w)).plus(line(0.2, -0.12, 0.9, -0.5, w)).
			plus(strokes(w, -0.35, -0.2, -0.45, -0.4, -0.3, -0.58, -0.4, -0.8)),
		strokes(w, 0, 0.1, -0.62, -0.6, 0.62, -0.6, 0, 0.1, 0, 0.75).plus(line(-0.35, 0.78, 0.35, 0.78, w)).plus(circle(0.08, -0.36, 0.1)),
		polygon(0.3, -0.9, -0.55, 0.15, -0.08, 0.15, -0.3, 0.9, 0.55, -0.2, 0.08, -0.2).outline(w),
		cross(1.5, 0.55).outline(w),
		circle(0, 0.6, 1.08).within(circle(0, -0.6, 1.08)).outline(w).plus(circle(0, 0, 0.26).outline(w)).plus(circle(0, 0, 0.09)),
		circle(0.2, 0.4, 0.8).within(circle(0.2, -0.4, 0.8)).plus(polygon(-0.36, 0, -0.9, 0.36, -0.9, -0.36)).outline(w).plus(circle(0.5, -0.07, 0.06)),
	} {
		all = append(all, recipe{2.3, 2.3, Density / 2, func(c *canvas) { c.tube(tubes, white, 0.2) }})
	}
	return all
}

// crescent is the game's emblem: the moon of a long sleep.
func crescent(r float32) shape { return circle(0, 0, r).minus(circle(0.45*r, -0.3*r, 0.8*r)) }
