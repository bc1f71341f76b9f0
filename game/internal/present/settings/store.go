package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"strconv"

	"github.com/pelletier/go-toml/v2"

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
// changed in the file meanwhile. It refuses to replace a file that cannot be
// read, even one that broke while the game was running.
func (s *Store) Save() error {
	now := s.snapshot()
	if maps.Equal(now, s.saved) {
		return nil
	}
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
	if err := userfiles.WriteFile(s.path, merged.encode(), 0o644); err != nil {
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

func (s *Settings) encode() []byte {
	data, err := toml.Marshal(s)
	if err != nil {
		panic(fmt.Sprintf("settings hold a type that TOML lacks: %v", err))
	}
	return data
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
	// The version comes first, since a newer file's new keys would be called unknown.
	if line, value := locate(data, "version"); line > 0 {
		if version, _ := strconv.Atoi(value); version > Version {
			return Defaults(), fmt.Errorf("%s:%d: version %d is newer than this game, which reads version %d", name, line, version, Version)
		}
	}
	s := Defaults()
	if err := userfiles.DecodeTOML(name, data, &s); err != nil {
		return Defaults(), err
	}
	if p := s.check(); p != nil {
		line, _ := locate(data, p.key)
		return Defaults(), fmt.Errorf("%s:%d: %w", name, max(line, 1), p)
	}
	s.Version = Version // each version only adds keys, which saving writes
	return s, nil
}

// locate finds the line that sets a key, and the first word of its value.
func locate(data []byte, key string) (line int, value string) {
	match := regexp.MustCompile(`(?m)^[^#\n]*\b` + key + `["']?[ \t]*=[ \t]*(\w*)`).FindSubmatchIndex(data)
	if match == nil {
		return 0, ""
	}
	return bytes.Count(data[:match[0]], []byte("\n")) + 1, string(data[match[2]:match[3]])
}
