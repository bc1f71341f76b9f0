package bans

import (
	"errors"
	"io/fs"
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
	Kind   Kind               `json:"kind"`
	Key    secure.Fingerprint `json:"fingerprint"`
	Name   string             `json:"name"` // at the time, as a reminder
	Reason string             `json:"reason"`
	By     string             `json:"by"`
	Until  time.Time          `json:"until,omitzero"` // zero: for ever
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

// Find returns the sanction of a kind that is in force on a key.
func (b *Book) Find(kind Kind, key secure.Fingerprint, now time.Time) (Sanction, bool) {
	for _, s := range b.all {
		if s.Key == key && s.Kind == kind && !s.expired(now) {
			return s, true
		}
	}
	return Sanction{}, false
}

// InForce returns the sanctions that have not expired, oldest first.
func (b *Book) InForce(now time.Time) []Sanction {
	return slices.DeleteFunc(slices.Clone(b.all), func(s Sanction) bool { return s.expired(now) })
}

// Impose adds a sanction, in place of any of its kind on its key.
func (b *Book) Impose(s Sanction, now time.Time) error { return b.replace(s.Kind, s.Key, now, s) }

// Lift removes a sanction.
func (b *Book) Lift(kind Kind, key secure.Fingerprint, now time.Time) error {
	return b.replace(kind, key, now)
}

func (b *Book) replace(kind Kind, key secure.Fingerprint, now time.Time, with ...Sanction) error {
	unlock, err := userfiles.Lock(b.path)
	if err != nil {
		return err
	}
	defer unlock()
	if err := b.Reload(); err != nil {
		return err
	}
	kept := slices.DeleteFunc(b.InForce(now), func(s Sanction) bool { return s.Kind == kind && s.Key == key })
	if err := write(b.path, append(kept, with...)); err != nil {
		return err
	}
	return b.Reload()
}
