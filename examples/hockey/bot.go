package main

import "math/rand/v2"

// bot returns a computer player's input. It is outside Step, so it may be as random as it likes.
func bot(t *Table, player int, luck *rand.Rand) Input {
	const near = 5 * pixel
	m, p, own := t.Mallets[player], t.Puck, side(player)
	x, y := p.X/3, own*halfLength*5/6 // guard the goal
	if t.Pause == 0 && p.Y*own > -puckRadius {
		if behind := (m.Y-p.Y)*own > 0; behind {
			x, y = p.X+p.X/16+luck.Int32N(8*near)-4*near, p.Y
		} else if abs(p.X) > halfGoal {
			x, y = p.X, p.Y+own*puckRadius // knock it out of the corner
		} else {
			x, y = p.X-clamp(p.X|1, 1)*2*malletRadius, own*halfLength // go round it
		}
	}
	return Input{int8(clamp((x-m.X-2*m.VX)/near, 1)), int8(clamp((y-m.Y)/near, 1))}
}
