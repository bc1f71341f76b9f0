//go:build !js || node

package userfiles

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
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
	f, err := openFile(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	return f, nil
}

// openFile gives up on a named pipe that nobody else opens, where the system would wait for ever.
func openFile(path string, flag int, mode fs.FileMode) (f *os.File, err error) {
	const patience = 3 * time.Second
	if info, err := os.Stat(path); err != nil || info.Mode()&fs.ModeNamedPipe == 0 {
		err = atomicfile.Retry(func() (err error) {
			f, err = os.OpenFile(path, flag, mode)
			return err
		})
		return f, err
	}
	opened := make(chan error, 1)
	var pipe *os.File
	go func() {
		var err error
		pipe, err = os.OpenFile(path, flag, mode)
		opened <- err
	}()
	select {
	case err := <-opened:
		return pipe, err
	case <-time.After(patience):
		return nil, fmt.Errorf("%s is a pipe, and no program is at its other end", path)
	}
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

// Create starts a file that grows, and can be read meanwhile. Nothing else can replace it until it is closed. If the
// name is taken, the error wraps fs.ErrExist. If nothing is written, no file is left.
func Create(path string) (io.WriteCloser, error) { return openStream(path, os.O_EXCL) }

// Overwrite is Create for a name that may be taken. The old contents stay until the first Write. Its error may wrap ErrInUse.
func Overwrite(path string) (io.WriteCloser, error) { return openStream(path, 0) }

type stream struct {
	file             *os.File
	existed, regular bool
	written          bool
}

func openStream(path string, flag int) (io.WriteCloser, error) {
	old, _ := os.Stat(path) // nil for a new file
	f, err := openLocked(path, flag, 0o644)
	if err != nil {
		return nil, err
	}
	return &stream{file: f, existed: old != nil, regular: old == nil || old.Mode().IsRegular()}, nil
}

func (s *stream) Name() string { return s.file.Name() }

func (s *stream) Write(data []byte) (int, error) {
	if !s.written && s.regular {
		if err := s.file.Truncate(0); err != nil {
			return 0, err
		}
	}
	s.written = true
	return s.file.Write(data)
}

func (s *stream) Close() error {
	err := s.file.Sync() // a disk may say only now that it is full
	if !s.regular || errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) {
		err = nil // it can't be synced, and the data is written
	}
	if !s.written && !s.existed {
		defer os.Remove(s.Name())
	}
	return errors.Join(err, s.file.Close())
}

// Claim locks a file, which it makes if need be, until it is closed or the process ends. Its error may wrap ErrInUse.
func Claim(path string) (io.Closer, error) {
	f, err := openLocked(path, 0, 0o600)
	if err != nil {
		return nil, err
	}
	return f, nil
}

func openLocked(path string, flag int, mode fs.FileMode) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	f, err := openFile(path, os.O_WRONLY|os.O_CREATE|flag, mode)
	if err != nil {
		return nil, err
	}
	// Any number of programs may write to a device such as /dev/null.
	if info, err := f.Stat(); err == nil && info.Mode().IsRegular() && atomicfile.Lock(f) != nil {
		_ = f.Close()
		return nil, fmt.Errorf("%s: %w", path, ErrInUse)
	}
	return f, nil
}

// Rename moves a file.
func Rename(from, to string) error {
	return atomicfile.Retry(func() error { return os.Rename(from, to) })
}

// Remove deletes a file.
func Remove(path string) error {
	return atomicfile.Retry(func() error { return os.Remove(path) })
}

// Touch marks a file as used just now. It may do nothing.
func Touch(path string) { _ = os.Chtimes(path, time.Time{}, time.Now()) }
