//go:build !js || node

package userfiles

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/adrg/xdg"

	"hypersomnia/internal/atomicfile"
)

// Variable names the environment variable that replaces the config and data folders with one folder.
const Variable = "HYPERSOMNIA_HOME"

// Config returns a path in the folder for settings and keys. It creates nothing.
func Config(elem ...string) string { return under(xdg.ConfigHome, elem) }

// Data returns a path in the folder for recordings, maps, saved games and bans. It creates nothing.
func Data(elem ...string) string { return under(xdg.DataHome, elem) }

func under(system string, elem []string) string {
	root := os.Getenv(Variable)
	if root == "" {
		root = filepath.Join(system, "hypersomnia")
	}
	return filepath.Join(root, filepath.Join(elem...))
}

// Abs returns a path that holds whatever the current folder is. "~/" stands for the user's home folder.
func Abs(path string) (string, error) {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		path = home + path[1:]
	}
	return filepath.Abs(path)
}

// Open opens a file for reading.
func Open(path string) (File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Stat describes a file or a folder, following a link.
func Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

// Same reports whether two results of Stat describe one file, whatever its names. Either may be nil.
func Same(a, b fs.FileInfo) bool { return os.SameFile(a, b) }

// List describes what a folder holds as Stat does, in order of name.
func List(folder string) ([]fs.FileInfo, error) {
	entries, err := os.ReadDir(folder)
	var infos []fs.FileInfo
	for _, entry := range entries {
		if info, err := os.Stat(filepath.Join(folder, entry.Name())); err == nil {
			infos = append(infos, info)
		}
	}
	return infos, err
}

// Replace gives path whatever write produces, creating missing folders. After an error or a crash, path holds
// its old contents or the new ones, whole.
func Replace(path string, mode fs.FileMode, write func(io.Writer) error) error {
	return atomicfile.Replace(path, mode, write)
}

// Secret parses a small file that only its owner may read. If there is none, it first makes one that holds fresh.
func Secret[T any](path string, fresh []byte, parse func([]byte) (T, error)) (T, error) {
	return atomicfile.Secret(path, fresh, parse)
}

// Create starts a file that grows, and can be read meanwhile. If the name is taken, the error wraps fs.ErrExist.
func Create(path string) (io.WriteCloser, error) { return openStream(path, os.O_EXCL) }

// Overwrite is Create for a name that may be taken.
func Overwrite(path string) (io.WriteCloser, error) { return openStream(path, os.O_TRUNC) }

type stream struct{ *os.File }

func openStream(path string, flag int) (io.WriteCloser, error) {
	f, err := openForWriting(path, flag, 0o644)
	if err != nil {
		return nil, err
	}
	return stream{f}, nil
}

func (s stream) Close() error {
	_ = s.Sync() // pipes and some file systems can't, and the data is written
	return s.File.Close()
}

func openForWriting(path string, flag int, mode fs.FileMode) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flag, mode)
}

// Claim locks a file, which it makes if need be, until it is closed or the process ends. Its error may be ErrInUse.
func Claim(path string) (io.Closer, error) {
	f, err := openForWriting(path, 0, 0o600)
	if err != nil {
		return nil, err
	}
	if err := atomicfile.Lock(f); err != nil {
		_ = f.Close()
		return nil, err
	}
	return f, nil
}

// Rename moves a file.
func Rename(from, to string) error { return os.Rename(from, to) }

// Remove deletes a file.
func Remove(path string) error { return os.Remove(path) }

// Touch marks a file as used just now. It may do nothing.
func Touch(path string) { _ = os.Chtimes(path, time.Time{}, time.Now()) }
