package physics_test

import (
	"fmt"
	"log"

	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/physics"
)

func Example() {
	const m = fixed.Metre
	ball := physics.Kind{Shape: physics.Circle(m / 2), Kilograms: 5, Restitution: fixed.Percent(50), Layer: 1, Hits: 1}
	wall := physics.Wall{Shape: physics.Box(2*m, 10*m), Pos: fixed.Vec{X: 16 * m, Y: 5 * m}, Layer: 1}
	scene, err := physics.NewScene(fixed.Vec{X: 20 * m, Y: 10 * m}, []physics.Kind{ball}, []physics.Wall{wall})
	if err != nil {
		log.Fatal(err)
	}
	bodies := physics.NewBodies(cosmos.New(), scene, 100)
	id, _ := bodies.Add(physics.Body{Pos: fixed.Vec{X: 5 * m, Y: 5 * m}, Vel: fixed.Vec{X: 12 * m}})

	stepper := physics.NewStepper()
	defer stepper.Close()
	for range 60 {
		for _, contact := range stepper.Step(bodies) {
			fmt.Printf("hit at x = %.1f m, at %g m/s\n", contact.Point.X.Float(), contact.Speed.Float())
		}
	}
	fmt.Printf("now at %g m/s\n", bodies.Get(id).Vel.X.Float())

	ray := physics.Ray{From: fixed.Vec{X: m, Y: 5 * m}, To: fixed.Vec{X: 19 * m, Y: 5 * m}, Mask: 1}
	fmt.Println("the ray hits the ball:", stepper.Cast(bodies, []physics.Ray{ray})[0].Body == id)
	// Output:
	// hit at x = 15.0 m, at 12 m/s
	// now at -6 m/s
	// the ray hits the ball: true
}
