package cosmos_test

import (
	"fmt"

	"hypersomnia/cosmos"
)

type ship struct{ X, Fuel int32 }

func newFleet() (*cosmos.Cosmos, *cosmos.Store[ship]) {
	c := cosmos.New()
	return c, cosmos.NewStore[ship](c, "ships", 100)
}

func ExampleCosmos_Rollback() {
	confirmed, ships := newFleet()
	id, _ := ships.Add(ship{Fuel: 10})

	predicted, guesses := newFleet()
	predicted.Rollback(confirmed)
	guesses.Edit(id).X = 5
	fmt.Println(cosmos.Diff(predicted, confirmed, 10))

	predicted.Rollback(confirmed)
	fmt.Println(predicted.Hash() == confirmed.Hash())
	// Output:
	// [ships[0].X: 5 against 0]
	// true
}

func ExampleCosmos_AppendDelta() {
	server, ships := newFleet()
	id, _ := ships.Add(ship{X: 3, Fuel: 10})
	empty, _ := newFleet()
	delta := server.AppendDelta(nil, empty)

	client, copies := newFleet()
	fmt.Println(client.ApplyDelta(delta), *copies.Get(id))
	fmt.Println(client.ApplyDelta(delta))
	// Output:
	// <nil> {3 10}
	// the delta was made against a different baseline
}
