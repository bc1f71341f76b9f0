package detect

import (
	"math"
	"slices"
)

const (
	// engaged is how near to an enemy, in degrees, the aim is while its player fights them.
	engaged = 8
	// fewestMoments is how many ticks of a fight it takes to say anything of the aim.
	fewestMoments = 20
)

// looseness returns the median degrees between the aim and a mark, in the ticks in which that mark moved. A resting
// aim may lie exactly on a resting enemy, but a hand that follows a moving one is off by a pixel or more.
func (c course) looseness() (degrees float64, told bool) {
	const moving = 0.1 // degrees a tick
	degrees = math.Inf(1)
	for m := range markCount {
		var offs []float64
		for t := 1; t < len(c); t++ {
			if math.Abs(c[t].miss()) < engaged && math.Abs(c[t].towards(m)-c[t-1].towards(m)) > moving {
				offs = append(offs, math.Abs(c[t].off(m)))
			}
		}
		if len(offs) >= fewestMoments {
			slices.Sort(offs)
			degrees, told = min(degrees, offs[len(offs)/2]), true
		}
	}
	return degrees, told
}

// prescience scores how closely the aim followed what the enemy did in the last 83 ms, which nobody has had time
// to see. What the aim was doing, and what older pictures foretold, are first taken out by regression. So skill adds nothing.
func (c course) prescience() (score float64, told bool) {
	const (
		blind, older, paced = 5, 11, 3 // ticks
		widest              = 9        // degrees; a flick would outweigh all else
		// leastDodging is in ticks with a surprise of a degree or more.
		leastDodging = 4
	)
	var (
		fit     regression
		dodging float64
	)
	for t := blind + paced; t < len(c); t++ {
		then := &c[t-blind]
		if math.Abs(then.miss()) >= engaged {
			continue
		}
		expected := c.foretold(t, blind, lead)
		surprise := c[t].lead - expected
		dodging += min(surprise*surprise, 1)
		fit.add(
			within((then.aim-c[t-blind-paced].aim)*blind/paced, widest), within(expected-then.aim, widest), within(c.foretold(t, older, lead)-then.aim, widest),
			within(surprise, widest), within(c[t].aim-then.aim, widest))
	}
	return fit.score(), fit.rows >= fewestMoments && dodging >= leastDodging
}

// servo scores how closely the aim's speed followed its distance from a mark, tick by tick. A hand plans
// a stroke and then makes it; a program takes out a share of the error in each tick, even if it works from an old picture.
func (c course) servo() (score float64, told bool) {
	const (
		// Changes are taken over a span that a slow computer's frames don't show in.
		span = 4
		// Strokes are cut down to so many degrees a tick, and errors to four times as many.
		widest = 0.4
		// A picture of this many ticks is as old as a person's.
		human = 9
	)
	var ofPerson float64
	for _, age := range [...]int{0, 2, 4, 6, 7, human, 11, 14} {
		for m := range markCount {
			var fit regression
			for t := span + 1; t < len(c); t++ {
				if math.Abs(c[t].miss()) < engaged {
					now, before := c.foretold(t, age, m)-c[t-1].aim, c.foretold(t-span, age, m)-c[t-span-1].aim
					fit.add(within(now-before, 4*widest), within(c[t].aim-c[t-1].aim-c[t-span].aim+c[t-span-1].aim, widest))
				}
			}
			if fit.rows < fewestMoments {
				return 0, false
			}
			if age < human {
				score = max(score, fit.score())
			} else {
				ofPerson = max(ofPerson, fit.score())
			}
		}
	}
	if ofPerson > score {
		return 0, true
	}
	return score, true
}

func within(v, most float64) float64 { return min(max(v, -most), most) }
