package plot

import (
	"math"
	"strconv"
)

// Axis is a range of values with its labels. A value outside it is drawn at the nearer end.
type Axis struct {
	From, To float64
	Marks    []Mark
}

// Mark is a label on an axis.
type Mark struct {
	At   float64
	Text string
}

// UpTo returns an axis from 0 that holds a value, with at most so many steps of a round size.
func UpTo(most float64, steps int) Axis {
	if !(most > 0) {
		most = 1
	}
	least := most / float64(steps)
	decade := math.Pow(10, math.Floor(math.Log10(least)))
	step := 10 * decade
	for _, factor := range []float64{5, 2, 1} {
		if factor*decade >= least {
			step = factor * decade
		}
	}
	var a Axis
	for i := 0; a.To < most; i++ {
		a.To = float64(i) * step
		a.Marks = append(a.Marks, Mark{a.To, strconv.FormatFloat(a.To, 'f', -1, 32)})
	}
	return a
}

// share returns how far along the axis a value is, from 0 to 1.
func (a Axis) share(value float64) float64 {
	if a.To <= a.From {
		return 0
	}
	return min(max((value-a.From)/(a.To-a.From), 0), 1)
}
