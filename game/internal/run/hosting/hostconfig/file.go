package hostconfig

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"hypersomnia/game/internal/base/userfiles"
)

const maxPasswordBytes = 1024

//go:embed server.toml
var template string

// DefaultFile returns the path of the settings of a server that names no file.
// If nothing is there, it first writes the defaults with their comments.
func DefaultFile() (string, error) {
	path := userfiles.Config("server.toml")
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return path, err
	}
	return path, userfiles.WriteFile(path, []byte(template), 0o644)
}

// Load reads and checks a file. Errors name the file, the line and the cause.
func Load(path string) (Config, error) {
	c := Default()
	c.Dir, c.Votes = filepath.Dir(path), nil
	text, err := userfiles.ReadFile(path, userfiles.MaxTOMLBytes)
	if err := cmp.Or(err, userfiles.DecodeVersioned(path, text, version, &c)); err != nil {
		return c, err
	}
	if c.Votes == nil {
		c.Votes = defaultVotes(c.RoundsPerMap)
	}
	c.Mode, c.BotSkill, c.Sync = word(c.Mode), word(c.BotSkill), word(c.Sync)
	err = c.Check()
	if err == nil && c.PasswordFile != "" {
		if c.Password, err = ReadPassword(c.Path(c.PasswordFile)); err != nil {
			err = &keyError{"password_file", err}
		}
	}
	if bad, ok := errors.AsType[*keyError](err); ok {
		return c, fmt.Errorf("%s:%d: %w", path, userfiles.LineOf(text, bad.key), err)
	}
	return c, err
}

// Files returns the paths that a settings file names, without opening them.
func Files(path string) []string {
	c := Config{Dir: filepath.Dir(path)}
	_ = userfiles.ReadTOML(path, &c) // Load reports it
	paths := []string{c.Path(c.PasswordFile)}
	for _, stage := range c.Stages() {
		paths = append(paths, c.Path(stage.Map))
	}
	return paths
}

// Path resolves a path from the settings.
func (c *Config) Path(file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(c.Dir, file)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// ReadPassword returns the first line of a file that is not blank, without the
// space around it. A file with no such line is an error, not an open server.
func ReadPassword(path string) (string, error) {
	text, err := userfiles.ReadText(path, maxPasswordBytes)
	if err != nil {
		return "", err
	}
	line, _, _ := strings.Cut(strings.TrimSpace(string(text)), "\n")
	if line == "" {
		return "", fmt.Errorf("%s holds no password", path)
	}
	return strings.TrimSpace(line), nil
}
