package bans

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/netproto/secure"
)

const version = 1

type file struct {
	Version int   `toml:"version"`
	Rows    []row `toml:"sanction,omitempty"`
}

// row is a sanction as it is stored.
type row struct {
	Kind   storedKind          `toml:"kind"`
	Key    *secure.Fingerprint `toml:"key,omitempty"`
	Name   string              `toml:"name,omitempty"`
	Reason string              `toml:"reason,omitempty"`
	By     string              `toml:"by,omitempty"`
	Until  time.Time           `toml:"until,omitzero"`
}

// storedKind is a struct because the decoder would fill a string without asking it.
type storedKind struct{ kind Kind }

func (k storedKind) MarshalText() ([]byte, error) { return []byte(k.kind), nil }

// UnmarshalText reads a kind in any letter case.
func (k *storedKind) UnmarshalText(text []byte) error {
	if k.kind = Kind(strings.ToLower(strings.TrimSpace(string(text)))); k.kind != Ban && k.kind != Mute {
		return fmt.Errorf("%.20q is neither %q nor %q", text, Ban, Mute)
	}
	return nil
}

func decode(path string, text []byte) ([]Sanction, error) {
	var f file
	if err := userfiles.DecodeVersioned(path, text, version, &f); err != nil {
		return nil, err
	}
	var all []Sanction
	for i, r := range f.Rows {
		if r.Kind.kind == "" || r.Key == nil {
			return nil, fmt.Errorf("%s: sanction %d needs a kind, %q or %q, and a key", path, i+1, Ban, Mute)
		}
		all = append(all, Sanction{r.Kind.kind, *r.Key, r.Name, r.Reason, r.By, r.Until.UTC()})
	}
	return all, nil
}

// write leaves a file that reads back, since one that didn't would keep every server from starting.
func write(path string, all []Sanction) error {
	f := file{Version: version}
	valid := func(text string) string { return strings.ToValidUTF8(text, "\ufffd") }
	for _, s := range all {
		f.Rows = append(f.Rows, row{storedKind{s.Kind}, &s.Key, valid(s.Name), valid(s.Reason), valid(s.By), s.Until.UTC()})
	}
	err := userfiles.WriteTOML(path, f, 0o600, "kind", "key")
	if errors.Is(err, userfiles.ErrTooLarge) {
		return fmt.Errorf("%s is full at %d bytes: lift some old sanctions", path, userfiles.MaxTOMLBytes)
	}
	return err
}
