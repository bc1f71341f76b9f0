// Package memfs is a tree of files for a program that has no disk. It keeps them
// in memory, and copies each change to a Store in the background. So a write never
// waits, and one that the Store refuses can still be read until the program ends.
//
// Paths have slashes. A folder exists while a file lies beneath it.
package memfs

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
)

// MaxFileBytes limits a file, since all of an open one is in memory.
const MaxFileBytes = 256 << 20

// ErrTooLarge is the cause when a file would grow past MaxFileBytes.
var ErrTooLarge = fmt.Errorf("a file may hold at most %d MiB here", MaxFileBytes>>20)

// FS is the tree. It is safe for concurrent use.
type FS struct {
	store Store
	// failed is told of each change that the store refuses. It may be called with the lock held.
	failed func(error)

	mu    sync.Mutex
	files map[string]*file
}

// New returns a tree that holds what the store does. With a nil store, nothing outlasts the program.
func New(store Store, failed func(error)) (*FS, error) {
	t := &FS{store: store, failed: failed, files: map[string]*file{}}
	if store == nil {
		return t, nil
	}
	entries, err := store.Entries()
	for _, e := range entries {
		t.files[e.Path] = &file{Entry: e}
	}
	return t, err
}

func missing(op, name string) error { return &fs.PathError{Op: op, Path: name, Err: fs.ErrNotExist} }

// Stat describes a file or a folder.
func (t *FS) Stat(name string) (fs.FileInfo, error) {
	t.mu.Lock()
	f := t.files[path.Clean(name)]
	if f != nil {
		defer t.mu.Unlock()
		return info{f.Entry, f}, nil
	}
	t.mu.Unlock()
	if _, err := t.List(name); err != nil {
		return nil, missing("stat", name)
	}
	return info{Entry: Entry{Path: name}}, nil
}

// List describes what a folder holds, in order of name.
func (t *FS) List(folder string) ([]fs.FileInfo, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	prefix, found := strings.TrimSuffix(path.Clean(folder), "/")+"/", map[string]fs.FileInfo{}
	for name, f := range t.files {
		if rest, within := strings.CutPrefix(name, prefix); within {
			if child, _, deeper := strings.Cut(rest, "/"); deeper {
				found[child] = info{Entry: Entry{Path: child}}
			} else {
				found[child] = info{f.Entry, f}
			}
		}
	}
	if len(found) == 0 {
		return nil, missing("open", folder)
	}
	return slices.SortedFunc(maps.Values(found), func(a, b fs.FileInfo) int { return strings.Compare(a.Name(), b.Name()) }), nil
}

// Open returns a file as it is now. It waits for the store unless this program wrote the file.
func (t *FS) Open(name string) (*Reader, error) {
	t.mu.Lock()
	f := t.files[path.Clean(name)]
	if f == nil {
		t.mu.Unlock()
		return nil, missing("open", name)
	}
	about, data := info{f.Entry, f}, f.data
	t.mu.Unlock()
	if data == nil {
		var err error
		if data, err = t.store.Contents(about.Path); err != nil {
			return nil, &fs.PathError{Op: "open", Path: name, Err: err}
		}
	}
	about.Bytes = int64(len(data)) // another program may have changed it
	return &Reader{bytes.NewReader(data), about, data}, nil
}

// Write makes or replaces a file, in one step. It keeps data.
func (t *FS) Write(name string, data []byte) error { return t.put(name, data, false) }

// Hold is Write for a file that is not to outlast the program.
func (t *FS) Hold(name string, data []byte) error { return t.put(name, data, true) }

func (t *FS) put(name string, data []byte, unstored bool) error {
	if len(data) > MaxFileBytes {
		return &fs.PathError{Op: "write", Path: name, Err: ErrTooLarge}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	f := t.add(name, data)
	f.unstored.Store(unstored)
	t.copyOut(f, Change{Data: data})
	return nil
}

func (t *FS) add(name string, data []byte) *file {
	if data == nil {
		data = []byte{}
	}
	f := &file{Entry: Entry{path.Clean(name), int64(len(data)), time.Now()}, data: data}
	t.files[f.Path] = f
	return f
}

// copyOut sends the store a change to a file, with the file's present entry.
func (t *FS) copyOut(f *file, c Change) {
	if t.store == nil || f.unstored.Load() {
		return
	}
	c.Entry = f.Entry
	t.store.Apply(c, func(err error) {
		if err != nil && !f.unstored.Swap(true) { // what followed a gap could not be read
			t.failed(err)
		}
	})
}

// WriteOnce makes a file unless there is one, also if another program has made it since New.
func (t *FS) WriteOnce(name string, data []byte) error {
	if _, err := t.Stat(name); err == nil {
		return nil
	}
	entry, answer := Entry{path.Clean(name), int64(len(data)), time.Now()}, make(chan error, 1)
	if t.store != nil {
		t.store.Apply(Change{Entry: entry, Data: data, Exclusive: true}, func(err error) { answer <- err })
		err := <-answer
		if err != nil && !errors.Is(err, fs.ErrExist) {
			t.failed(err)
		} else {
			data = nil // the store has the winner's
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.files[entry.Path] == nil {
		t.files[entry.Path] = &file{Entry: entry, data: data}
	}
	return nil
}

// Create starts a file that grows. If the name is taken and exclusive is set, the error wraps fs.ErrExist.
func (t *FS) Create(name string, exclusive bool) (*Writer, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if exclusive && t.files[path.Clean(name)] != nil {
		return nil, &fs.PathError{Op: "create", Path: name, Err: fs.ErrExist}
	}
	f := t.add(name, nil)
	t.copyOut(f, Change{})
	return &Writer{t, f}, nil
}

// Rename moves a file, which may be growing.
func (t *FS) Rename(from, to string) error {
	r, err := t.Open(from)
	if err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	f := r.info.file
	if f.data == nil {
		f.data = r.data
	}
	old := f.Path
	delete(t.files, old)
	f.Path = path.Clean(to)
	t.files[f.Path] = f
	t.copyOut(f, Change{Remove: old, Data: f.data})
	return nil
}

// Remove deletes a file.
func (t *FS) Remove(name string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	f := t.files[path.Clean(name)]
	if f == nil {
		return missing("remove", name)
	}
	delete(t.files, f.Path)
	f.unstored.Store(true) // or its writer would bring it back
	if t.store != nil {
		t.store.Apply(Change{Remove: f.Path}, func(err error) {
			if err != nil {
				t.failed(err)
			}
		})
	}
	return nil
}

// Touch marks a file as changed just now.
func (t *FS) Touch(name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if f := t.files[path.Clean(name)]; f != nil && f.Bytes > 0 {
		f.Modified = time.Now()
		t.copyOut(f, Change{Offset: f.Bytes})
	}
}
