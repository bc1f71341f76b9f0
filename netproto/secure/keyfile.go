package secure

import (
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"hypersomnia/internal/atomicfile"
)

const (
	keyFileMagic   = "hypersomnia-identity"
	keyFileVersion = "1"
)

// LoadIdentity reads a key file, first making it with mode 0600 if there is
// none. A damaged file is an error and is never replaced, since bans, admin
// rights and signatures all follow the key.
func LoadIdentity(path string) (Identity, error) { return LoadIdentityFrom(atomicfile.Secret, path) }

// LoadIdentityFrom is LoadIdentity for other storage than a disk. Store returns what parse makes of the text that it
// keeps at path. If it has none, it first keeps fresh there.
func LoadIdentityFrom(store func(path string, fresh []byte, parse func([]byte) (Identity, error)) (Identity, error), path string) (Identity, error) {
	id, err := store(path, []byte(formatKeyFile(NewIdentity())), func(text []byte) (Identity, error) { return parseKeyFile(string(text)) })
	if err != nil {
		return Identity{}, fmt.Errorf("identity %s: %w", path, err)
	}
	return id, nil
}

func parseKeyFile(text string) (Identity, error) {
	words := strings.Fields(strings.TrimPrefix(text, "\ufeff"))
	switch {
	case len(words) < 2 || words[0] != keyFileMagic:
		return Identity{}, errors.New("not an identity file")
	case words[1] != keyFileVersion:
		return Identity{}, fmt.Errorf("the file has version %.10q, and this program reads version %s", words[1], keyFileVersion)
	case len(words) != 4:
		return Identity{}, errors.New("the file is damaged: want a key and its fingerprint after the first line")
	}
	seed, err := hex.DecodeString(words[2])
	if err != nil || len(seed) != ed25519.SeedSize {
		return Identity{}, errors.New("the file is damaged: the key is not 64 hexadecimal digits")
	}
	id := IdentityFromSeed([ed25519.SeedSize]byte(seed))
	if !strings.EqualFold(id.Public().Fingerprint().String(), words[3]) {
		return Identity{}, errors.New("the file is damaged: the key does not match its fingerprint")
	}
	return id, nil
}

func formatKeyFile(id Identity) string {
	return fmt.Sprintf("%s %s\n%x\n%s\n", keyFileMagic, keyFileVersion, id.private.Seed(), id.Public().Fingerprint())
}
