package physics

import (
	"slices"
	"testing"

	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
)

type openGate uint16

func (o *openGate) GateOpen(gate uint16) bool { return gate == uint16(*o) }

func TestAGateIsAWallOnlyWhileItIsShut(t *testing.T) {
	const m, gate = fixed.Metre, 7
	middle := fixed.Vec{X: 10 * m, Y: 10 * m}
	from, to := fixed.Vec{X: 5 * m, Y: 10 * m}, fixed.Vec{X: 15 * m, Y: 10 * m}
	scene, err := NewScene(middle.Add(middle), []Kind{{Shape: Circle(m / 2), Kilograms: 1}}, []Wall{{Shape: Box(m/4, 4*m), Pos: middle, Layer: 1, Gate: gate}})
	if err != nil {
		t.Fatal(err)
	}
	if !scene.Clear(from, to, 1) || !scene.Free(middle, m) || len(scene.GatesNear(nil, from, m)) != 0 || !slices.Equal(scene.GatesNear(nil, from, 5*m), []uint16{gate}) {
		t.Error("the scene takes a gate for a wall, or doesn't find it")
	}
	s := NewStepper()
	defer s.Close()
	for _, state := range []openGate{0, gate} {
		b, open := NewBodies(cosmos.New(), scene, 1), state == gate
		b.Gates = &state
		hit := s.Cast(b, []Ray{{From: from, To: to, Mask: 1}})[0]
		id, _ := b.Add(Body{Pos: from, Vel: fixed.Vec{X: 100 * m}})
		for range 6 {
			s.Step(b)
		}
		if passed := b.Get(id).Pos.X > middle.X; passed != open || hit.Found == open || hit.Gate+uint16(state) != gate || b.Clear(from, to, 1) != open || b.Free(middle, m) != open {
			t.Errorf("open is %v: the body got to %v, and the ray gave %+v", open, b.Get(id).Pos, hit)
		}
	}
}
