package physics_test

import (
	"testing"

	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/physics"
)

const (
	person = iota
	crate
	barrel
	block
	truck
	pellet
	ghost

	metre                = fixed.Metre
	solid physics.Layers = 1
	faint physics.Layers = 2
)

func at(x, y float64) fixed.Vec { return fixed.Vec{X: fixed.FromFloat(x), Y: fixed.FromFloat(y)} }

func kinds() []physics.Kind {
	var hexagon []fixed.Vec
	for i := range 6 {
		hexagon = append(hexagon, fixed.Polar(fixed.Degrees(60*i), fixed.Centimetres(80)))
	}
	kind := func(shape physics.Shape, kilograms int32, bounce int, drag fixed.Metres) physics.Kind {
		return physics.Kind{
			Shape: shape, Kilograms: kilograms, Friction: fixed.Percent(50), Restitution: fixed.Percent(bounce),
			Drag: drag, Layer: solid, Hits: solid,
		}
	}
	all := []physics.Kind{
		person: kind(physics.Circle(fixed.Centimetres(40)), 80, 0, 0),
		crate:  kind(physics.Box(metre, metre), 80, 20, 6*metre),
		barrel: kind(physics.Circle(fixed.Centimetres(40)), 80, 30, 3*metre),
		block:  kind(physics.Polygon(hexagon...), 300, 10, 8*metre),
		truck:  kind(physics.Box(5*metre, fixed.Centimetres(240)), 1600, 10, 0),
		pellet: kind(physics.Circle(fixed.Centimetres(10)), 2, 50, 0),
		ghost:  kind(physics.Circle(fixed.Centimetres(40)), 80, 0, 0),
	}
	all[person].Upright, all[person].Friction = true, 0
	all[ghost].Layer = faint
	return all
}

type world struct {
	*physics.Bodies
	cosmos  *cosmos.Cosmos
	scene   *physics.Scene
	stepper *physics.Stepper
}

func newWorld(t testing.TB, size fixed.Vec, walls ...physics.Wall) *world {
	t.Helper()
	scene, err := physics.NewScene(size, kinds(), walls)
	if err != nil {
		t.Fatal(err)
	}
	return worldOn(t, scene)
}

func worldOn(t testing.TB, scene *physics.Scene) *world {
	w := &world{cosmos: cosmos.New(), scene: scene, stepper: physics.NewStepper()}
	w.Bodies = physics.NewBodies(w.cosmos, scene, 1024)
	t.Cleanup(w.stepper.Close)
	return w
}

func wall(pos fixed.Vec, width, height float64) physics.Wall {
	return physics.Wall{Shape: physics.Box(fixed.FromFloat(width), fixed.FromFloat(height)), Pos: pos, Layer: solid}
}

func (w *world) add(kind uint16, pos, vel fixed.Vec) cosmos.ID {
	id, _ := w.Add(physics.Body{Kind: kind, Pos: pos, Vel: vel})
	return id
}

func (w *world) run(ticks int) (contacts []physics.Contact) {
	for range ticks {
		contacts = append(contacts, w.stepper.Step(w.Bodies)...)
	}
	return contacts
}

// pile packs every kind of body into the 16 m square at an origin, half of them asleep.
func (w *world) pile(origin fixed.Vec, random *fixed.Rand) {
	w.add(truck, origin.Add(at(8, 14.5)), at(5, -9))
	for i := range 108 {
		body := physics.Body{
			Kind: uint16(random.Between(person, block)), Angle: fixed.Angle(random.Between(0, 3) * random.Between(0, 9999)),
			Pos: origin.Add(at(1+float64(i%12)*1.25, 1+float64(i/12)*1.35)),
		}
		if i%2 == 0 {
			w.Add(body)
		} else {
			w.AddAsleep(body)
		}
	}
}

// stir pushes a few bodies, as a function of the tick alone, and steps.
func (w *world) stir(tick int) {
	random := fixed.Rand(tick)
	for range 2 {
		if id, body := w.At(int(random.Between(0, int32(w.Slots()-1)))); body != nil {
			w.Push(id, fixed.Polar(fixed.Angle(random.Uint64()), 900*metre), body.Pos.Add(at(0.2, 0)))
		}
	}
	w.stepper.Step(w.Bodies)
}

func room(origin fixed.Vec) []physics.Wall {
	return []physics.Wall{
		wall(origin.Add(at(8, -0.25)), 17, 0.5), wall(origin.Add(at(8, 16.25)), 17, 0.5),
		wall(origin.Add(at(-0.25, 8)), 0.5, 17), wall(origin.Add(at(16.25, 8)), 0.5, 17),
	}
}

func near(a, b fixed.Vec, metres float64) bool { return a.Within(b, fixed.FromFloat(metres)) }
