package secure

import (
	"crypto/ecdh"
	"crypto/rand"
	"crypto/subtle"
	"io"

	"github.com/flynn/noise"
)

// keyPair is one key, both as Noise takes it and as crypto/ecdh does.
type keyPair struct {
	noise.DHKey
	key *ecdh.PrivateKey
}

func newKeyPair() keyPair {
	key, err := ecdh.X25519().GenerateKey(rand.Reader)
	if err != nil {
		panic("secure: " + err.Error())
	}
	return keyPair{noise.DHKey{Private: key.Bytes(), Public: key.PublicKey().Bytes()}, key}
}

// x25519 is noise.DH25519 for one handshake. That one derives the public key anew in every exchange,
// which doubles what a caller costs the server.
type x25519 struct {
	noise.DHFunc
	static, ephemeral keyPair
}

func (x *x25519) GenerateKeypair(io.Reader) (noise.DHKey, error) {
	x.ephemeral = newKeyPair()
	return x.ephemeral.DHKey, nil
}

func (x *x25519) DH(private, public []byte) ([]byte, error) {
	own := x.ephemeral
	if subtle.ConstantTimeCompare(private, x.static.Private) == 1 {
		own = x.static
	}
	theirs, err := ecdh.X25519().NewPublicKey(public)
	if err != nil {
		return nil, err
	}
	return own.key.ECDH(theirs)
}
