package bans

import (
	"errors"
	"io/fs"
	"net/netip"
	"slices"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/netproto/secure"
)

// Kind is what a sanction forbids.
type Kind string

// The kinds.
const (
	Ban  Kind = "ban"
	Mute Kind = "mute"
)

// Sanction is one ban or mute.
type Sanction struct {
	Kind Kind `json:"kind"`
	// A ban has a key, an address, or both. It holds for whoever has either.
	Key     secure.Fingerprint `json:"fingerprint,omitzero"`
	Address netip.Prefix       `json:"address,omitzero"`
	Name    string             `json:"name"` // at the time, as a reminder
	Reason  string             `json:"reason"`
	By      string             `json:"by"`
	Until   time.Time          `json:"until,omitzero"` // zero: for ever
}

// HasKey is false for a ban of an address alone.
func (s Sanction) HasKey() bool { return s.Key != secure.Fingerprint{} || !s.Address.IsValid() }

// After returns when a sanction of some length ends, in whole seconds.
func After(now time.Time, length time.Duration) time.Time {
	return now.Add(length).Add(time.Second - 1).Truncate(time.Second).UTC()
}

// Terms says until when and why.
func (s Sanction) Terms() string {
	terms := "permanently"
	if !s.Until.IsZero() {
		terms = "until " + s.Until.UTC().Format("2006-01-02 15:04:05 UTC")
	}
	if s.Reason != "" {
		terms += ": " + s.Reason
	}
	return terms
}

func (s Sanction) expired(now time.Time) bool { return !s.Until.IsZero() && !now.Before(s.Until) }

// Book is the sanctions in one file.
type Book struct {
	path string
	all  []Sanction
	seen fs.FileInfo // the file at the last Refresh; nil if there was none
}

// Open reads a book. A missing file is an empty book. A broken one is an error,
// since carrying on would quietly let everyone back in.
func Open(path string) (*Book, error) {
	b := &Book{path: path}
	return b, b.Reload()
}

// Reload takes in changes made by hand or by another server. On error it keeps what it had.
func (b *Book) Reload() error {
	text, err := userfiles.ReadText(b.path, userfiles.MaxTOMLBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	all, err := decode(b.path, text)
	if err == nil {
		b.all = all
	}
	return err
}

// Refresh reloads the file if it has changed since the last call, which costs one stat. It reports a broken file once.
func (b *Book) Refresh() (changed bool, err error) {
	before := b.seen
	b.seen, _ = userfiles.Stat(b.path)
	if before == nil && b.seen == nil ||
		before != nil && b.seen != nil && userfiles.Same(before, b.seen) && before.ModTime().Equal(b.seen.ModTime()) && before.Size() == b.seen.Size() {
		return false, nil
	}
	return true, b.Reload()
}

// Find returns the sanction of a kind that is in force on a key.
func (b *Book) Find(kind Kind, key secure.Fingerprint, now time.Time) (Sanction, bool) {
	return b.longest(now, func(s *Sanction) bool { return s.Key == key && s.Kind == kind && s.HasKey() })
}

// FindAddress returns the ban that is in force on an address.
func (b *Book) FindAddress(addr netip.Addr, now time.Time) (Sanction, bool) {
	return b.longest(now, func(s *Sanction) bool { return s.Address.Contains(addr.Unmap()) })
}

// longest returns, of the sanctions that match, the one that ends last.
func (b *Book) longest(now time.Time, matches func(*Sanction) bool) (last Sanction, found bool) {
	for i := range b.all {
		s := &b.all[i]
		if matches(s) && !s.expired(now) && (!found || !last.Until.IsZero() && !s.expired(last.Until)) {
			last, found = *s, true
		}
	}
	return last, found
}

// InForce returns the sanctions that have not expired, oldest first.
func (b *Book) InForce(now time.Time) []Sanction {
	return slices.DeleteFunc(slices.Clone(b.all), func(s Sanction) bool { return s.expired(now) })
}

// Impose adds a sanction, in place of any of its kind with the same key and address.
func (b *Book) Impose(s Sanction, now time.Time) error {
	return b.replace(func(old Sanction) bool { return old.Kind == s.Kind && old.Key == s.Key && old.Address == s.Address }, now, s)
}

// Lift removes a key's sanctions of a kind, along with any address that was banned with it.
func (b *Book) Lift(kind Kind, key secure.Fingerprint, now time.Time) error {
	return b.replace(func(s Sanction) bool { return s.Kind == kind && s.Key == key && s.HasKey() }, now)
}

// LiftRange removes the bans of exactly that range, along with any key that was banned with it.
func (b *Book) LiftRange(address netip.Prefix, now time.Time) error {
	return b.replace(func(s Sanction) bool { return s.Address == address }, now)
}

// replace reads the file again under a lock, so that servers that share it lose none of each other's changes.
func (b *Book) replace(drop func(Sanction) bool, now time.Time, with ...Sanction) error {
	unlock, err := userfiles.Lock(b.path)
	if err != nil {
		return err
	}
	defer unlock()
	if err := b.Reload(); err != nil {
		return err
	}
	kept := slices.DeleteFunc(b.InForce(now), drop)
	if err := write(b.path, append(kept, with...)); err != nil {
		return err
	}
	return b.Reload()
}
