package bans

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/netproto/secure"
)

// Version 2 has addresses. A file with none is written as version 1, which servers of every release can share.
const version = 2

type file struct {
	Version int   `toml:"version"`
	Rows    []row `toml:"sanction,omitempty"`
}

// row is a sanction as it is stored.
type row struct {
	Kind    storedKind          `toml:"kind"`
	Key     *secure.Fingerprint `toml:"key,omitempty"`
	Address *storedRange        `toml:"address,omitempty"`
	Name    string              `toml:"name,omitempty"`
	Reason  string              `toml:"reason,omitempty"`
	By      string              `toml:"by,omitempty"`
	Until   time.Time           `toml:"until,omitzero"`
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

func (s Sanction) check() error {
	if s.Address.IsValid() && s.Kind != Ban {
		return errors.New("only a ban can have an address")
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
		s := Sanction{Kind: r.Kind.kind, Name: r.Name, Reason: r.Reason, By: r.By, Until: r.Until.UTC()}
		if s.Kind == "" || r.Key == nil && r.Address == nil {
			return nil, fmt.Errorf("%s: sanction %d needs a kind, %q or %q, and a key or an address", path, i+1, Ban, Mute)
		}
		if r.Key != nil {
			s.Key = *r.Key
		}
		if r.Address != nil {
			s.Address = r.Address.prefix
		}
		if err := s.check(); err != nil {
			return nil, fmt.Errorf("%s: sanction %d: %w", path, i+1, err)
		}
		all = append(all, s)
	}
	return all, nil
}

// write leaves a file that reads back, since one that didn't would keep every server from starting.
func write(path string, all []Sanction) error {
	f := file{Version: 1}
	valid := func(text string) string { return strings.ToValidUTF8(text, "\ufffd") }
	for _, s := range all {
		if err := s.check(); err != nil {
			return err
		}
		r := row{Kind: storedKind{s.Kind}, Name: valid(s.Name), Reason: valid(s.Reason), By: valid(s.By), Until: s.Until.UTC()}
		if s.HasKey() {
			r.Key = &s.Key
		}
		if s.Address.IsValid() {
			r.Address, f.Version = &storedRange{s.Address}, version
		}
		f.Rows = append(f.Rows, r)
	}
	err := userfiles.WriteTOML(path, f, 0o600, "kind", "key", "address")
	if errors.Is(err, userfiles.ErrTooLarge) {
		return fmt.Errorf("%s is full at %d bytes: lift some old sanctions", path, userfiles.MaxTOMLBytes)
	}
	return err
}
