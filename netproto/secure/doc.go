// Package secure adds identity and privacy to a [link.Host].
//
// Each side has an ed25519 [Identity]. A Noise XX handshake
// (Noise_XX_25519_ChaChaPoly_SHA256) agrees on keys, and inside it each side
// signs its Noise static key with its identity. Every later message, unreliable
// ones too, is encrypted, authenticated and accepted at most once.
//
// It imports link, and has no cryptography of its own.
package secure
