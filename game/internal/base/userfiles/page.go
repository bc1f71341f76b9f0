//go:build js && !node

package userfiles

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"path"

	"hypersomnia/game/internal/base/memfs"
)

// files are the page's. They last only as long as it does, until Mount gives them a store.
var files, _ = memfs.New(nil, nil)

// Mount puts the user's files in a store, and must come before any other call. failed is told of what the store refuses.
func Mount(store memfs.Store, failed func(error)) error {
	mounted, err := memfs.New(store, failed)
	if err == nil {
		files = mounted
	}
	return err
}

// Hold makes a file that lasts only as long as the page.
func Hold(name string, data []byte) error { return files.Hold(name, data) }

// Variable has no effect in a browser.
const Variable = "HYPERSOMNIA_HOME"

// Config returns a path in the folder for settings and keys.
func Config(elem ...string) string { return path.Join("/", path.Join(elem...)) }

// Data returns a path in the folder for recordings, maps and saved games.
func Data(elem ...string) string { return Config(elem...) }

// Abs returns a path from the root.
func Abs(name string) (string, error) { return Config(name), nil }

// Open opens a file for reading.
func Open(name string) (File, error) {
	f, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Stat describes a file or a folder.
func Stat(name string) (fs.FileInfo, error) { return files.Stat(name) }

// Same reports whether two results of Stat describe one file. Either may be nil.
func Same(a, b fs.FileInfo) bool { return memfs.Same(a, b) }

// List describes what a folder holds, in order of name.
func List(folder string) ([]fs.FileInfo, error) { return files.List(folder) }

// Replace gives a file whatever write produces. After an error it holds its old contents.
func Replace(name string, _ fs.FileMode, write func(io.Writer) error) error {
	var contents bytes.Buffer
	if err := write(&contents); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return files.Write(name, contents.Bytes())
}

// Secret parses a small file. If there is none, it first makes one that holds fresh.
func Secret[T any](name string, fresh []byte, parse func([]byte) (T, error)) (value T, err error) {
	if err := files.WriteOnce(name, fresh); err != nil {
		return value, err
	}
	text, err := ReadFile(name, MaxTOMLBytes)
	if err != nil {
		return value, err
	}
	return parse(text)
}

// Create starts a file that grows, and can be read meanwhile. If the name is taken, the error wraps fs.ErrExist.
func Create(name string) (io.WriteCloser, error) { return create(name, true) }

// Overwrite is Create for a name that may be taken.
func Overwrite(name string) (io.WriteCloser, error) { return create(name, false) }

func create(name string, exclusive bool) (io.WriteCloser, error) {
	w, err := files.Create(name, exclusive)
	if err != nil {
		return nil, err
	}
	return w, nil
}

// Claim always succeeds. Each change is stored whole, and of two tabs the later one wins.
func Claim(string) (io.Closer, error) { return io.NopCloser(nil), nil }

// Rename moves a file.
func Rename(from, to string) error { return files.Rename(from, to) }

// Remove deletes a file.
func Remove(name string) error { return files.Remove(name) }

// Touch marks a file as used just now.
func Touch(name string) { files.Touch(name) }
