package detect

import "math"

// honesty is how often honest players show a test's sign. Each has a rate of their own, for their hand, their
// computer and the map, and those rates follow a beta distribution. So no number of encounters makes a good
// player's rate look like a cheat's: more of them only take away the luck.
type honesty struct {
	mean float64
	// likeness is the distribution's α + β. The smaller it is, the more players differ.
	likeness float64
}

// logOf returns the logarithm of the chance of exactly so many signs: the beta-binomial distribution.
func (h honesty) logOf(signs, encounters int) float64 {
	logBeta := func(a, b float64) float64 {
		x, _ := math.Lgamma(a)
		y, _ := math.Lgamma(b)
		z, _ := math.Lgamma(a + b)
		return x + y - z
	}
	k, n, a, b := float64(signs), float64(encounters), h.mean*h.likeness, (1-h.mean)*h.likeness
	return logBeta(k+a, n-k+b) - logBeta(a, b) - logBeta(k+1, n-k+1) - math.Log(n+1)
}

// tail returns the chance of so many signs or more, and the fewest signs
// whose chance is at most rare. That is encounters+1 if no number is so rare.
func (h honesty) tail(signs, encounters int, rare float64) (chance float64, enough int) {
	const tiny = 1e-300 // keeps its logarithm finite
	sum, enough := 0.0, encounters+1
	for k := encounters; k >= 0 && (k >= signs || sum <= rare); k-- {
		if sum += math.Exp(h.logOf(k, encounters)); sum <= rare {
			enough = k
		}
		if k == signs {
			chance = sum
		}
	}
	return min(max(chance, tiny), 1), enough
}
