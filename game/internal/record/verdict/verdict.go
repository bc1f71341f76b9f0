// Package verdict keeps a reviewer's conclusions in a TOML file beside the
// recording, which stays untouched so that its signatures still hold. A casebook reads them in.
package verdict

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"hypersomnia/game/internal/base/userfiles"
)

const (
	version = 1
	// MaxNote is the longest note, in bytes.
	MaxNote = 1000
	// maxVerdicts keeps the file within userfiles.MaxTOMLBytes, however its notes are escaped.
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

// Load returns the verdicts on a recording, oldest first. There may be none.
func Load(recording string) ([]Verdict, error) {
	path := recording + Ending
	text, err := userfiles.ReadFile(path, userfiles.MaxTOMLBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var f file
	if err := cmp.Or(err, userfiles.DecodeVersioned(path, text, version, &f)); err != nil {
		return nil, err
	}
	if key, err := check(f.Verdicts); err != nil {
		return nil, fmt.Errorf("%s:%d: %w", path, userfiles.LineOf(text, key), err)
	}
	return f.Verdicts, nil
}

// Save adds a verdict after those that are there. It leaves alone a file that it can't read.
func Save(recording string, v Verdict) error {
	verdicts, err := Load(recording)
	if err != nil {
		return err
	}
	v.Name, v.Note = strings.ToValidUTF8(v.Name, ""), strings.ToValidUTF8(v.Note, "")
	verdicts = append(verdicts, v)
	if _, err := check(verdicts); err != nil {
		return err
	}
	return userfiles.WriteTOML(recording+Ending, file{version, verdicts}, 0o644, "fingerprint", "at")
}

// check puts rulings and fingerprints in lower case. With an error, it returns the key at fault.
func check(verdicts []Verdict) (key string, err error) {
	if len(verdicts) > maxVerdicts {
		return fmt.Sprint("verdict.", maxVerdicts+1), fmt.Errorf("a recording has at most %d verdicts", maxVerdicts)
	}
	for i := range verdicts {
		v := &verdicts[i]
		v.Ruling, v.Fingerprint = Ruling(strings.ToLower(string(v.Ruling))), strings.ToLower(v.Fingerprint)
		if !slices.Contains(Rulings(), v.Ruling) {
			return fmt.Sprint("verdict.", i+1, ".ruling"), fmt.Errorf("verdict %d has the ruling %q, which is none of %q", i+1, v.Ruling, Rulings())
		}
		if len(v.Note) > MaxNote {
			return fmt.Sprint("verdict.", i+1, ".note"), fmt.Errorf("the note of verdict %d is over %d bytes", i+1, MaxNote)
		}
	}
	return "", nil
}
