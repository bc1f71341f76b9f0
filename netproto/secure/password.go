package secure

import (
	"crypto/hmac"
	"crypto/sha256"

	"golang.org/x/crypto/argon2"
)

// Binding names one connection. Both ends compute the same value, and nobody in
// the middle can make two connections share one.
type Binding [sha256.Size]byte

// Proof shows knowledge of a password on one connection, and is useless on any other.
type Proof [sha256.Size]byte

// Password is a join password, stretched for one server.
type Password struct{ key []byte }

// NewPassword stretches a password with Argon2id, which takes some tens of
// milliseconds. That slows down an impostor who collects a proof to guess at.
func NewPassword(text string, server PublicKey) Password {
	const passes, kibibytes, lanes = 2, 19 << 10, 1
	return Password{argon2.IDKey([]byte(text), server[:], passes, kibibytes, lanes, sha256.Size)}
}

// Prove returns the proof to send on a connection.
func (p Password) Prove(binding Binding) Proof {
	mac := hmac.New(sha256.New, p.key)
	mac.Write(binding[:])
	return Proof(mac.Sum(nil))
}

// Check reports, in constant time, whether a proof is right for a connection.
func (p Password) Check(binding Binding, proof Proof) bool {
	want := p.Prove(binding)
	return hmac.Equal(want[:], proof[:])
}
