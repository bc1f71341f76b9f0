package hand

import (
	"cmp"
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
)

// Person is somebody's way of moving a mouse.
type Person struct {
	Name    string
	strokes []Stroke // shortest first
}

// Stroke is one aimed movement, which ends with a click.
type Stroke struct {
	pixels float64 // from its start to its end
	hold   float64 // seconds
	path   []point
}

// point is a place on a stroke that is turned and scaled to run from 0 to 1.
type point struct {
	seconds float64
	at      complex128
}

// Seconds returns how long the stroke takes.
func (s *Stroke) Seconds() float64 { return s.path[len(s.path)-1].seconds }

// At returns where the stroke is after some seconds. It starts at 0 and ends at 1; the imaginary part is to the side.
func (s *Stroke) At(seconds float64) complex128 {
	i, _ := slices.BinarySearchFunc(s.path, seconds, func(p point, t float64) int { return cmp.Compare(p.seconds, t) })
	switch i {
	case 0:
		return 0
	case len(s.path):
		return 1
	}
	from, to := s.path[i-1], s.path[i]
	return from.at + scale(to.at-from.at, (seconds-from.seconds)/(to.seconds-from.seconds))
}

func scale(v complex128, by float64) complex128 { return complex(real(v)*by, imag(v)*by) }

// Stroke draws one of the strokes that are nearest to a length in pixels.
func (p *Person) Stroke(pixels float64, random *rand.Rand) *Stroke {
	const choices = 16
	i, _ := slices.BinarySearchFunc(p.strokes, pixels, func(s Stroke, want float64) int { return cmp.Compare(s.pixels, want) })
	first := max(min(i-choices/2, len(p.strokes)-choices), 0)
	return &p.strokes[first+random.IntN(min(choices, len(p.strokes)))]
}

func (p *Person) sort() {
	slices.SortStableFunc(p.strokes, func(a, b Stroke) int { return cmp.Compare(a.pixels, b.pixels) })
}

// Modelled returns a person whose strokes are drawn from statistics of recorded ones. Seven in eight are experts,
// fitted to 18 osu! players from the Circleguard project's honest replays. The rest are office workers, fitted to
// one person of the Balabit Mouse Dynamics Challenge (Fülöp, Kovács, Kurics and Windhager-Pokol, 2016).
func Modelled(seed uint64) *Person {
	const strokes, points = 200, 16
	random := rand.New(rand.NewPCG(seed, 0))
	around := func(median, spread float64) float64 { return median * math.Exp(spread*random.NormFloat64()) }
	// A stroke of 300 pixels takes pace seconds, and time grows as a power of length. A haste under 1 does most of the way early.
	pace, power, hold, haste := min(max(around(0.218, 0.42), 0.11), 0.52), min(around(0.38, 0.5), 1), around(0.105, 0.35), 1.0
	if seed%8 == 7 {
		pace, power, hold, haste = around(0.84, 0.15), 0.25, 0.125, 0.33
	}
	p := &Person{Name: fmt.Sprintf("model%d", seed)}
	for range strokes {
		s := Stroke{pixels: min(max(around(200, 1), 8), 1000), hold: min(around(hold, 0.4), 0.2)}
		seconds := max(around(pace*math.Pow(s.pixels/300, power), 0.36), 0.06)
		warp, bow := around(haste, 0.37), 0.13*random.NormFloat64()
		for i := range points + 1 {
			share := float64(i) / points
			u := math.Pow(share, warp)
			along := 0.3*u + 0.7*u*u*(3-2*u)
			s.path = append(s.path, point{share * seconds, complex(along, 4*bow*along*(1-along))})
		}
		p.strokes = append(p.strokes, s)
	}
	p.sort()
	return p
}

// add takes a stroke whose path is in pixels. One that goes nowhere can't be turned to a target, and is left out.
func (p *Person) add(s Stroke) {
	start, end := s.path[0], s.path[len(s.path)-1]
	if s.pixels = cmplx.Abs(end.at - start.at); s.pixels < 1 || end.seconds == start.seconds {
		return
	}
	for i, at := range s.path {
		s.path[i] = point{at.seconds - start.seconds, (at.at - start.at) / (end.at - start.at)}
	}
	p.strokes = append(p.strokes, s)
}
