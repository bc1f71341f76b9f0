package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// tempPrefix and a number name a file that is not in its place yet.
const tempPrefix = ".partial-"

// Bytes returns a write function for contents that are already in memory.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Replace gives path whatever write produces, creating missing folders. After an error or a crash, path holds
// its old contents or the new ones, whole. A symbolic link is followed, not replaced. A file keeps its mode, and a new
// one gets mode less the umask. A file that is read-only or locked is refused.
func Replace(path string, mode fs.FileMode, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	err := replaceable(path)
	if err == nil {
		err = put(path, mode, write, os.Rename)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func replaceable(path string) error {
	switch old, _ := os.Stat(path); {
	case old == nil: // any trouble with the path shows when it is written
		return nil
	case !old.Mode().IsRegular():
		return errors.New("not a regular file") // renaming over a device or a pipe would destroy it
	case old.Mode()&0o200 == 0:
		return errors.New("it is read-only")
	case inUse(path):
		return ErrInUse
	}
	return nil
}

// put fills a temporary file beside path, and has place move it there.
func put(path string, mode fs.FileMode, write func(io.Writer) error, place func(temp, path string) error) (err error) {
	defer func() {
		// The temporary file's name would only confuse.
		if onFile, ok := err.(*fs.PathError); ok { //nolint:errorlint // A wrapped error carries context worth keeping.
			err = onFile.Err
		}
	}()
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	clearAbandoned(folder)
	old, missing := os.Stat(path)
	if missing == nil {
		mode = old.Mode().Perm()
	}
	temp, err := os.OpenFile(filepath.Join(folder, fmt.Sprint(tempPrefix, rand.Uint64())), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_ = Lock(temp) // it shows that the file is not abandoned, and nobody else knows the name yet
	if missing == nil {
		_ = temp.Chmod(mode) // to undo the umask, on file systems that have modes
	}
	err = fill(temp, write)
	if closeErr := temp.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = Retry(func() error { return place(temp.Name(), path) })
	}
	// This makes the rename durable. Some systems cannot sync a folder, and the file is whole either way.
	if dir, err := os.Open(folder); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return err
}

func fill(f *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriter(f)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return f.Sync()
}

// clearAbandoned removes the temporary files of programs that were killed while writing. Their locks ended with them.
// A file is also unlocked for an instant at the start and the end of its life, so a new one is spared.
func clearAbandoned(folder string) {
	entries, _ := os.ReadDir(folder) // clearing can wait for another time
	for _, entry := range entries {
		if number, ok := strings.CutPrefix(entry.Name(), tempPrefix); ok && strings.Trim(number, "0123456789") == "" {
			path := filepath.Join(folder, entry.Name())
			if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()) > 2*time.Second && !inUse(path) {
				_ = os.Remove(path)
			}
		}
	}
}
