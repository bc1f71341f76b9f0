package fixed

import "math"

// Angle is a direction in 1/65536 of a turn, from +X towards +Y. It wraps around.
type Angle uint16

// Parts of a turn.
const (
	QuarterTurn Angle = 1 << 14
	HalfTurn    Angle = 1 << 15
)

// Degrees returns the angle nearest to n degrees.
func Degrees(n int) Angle { return Angle(DivRound(int64(n)<<16, 360)) }

// FromRadians returns the nearest angle. It is for views and tools.
func FromRadians(radians float64) Angle {
	return Angle(int64(math.Round(radians * (1 << 15) / math.Pi)))
}

// Radians returns a in [0, 2π), for views and tools.
func (a Angle) Radians() float64 { return float64(a) * math.Pi / (1 << 15) }

// To returns the shortest turn from a to b, in [-32768, 32767].
func (a Angle) To(b Angle) int32 { return int32(int16(b - a)) }

// Sin returns the sine of a.
func (a Angle) Sin() Ratio {
	within := a % HalfTurn
	sine := quarterSine[min(within, HalfTurn-within)]
	if a >= HalfTurn {
		return -sine
	}
	return sine
}

// Cos returns the cosine of a.
func (a Angle) Cos() Ratio { return (a + QuarterTurn).Sin() }

// quarterSine comes from a Taylor series in integers, because maths libraries
// differ in the last bit. It never changes after start-up.
var quarterSine = func() (table [QuarterTurn + 1]Ratio) {
	const (
		shift  = 30
		halfPi = 1686629713 // π/2 << shift
	)
	for i := range table {
		x := int64(i) * halfPi / int64(QuarterTurn)
		square, term, sum := x*x>>shift, x, x
		for n := int64(2); n <= 14; n += 2 {
			term = -(term * square >> shift) / (n * (n + 1))
			sum += term
		}
		table[i] = Ratio(DivRound(sum, 1<<shift/int64(One)))
	}
	return table
}()

// atan2 searches the first quadrant for the angle whose ray passes nearest to (|x|, |y|).
func atan2(y, x int64) Angle {
	if x == 0 && y == 0 {
		return 0
	}
	ax, ay := max(x, -x), max(y, -y)
	side := func(a Angle) int64 { return ay*int64(quarterSine[QuarterTurn-a]) - ax*int64(quarterSine[a]) }
	var a Angle
	for bit := QuarterTurn / 2; bit > 0; bit /= 2 {
		if side(a+bit) >= 0 {
			a += bit
		}
	}
	if -side(a+1) < side(a) {
		a++
	}
	if x < 0 {
		a = HalfTurn - a
	}
	if y < 0 {
		a = -a
	}
	return a
}
