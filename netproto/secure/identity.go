package secure

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"filippo.io/edwards25519"
)

// PublicKey is the ed25519 key by which a player or server is known.
type PublicKey [ed25519.PublicKeySize]byte

// Signature is an ed25519 signature.
type Signature [ed25519.SignatureSize]byte

// Identity is a private key. It prints as its fingerprint, so it cannot leak
// into a log. The zero value is unusable.
type Identity struct{ private ed25519.PrivateKey }

// NewIdentity returns a fresh random identity.
func NewIdentity() Identity {
	var seed [ed25519.SeedSize]byte
	_, _ = rand.Read(seed[:]) // documented never to fail
	return IdentityFromSeed(seed)
}

// IdentityFromSeed returns the identity that a seed stands for, for repeatable
// simulations. Whoever knows the seed has the key.
func IdentityFromSeed(seed [32]byte) Identity { return Identity{ed25519.NewKeyFromSeed(seed[:])} }

// Public returns the identity's public key.
func (id Identity) Public() PublicKey { return PublicKey(id.private[ed25519.SeedSize:]) }

// Format prints the fingerprint, whatever the verb.
func (id Identity) Format(f fmt.State, _ rune) {
	if id.private != nil {
		_, _ = fmt.Fprint(f, id.Public().Fingerprint())
	}
}

// Sign signs a message for one purpose, a constant of 1 to 255 bytes. The
// signature is worthless for any other purpose (Ed25519ctx, RFC 8032).
func (id Identity) Sign(purpose string, message []byte) Signature {
	signature, err := id.private.Sign(nil, message, &ed25519.Options{Context: purpose})
	if err != nil {
		panic("secure: " + err.Error())
	}
	return Signature(signature)
}

// Verify reports whether the key's owner signed the message for this purpose.
func (k PublicKey) Verify(purpose string, message []byte, signature Signature) bool {
	return ed25519.VerifyWithOptions(k[:], message, signature[:], &ed25519.Options{Context: purpose}) == nil
}

// hasOwner reports whether signing for the key takes a secret. Anybody can sign for a point of small order.
func (k PublicKey) hasOwner() bool {
	point, err := new(edwards25519.Point).SetBytes(k[:])
	return err == nil && point.MultByCofactor(point).Equal(edwards25519.NewIdentityPoint()) == 0
}

// Fingerprint is how people name a key: the first half of its SHA-256.
type Fingerprint [16]byte

// Fingerprint returns the key's fingerprint.
func (k PublicKey) Fingerprint() Fingerprint {
	sum := sha256.Sum256(k[:])
	return Fingerprint(sum[:len(Fingerprint{})])
}

// ParseFingerprint reads 32 hexadecimal digits of either case.
func ParseFingerprint(text string) (Fingerprint, error) {
	raw, err := hex.DecodeString(strings.TrimSpace(text))
	if err != nil || len(raw) != len(Fingerprint{}) {
		return Fingerprint{}, fmt.Errorf("%.70q is not a fingerprint: want 32 hexadecimal digits", text)
	}
	return Fingerprint(raw), nil
}

// String returns 32 hexadecimal digits.
func (f Fingerprint) String() string { return hex.EncodeToString(f[:]) }

// MarshalText implements [encoding.TextMarshaler].
func (f Fingerprint) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (f *Fingerprint) UnmarshalText(text []byte) (err error) {
	*f, err = ParseFingerprint(string(text))
	return err
}
