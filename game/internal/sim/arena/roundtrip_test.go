package arena

import (
	"testing"

	"pgregory.net/rapid"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/base/userfiles/userfilestest"
	"hypersomnia/internal/property"
)

func TestAnyMapReadsBack(t *testing.T) {
	image := furnished().Images[0]
	property.Check(t, func(t *rapid.T) {
		m := flatMap(rapid.IntRange(1, 70).Draw(t, "width"), rapid.IntRange(1, 9).Draw(t, "height"))
		m.Name = CleanName(userfilestest.Text().Draw(t, "name"))
		m.Setting = Setting{rapid.Make[TimeOfDay]().Draw(t, "time") % TimeCount, rapid.Make[Backdrop]().Draw(t, "backdrop") % BackdropCount}
		random := fixed.Rand(rapid.Uint64().Draw(t, "seed"))
		for i := range m.Terrain.Width() * m.Terrain.Height() {
			m.Terrain.Set(i%m.Terrain.Width(), i/m.Terrain.Width(), terrain.Centimetres(random.Between(-1000, 64535)))
		}
		for _, o := range rapid.SliceOfN(rapid.Make[Object](), 0, 12).Draw(t, "objects") {
			o.Kind, o.Team = o.Kind%KindCount, o.Team%(Resistance+1)
			o.Pos = fixed.Vec{X: min(max(o.Pos.X, 0), m.Size().X), Y: min(max(o.Pos.Y, 0), m.Size().Y)}
			if o.Size, o.Image = o.Kind.Fit(o.Size), 0; o.Kind.Is(Pictured) {
				o.Image, m.Images = uint8(len(m.Images)), append(m.Images, image)
			}
			m.Objects = append(m.Objects, o)
		}
		file, err := Encode(m)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Decode(file); err != nil || !got.Equal(m) {
			t.Fatalf("the map changed: %v", err)
		}
	})
}
