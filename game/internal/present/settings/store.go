package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"

	"hypersomnia/game/internal/base/userfiles"
)

// Store is the settings in use, and the file that they came from.
type Store struct {
	Settings
	// Broken says, with the line, why the file could not be read. The defaults are in use then.
	Broken error

	path string
	// saved is each setting as it was when last read or written.
	saved map[string]string
}

// DefaultPath is the player's settings file.
func DefaultPath() string { return userfiles.Config("settings.toml") }

// Open reads a settings file. A missing file means the defaults.
func Open(path string) *Store {
	s := &Store{path: path}
	s.Settings, s.Broken = read(path)
	s.saved = s.snapshot()
	return s
}

// Save writes the settings that have changed, and keeps what anybody else has
// changed in the file meanwhile, and its comments. It refuses to replace a file that cannot be
// read, even one that broke while the game was running.
func (s *Store) Save() error {
	now := s.snapshot()
	if maps.Equal(now, s.saved) {
		return nil
	}
	unlock, err := userfiles.Lock(s.path)
	if err != nil {
		return fmt.Errorf("settings are not saved: %w", err)
	}
	defer unlock()
	var merged Settings
	if s.Broken == nil {
		merged, s.Broken = read(s.path)
	}
	if s.Broken != nil {
		return fmt.Errorf("settings are not saved until their file is mended and the game restarted: %w", s.Broken)
	}
	into := merged.fields()
	for name, value := range s.fields() {
		if now[name] != s.saved[name] {
			into[name].Set(value)
		}
	}
	if p := merged.check(); p != nil {
		return fmt.Errorf("settings are not saved: %w", p)
	}
	if err := userfiles.WriteTOML(s.path, merged, 0o644); err != nil {
		return fmt.Errorf("settings are not saved: %w", err)
	}
	s.saved = now
	return nil
}

func (s *Settings) snapshot() map[string]string {
	values := map[string]string{}
	for name, value := range s.fields() {
		values[name] = fmt.Sprintf("%#v", value)
	}
	return values
}

func read(path string) (Settings, error) {
	data, err := userfiles.ReadFile(path, userfiles.MaxTOMLBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return Defaults(), nil
	}
	if err != nil {
		return Defaults(), err
	}
	return decode(path, data)
}

// decode returns the defaults along with any error.
func decode(name string, data []byte) (Settings, error) {
	over := func(version int) (Settings, error) {
		s := Defaults()
		s.Keys = bindingsUnder(version)
		err := userfiles.DecodeVersioned(name, data, Version, &s)
		return s, err
	}
	s, err := over(Version)
	if err == nil && s.Version != Version {
		s, err = over(s.Version)
	}
	if err != nil {
		return Defaults(), err
	}
	if p := s.check(); p != nil {
		return Defaults(), fmt.Errorf("%s:%d: %w", name, userfiles.LineOf(data, p.key), p)
	}
	s.Keys.complete()
	s.Version = Version // each version only adds keys, which saving writes
	return s, nil
}
