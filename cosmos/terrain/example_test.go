package terrain_test

import (
	"fmt"
	"log"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
)

func ExampleField_Sample() {
	field, err := terrain.New(64, 64)
	if err != nil {
		log.Fatal(err)
	}
	field.Set(11, 10, 40)
	field.Set(11, 11, 40)
	fmt.Printf("%+v\n", field.Sample(fixed.Vec{X: fixed.Centimetres(1025), Y: fixed.Centimetres(1050)}))
	// Output: {Height:10 SlopeX:40 SlopeY:0 Ground:grass Cliff:false}
}

func ExampleDecode() {
	island, err := terrain.Island(1, 100)
	if err != nil {
		log.Fatal(err)
	}
	decoded, err := terrain.Decode(100, 100, island.EncodeHeights(), island.EncodeGrounds())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(decoded.Equal(island))
	// Output: true
}
