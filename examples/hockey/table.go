package main

import "math"

// Lengths are whole numbers of 1/64 pixel, from the table's centre, so that every
// machine computes the same game. Speeds are lengths a tick.
const (
	pixel                    = 64
	halfWidth, halfLength    = 180 * pixel, 280 * pixel
	halfGoal                 = 70 * pixel
	puckRadius, malletRadius = 13 * pixel, 24 * pixel
	push, fastestPuck        = 100, 13 * pixel

	second       = 60 // ticks
	winningScore = 7
)

// Input is the direction that a player holds, each axis from -1 to 1. Y grows towards player 0's goal.
type Input struct{ X, Y int8 }

// Disc is the puck or a mallet.
type Disc struct{ X, Y, VX, VY int32 }

// Table is the whole state of a game.
type Table struct {
	Puck    Disc
	Mallets [2]Disc
	Score   [2]uint8
	Pause   uint8 // ticks until the puck is in play
}

// NewTable returns the start of a game.
func NewTable() *Table {
	return &Table{Puck: Disc{Y: halfLength / 4}, Mallets: [2]Disc{{Y: halfLength * 3 / 4}, {Y: -halfLength * 3 / 4}}, Pause: second}
}

// side is the sign of Y in a player's half.
func side(player int) int32 { return int32(1 - 2*player) }

// Step runs one tick.
func (t *Table) Step(inputs []Input) {
	for player := range t.Mallets {
		t.Mallets[player].steer(inputs[player], side(player))
	}
	if t.Pause > 0 {
		if t.Pause--; t.Pause == 0 && max(t.Score[0], t.Score[1]) >= winningScore {
			t.Score = [2]uint8{}
		}
		return
	}
	p := &t.Puck
	p.VX, p.VY = clamp(p.VX*255/256, fastestPuck), clamp(p.VY*255/256, fastestPuck)
	p.X, p.Y = p.X+p.VX, p.Y+p.VY
	for player := range t.Mallets {
		hit(p, &t.Mallets[player])
	}
	bounce(&p.X, &p.VX, halfWidth-puckRadius)
	switch {
	case abs(p.X) > halfGoal:
		bounce(&p.Y, &p.VY, halfLength-puckRadius)
	case p.Y < -halfLength:
		t.goal(0)
	case p.Y > halfLength:
		t.goal(1)
	}
}

// goal gives the scorer a point, and the other player the puck.
func (t *Table) goal(scorer int) {
	t.Puck, t.Pause = Disc{Y: -side(scorer) * halfLength / 4}, second
	if t.Score[scorer]++; t.Score[scorer] >= winningScore {
		t.Pause = 4 * second
	}
}

// steer moves a mallet within its own half. It gathers speed over a few ticks, so a wrong guess is only a little wrong.
func (m *Disc) steer(in Input, side int32) {
	m.VX, m.VY = m.VX*13/16+clamp(int32(in.X), 1)*push, m.VY*13/16+clamp(int32(in.Y), 1)*push
	middle := side * halfLength / 2
	x, y := clamp(m.X+m.VX, halfWidth-malletRadius), middle+clamp(m.Y+m.VY-middle, halfLength/2-malletRadius)
	*m = Disc{x, y, x - m.X, y - m.Y}
}

// hit bounces the puck off a mallet, which is much heavier.
func hit(p, m *Disc) {
	const reach = puckRadius + malletRadius
	dx, dy := int64(p.X-m.X), int64(p.Y-m.Y)
	distance := int64(math.Sqrt(float64(dx*dx + dy*dy))) // IEEE 754 rounds a square root alike everywhere
	if distance >= reach || distance == 0 {
		return
	}
	p.X, p.Y = m.X+int32(dx*reach/distance), m.Y+int32(dy*reach/distance)
	if closing := (int64(m.VX-p.VX)*dx + int64(m.VY-p.VY)*dy) / distance; closing > 0 {
		kick := closing * 7 / 4
		p.VX, p.VY = p.VX+int32(kick*dx/distance), p.VY+int32(kick*dy/distance)
	}
}

func bounce(place, speed *int32, wall int32) {
	if abs(*place) > wall {
		*place, *speed = clamp(*place, wall), -clamp(*place, 1)*abs(*speed)*7/8
	}
}

func abs(x int32) int32 { return max(x, -x) }

func clamp(x, limit int32) int32 { return min(max(x, -limit), limit) }
