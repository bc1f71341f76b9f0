package secure

import (
	"testing"

	"pgregory.net/rapid"

	"hypersomnia/internal/property"
)

func TestAnyKeyFileReadsBack(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		id := IdentityFromSeed(rapid.Make[[32]byte]().Draw(t, "seed"))
		if got, err := parseKeyFile(formatKeyFile(id)); err != nil || got.Public() != id.Public() {
			t.Fatalf("read %v, %v", got.Public(), err)
		}
	})
}
