package detect

import "math"

// timing is a rule by which a program might fire: so many ticks after the aim touches a mark.
type timing struct{ soonest, latest int }

// obedience returns how well the trigger kept to a timing, from 0 towards 1. An expert who clicks on
// arrival keeps to one now and then. But they also fire just short of an enemy, and sweep over one without firing.
func (c course) obedience(rule timing) (share float64, told bool) {
	const fewest = 3
	for m := range markCount {
		if kept, broken := c.pulls(rule, m); kept+broken >= fewest {
			share, told = max(share, float64(kept)/float64(kept+broken+1)), true
		}
	}
	return share, told
}

// pulls counts the times that the trigger did as a timing says, and the times that it didn't.
func (c course) pulls(rule timing, m mark) (kept, broken int) {
	const margin = 1.03 // for the steps of the aim
	on := func(t int) bool { return t >= 0 && math.Abs(c[t].off(m)) < margin*c[t].radius }
	touchedAt := 0 // with the trigger up; 0 if it hasn't
	for t := 1; t < len(c); t++ {
		if touchedAt == 0 && on(t) && !c[t-1].firing {
			touchedAt = t
		}
		switch pulled, released := c[t].firing && !c[t-1].firing, !c[t].firing && c[t-1].firing; {
		case pulled:
			if touchedAt != 0 && t-touchedAt >= rule.soonest {
				kept++
			} else if t > rule.latest { // an earlier one may answer a touch before the encounter
				broken++
			}
			touchedAt = 0
		case touchedAt != 0 && t-touchedAt >= rule.latest:
			broken, touchedAt = broken+1, 0
			for t+1 < len(c) && on(t+1) && !c[t+1].firing {
				t++
			}
		case released && rule.latest == 0 && on(t-1) && !on(t):
			kept++
		case released && (rule.latest == 0 || on(t-2) && on(t-1) && on(t)):
			broken++
		}
	}
	return kept, broken
}
