package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Bytes returns a write function for contents that are already in memory.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Replace gives path whatever write produces, creating missing folders. After an error or a crash, path holds
// its old contents or the new ones, whole. A symbolic link is followed, not replaced.
func Replace(path string, mode fs.FileMode, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	err := errors.New("not a regular file") // renaming over a device or a pipe would destroy it
	if info, missing := os.Stat(path); missing != nil || info.Mode().IsRegular() {
		err = put(path, mode, write, os.Rename)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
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
	temp, err := os.CreateTemp(folder, ".partial-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	err = fill(temp, mode, write)
	if closeErr := temp.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = place(temp.Name(), path)
	}
	// This makes the rename durable. Some systems cannot sync a folder, and the file is whole either way.
	if dir, err := os.Open(folder); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return err
}

func fill(f *os.File, mode fs.FileMode, write func(io.Writer) error) error {
	buffered := bufio.NewWriter(f)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	if err := f.Chmod(mode); err != nil {
		return err
	}
	return f.Sync()
}
