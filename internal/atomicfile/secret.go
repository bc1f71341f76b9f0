package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	secretMode     = 0o600
	maxSecretBytes = 1024
)

// Secret parses a small file that only its owner may read. If there is none, it first makes one that holds fresh.
// Of two programs that start at once, one wins, and both get its file. A file that exists is never replaced.
func Secret[T any](path string, fresh []byte, parse func([]byte) (T, error)) (value T, err error) {
	var file *os.File
	open := func() (err error) {
		file, err = os.Open(path)
		return err
	}
	if err = Retry(open); errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(filepath.Dir(path), 0o700); err == nil {
			err = put(path, secretMode, Bytes(fresh), linkUnlessTaken)
		}
		if err == nil {
			err = Retry(open)
		}
	}
	if err != nil {
		return value, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxSecretBytes))
	if err == nil {
		value, err = parse(text)
	}
	if info, statErr := file.Stat(); err == nil && statErr == nil && info.Mode().Perm()&^secretMode != 0 {
		_ = file.Chmod(secretMode) // a restored backup may be too open; on a read-only disk it stays so
	}
	return value, err
}

func linkUnlessTaken(temp, path string) error {
	if err := os.Link(temp, path); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(temp, path) // the file system has no hard links
}
