package hand

import "math/rand/v2"

// traits are what recorded strokes don't tell of a player. They are assumptions, not measurements, and their best
// end is meant to be as good as a person gets.
type traits struct {
	delay    float64 // seconds by which what the player sees is old, beside the age of the frame
	inertia  float64 // seconds that the arm takes to change its speed
	pursuit  float64 // share of a target's speed that the hand keeps up between strokes
	feedback float64 // share of the error that it also takes out in a second
	lead     float64 // share of the right lead that a moving target gets
	scatter  float64 // of a stroke's end, as a share of its length
	wobble   float64 // of pursuit, as a share of its speed
	misjudge float64 // of a target's speed, as a share of it
	blur     float64 // pixels by which a target's place is misjudged
	slack    float64 // pixels of error that are not worth a stroke
	rest     float64 // seconds between strokes
	patience float64 // the widest believed miss, in a body's radii, at which the player fires
	// radius is how far from themselves the player keeps the cursor, in pixels; onTarget puts it on the target in a fight.
	radius   float64
	onTarget bool
}

// drawTraits draws one talent, and each trait near it, so that some players are good at everything.
func drawTraits(random *rand.Rand) traits {
	talent := random.Float64()
	between := func(best, worst float64) float64 {
		return best + (worst-best)*min(max(talent+0.2*random.NormFloat64(), 0), 1)
	}
	return traits{
		delay: between(0.13, 0.23), inertia: between(0.04, 0.08), pursuit: between(0.98, 0.6), feedback: between(5, 0.5),
		lead: between(1, 0.4), scatter: between(0.03, 0.1), wobble: between(0.12, 0.35), misjudge: between(0.07, 0.22),
		blur: between(2, 7), slack: between(10, 26), rest: between(0.05, 0.2),
		patience: 1 + 2*random.Float64(), radius: 200 + 280*random.Float64(), onTarget: random.IntN(3) > 0,
	}
}
