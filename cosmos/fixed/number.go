package fixed

import "math"

// Metres is a length in units of 1/1024 m. A speed is Metres a second.
type Metres int32

// Metre is one metre.
const Metre Metres = 1 << 10

// Centimetres returns the length nearest to n cm.
func Centimetres(n int) Metres { return Metres(DivRound(int64(n)*int64(Metre), 100)) }

// FromFloat returns the length nearest to a number of metres. It is for views
// and tools: a step must not depend on floats.
func FromFloat(metres float64) Metres { return Metres(math.Round(metres * float64(Metre))) }

// Float returns m in metres, for views and tools.
func (m Metres) Float() float64 { return float64(m) / float64(Metre) }

// Abs returns the magnitude of m.
func (m Metres) Abs() Metres { return max(m, -m) }

// Scale returns m times r, rounded to nearest.
func (m Metres) Scale(r Ratio) Metres { return Metres(DivRound(int64(m)*int64(r), int64(One))) }

// Ratio is a number without a unit, in steps of 1/65536.
type Ratio int32

// One is the ratio 1.
const One Ratio = 1 << 16

// Percent returns the ratio nearest to n/100.
func Percent(n int) Ratio { return Fraction(int64(n), 100) }

// Fraction returns the ratio nearest to num/den, which must lie within ±32767.
// A zero den gives 0.
func Fraction(num, den int64) Ratio { return Ratio(DivRound(num*int64(One), den)) }

// Mul returns r times s, rounded to nearest.
func (r Ratio) Mul(s Ratio) Ratio { return Ratio(DivRound(int64(r)*int64(s), int64(One))) }

// Of returns r times n, rounded to nearest.
func (r Ratio) Of(n int32) int32 { return int32(DivRound(int64(r)*int64(n), int64(One))) }

// Float returns r as a float, for views and tools.
func (r Ratio) Float() float64 { return float64(r) / float64(One) }

// DivRound returns num/den rounded to nearest, ties away from zero, so that no
// direction is favoured. A zero den gives 0: a step never panics on its data.
func DivRound(num, den int64) int64 {
	switch {
	case den == 0:
		return 0
	case (num < 0) != (den < 0):
		return (num - den/2) / den
	default:
		return (num + den/2) / den
	}
}

// Sqrt returns the largest integer whose square is at most n, and 0 for n < 0.
func Sqrt(n int64) int64 {
	if n <= 0 {
		return 0
	}
	// The hardware's root is only a first guess; the loops make it exact.
	root := uint64(math.Sqrt(float64(n)))
	for root*root > uint64(n) {
		root--
	}
	for (root+1)*(root+1) <= uint64(n) {
		root++
	}
	return int64(root)
}
