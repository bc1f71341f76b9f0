package detect

import "math"

// regression is a least-squares fit through the origin. A row's last value is the effect, the one before
// it the suspected cause, and any others are what is allowed for.
type regression struct {
	rows, columns int
	products      [5][5]float64 // the upper triangle
}

func (r *regression) add(row ...float64) {
	r.rows, r.columns = r.rows+1, len(row)
	for i, x := range row {
		for j, y := range row[i:] {
			r.products[i][i+j] += x * y
		}
	}
}

// score returns Fisher's z for the partial correlation of cause and effect. Neighbouring ticks
// are not independent, so it is no number of standard errors: it is only held against honest players' scores.
func (r *regression) score() float64 {
	const tiny, surest = 1e-6, 0.999 // these keep it finite
	if r.rows <= r.columns {
		return 0
	}
	p, cause, effect := r.products, r.columns-2, r.columns-1
	for allowed := range cause {
		for i := allowed + 1; i < r.columns; i++ {
			share := p[allowed][i] / (p[allowed][allowed] + tiny)
			for j := i; j < r.columns; j++ {
				p[i][j] -= share * p[allowed][j]
			}
		}
	}
	correlation := p[cause][effect] / math.Sqrt(max(p[cause][cause]*p[effect][effect], 0)+tiny)
	return math.Atanh(within(correlation, surest)) * math.Sqrt(float64(r.rows-r.columns))
}
