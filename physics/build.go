package physics

import (
	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
)

// Build identifies how this binary's Chipmunk calculates: it hashes a small
// pile-up's velocities before they are rounded. Binaries with one value agree.
// Others usually do, since rounding hides the last bits, but they may drift, so
// the value belongs in handshakes and recordings, to explain a drift. It takes
// about a tenth of a millisecond.
func Build() uint32 {
	const bodies = 16
	solid := Kind{Kilograms: 50, Friction: fixed.Percent(70), Restitution: fixed.Percent(40), Layer: 1, Hits: 1}
	ball, crate := solid, solid
	ball.Shape, crate.Shape = Circle(fixed.Metre/2), Box(fixed.Metre, fixed.Metre)
	scene, err := NewScene(fixed.Vec{X: 5 * fixed.Metre, Y: 5 * fixed.Metre}, []Kind{ball, crate}, nil)
	if err != nil {
		panic(err)
	}
	b, random := NewBodies(cosmos.New(), scene, bodies), fixed.Rand(1)
	for i := range fixed.Metres(bodies) {
		angle := fixed.Angle(random.Uint64())
		pos := fixed.Vec{X: (1 + i%4) * fixed.Metre, Y: (1 + i/4) * fixed.Metre}
		b.Add(Body{Pos: pos, Vel: fixed.Polar(angle, 5*fixed.Metre), Angle: angle, Kind: uint16(i % 3 % 2)})
	}
	s := NewStepper()
	defer s.Close()
	var hash uint64
	for range 4 {
		s.Step(b)
		hash = hash*31 + s.solver.fingerprint(bodies)
	}
	return uint32(hash ^ hash>>32)
}
