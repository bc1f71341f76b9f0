package rectpack_test

import (
	"fmt"
	"image"

	"hypersomnia/game/rectpack"
)

func ExamplePack() {
	sizes := []image.Point{{32, 32}, {32, 64}, {32, 32}}
	layout, err := rectpack.Pack(sizes, rectpack.Options{Max: image.Pt(1024, 1024)})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(layout.Size, layout.Rects, layout.Fill())
	// Output: (64,64) [(32,0)-(64,32) (0,0)-(32,64) (32,32)-(64,64)] 1
}
