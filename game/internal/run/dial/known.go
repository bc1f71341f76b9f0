package dial

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/netproto/secure"
)

const (
	knownVersion = 1
	// maxKnown servers are remembered. The oldest entry gives way.
	maxKnown = 2000
)

type knownFile struct {
	Version int           `toml:"version"`
	Servers []knownServer `toml:"server"`
}

type knownServer struct {
	Address     string             `toml:"address"`
	Fingerprint secure.Fingerprint `toml:"fingerprint"`
}

// ChangedKeyError says that a server is not the one that was at its address before.
type ChangedKeyError struct {
	Address  string
	Was, Now secure.Fingerprint
}

func (e *ChangedKeyError) Error() string {
	return fmt.Sprintf("the fingerprint of the server at %s has changed from %s to %s: "+
		"either it was reinstalled, or someone else is answering in its place", e.Address, e.Was, e.Now)
}

// Accept remembers the new key in place of the old.
func (e *ChangedKeyError) Accept() error { return remember(e.Address, e.Now) }

func knownPath() string { return userfiles.Config("known-servers.toml") }

func readKnown() (knownFile, error) {
	var known knownFile
	err := userfiles.ReadVersioned(knownPath(), knownVersion, &known)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return known, err
}

// recall returns the fingerprint last seen at an address, or zero.
func recall(address string) (secure.Fingerprint, error) {
	known, err := readKnown()
	for _, s := range known.Servers {
		if s.Address == address {
			return s.Fingerprint, nil
		}
	}
	return secure.Fingerprint{}, err
}

func remember(address string, fingerprint secure.Fingerprint) error {
	unlock, err := userfiles.Lock(knownPath())
	if err != nil {
		return err
	}
	defer unlock()
	known, err := readKnown()
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(known.Servers, func(s knownServer) bool { return s.Address == address })
	others = others[max(len(others)+1-maxKnown, 0):]
	return userfiles.WriteTOML(knownPath(), knownFile{knownVersion, append(others, knownServer{address, fingerprint})}, 0o600, "address")
}
