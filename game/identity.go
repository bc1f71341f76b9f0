package game

import (
	"hypersomnia/game/internal/run/dial"
	"hypersomnia/game/internal/run/hosting"
	"hypersomnia/netproto/secure"
)

// Fingerprint names a public key.
type Fingerprint = secure.Fingerprint

// PlayerFingerprint returns that of the player's key, which is made on first use.
func PlayerFingerprint() (Fingerprint, error) { return fingerprintOf(dial.Identity()) }

// ServerFingerprint returns that of the key of this user's servers, which is made on first use.
func ServerFingerprint() (Fingerprint, error) { return fingerprintOf(hosting.Identity()) }

func fingerprintOf(id secure.Identity, err error) (Fingerprint, error) {
	if err != nil {
		return Fingerprint{}, err
	}
	return id.Public().Fingerprint(), nil
}
