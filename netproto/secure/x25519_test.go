package secure

import (
	"bytes"
	"testing"

	"github.com/flynn/noise"
)

func TestBothKeysAgreeWithTheLibrarysExchange(t *testing.T) {
	x, theirs := &x25519{static: newKeyPair()}, newKeyPair()
	ephemeral, _ := x.GenerateKeypair(nil)
	for _, own := range []noise.DHKey{x.static.DHKey, ephemeral} {
		got, err := x.DH(own.Private, theirs.Public)
		if want, _ := noise.DH25519.DH(theirs.Private, own.Public); err != nil || !bytes.Equal(got, want) {
			t.Errorf("got %x and %v, want %x", got, err, want)
		}
		if _, err := x.DH(own.Private, make([]byte, 32)); err == nil {
			t.Error("a point of low order was taken")
		}
	}
}
