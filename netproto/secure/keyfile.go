package secure

import (
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	keyFileMagic    = "hypersomnia-identity"
	keyFileVersion  = "1"
	keyFileMaxBytes = 1024
	keyFileMode     = 0o600
)

// LoadIdentity reads a key file, first making it with mode 0600 if there is
// none. A damaged file is an error and is never replaced, since bans, admin
// rights and signatures all follow the key.
func LoadIdentity(path string) (Identity, error) {
	id, err := readKeyFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err = createKeyFile(path); err == nil {
			id, err = readKeyFile(path)
		}
	}
	if err != nil {
		return Identity{}, fmt.Errorf("identity %s: %w", path, err)
	}
	return id, nil
}

func readKeyFile(path string) (Identity, error) {
	file, err := os.Open(path)
	if err != nil {
		return Identity{}, err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(file, keyFileMaxBytes))
	if err != nil {
		return Identity{}, err
	}
	id, err := parseKeyFile(string(text))
	if info, statErr := file.Stat(); err == nil && statErr == nil && info.Mode().Perm()&^keyFileMode != 0 {
		_ = file.Chmod(keyFileMode) // a restored backup may be too open; on a read-only disk it stays so
	}
	return id, err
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

// createKeyFile links a finished file into place, so that of two programs
// starting at once, one wins and both use its key.
func createKeyFile(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".identity-*") // made with mode 0600
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = file.WriteString(formatKeyFile(NewIdentity()))
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err = os.Link(file.Name(), path); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(file.Name(), path) // the file system has no hard links
}
