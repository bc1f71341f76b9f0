// Package verdict keeps a reviewer's conclusions in a TOML file beside the
// recording, which stays untouched so that its signatures still hold.
package verdict

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/pelletier/go-toml/v2"

	"hypersomnia/game/internal/base/userfiles"
)

const (
	version = 1
	// MaxNote is the longest note, in bytes.
	MaxNote = 1000
	// maxVerdicts keeps the file within home.MaxTOMLBytes, however its notes are escaped.
	maxVerdicts = 128
)

// Ruling is what a reviewer decided.
type Ruling string

// The rulings.
const (
	Unsure   Ruling = "unsure"
	Honest   Ruling = "honest"
	Cheating Ruling = "cheating"
)

// Rulings lists them all.
func Rulings() []Ruling { return []Ruling{Unsure, Honest, Cheating} }

// Verdict is about the player with a key. The name is only a reminder.
type Verdict struct {
	Fingerprint string    `toml:"fingerprint"`
	Name        string    `toml:"name"`
	Ruling      Ruling    `toml:"ruling"`
	Note        string    `toml:"note"`
	At          time.Time `toml:"at"`
}

type file struct {
	Version  int       `toml:"version"`
	Verdicts []Verdict `toml:"verdict"`
}

// Ending is added to a recording's name, for the file of its verdicts.
const Ending = ".verdict.toml"

// Load returns the verdicts on a recording, which may be none.
func Load(recording string) ([]Verdict, error) {
	var f file
	if err := userfiles.ReadVersioned(recording+Ending, version, &f); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if err := check(f.Verdicts); err != nil {
		return nil, fmt.Errorf("%s: %w", recording+Ending, err)
	}
	return f.Verdicts, nil
}

// Save adds a verdict, or replaces the one on the same key. It leaves alone a file that it can't read.
func Save(recording string, v Verdict) error {
	verdicts, err := Load(recording)
	if err != nil {
		return err
	}
	verdicts = append(slices.DeleteFunc(verdicts, func(old Verdict) bool { return old.Fingerprint == v.Fingerprint }), v)
	if err := check(verdicts); err != nil {
		return err
	}
	data, err := toml.Marshal(file{version, verdicts})
	if err != nil {
		return fmt.Errorf("writing the verdict: %w", err)
	}
	return userfiles.WriteFile(recording+Ending, data, 0o644)
}

func check(verdicts []Verdict) error {
	if len(verdicts) > maxVerdicts {
		return fmt.Errorf("a recording has at most %d verdicts", maxVerdicts)
	}
	for i, v := range verdicts {
		if !slices.Contains(Rulings(), v.Ruling) {
			return fmt.Errorf("verdict %d has the ruling %q, which is none of %q", i+1, v.Ruling, Rulings())
		}
		if len(v.Note) > MaxNote {
			return fmt.Errorf("the note of verdict %d is over %d bytes", i+1, MaxNote)
		}
	}
	return nil
}
