package memfs

import (
	"bytes"
	"io/fs"
	"path"
	"sync/atomic"
	"time"
)

type file struct {
	Entry
	// data is nil if only the store has it. It is only ever appended to, so readers share it.
	data []byte
	// unstored says that changes no longer go to the store.
	unstored atomic.Bool
}

// info describes a file, or a folder if file is nil.
type info struct {
	Entry
	file *file
}

func (i info) Name() string       { return path.Base(i.Path) }
func (i info) Size() int64        { return i.Bytes }
func (i info) ModTime() time.Time { return i.Modified }
func (i info) IsDir() bool        { return i.file == nil }
func (i info) Sys() any           { return nil }

func (i info) Mode() fs.FileMode {
	if i.IsDir() {
		return fs.ModeDir | 0o700
	}
	return 0o600
}

// Same reports whether two results of Stat describe one file, whatever its names. Either may be nil.
func Same(a, b fs.FileInfo) bool {
	first, _ := a.(info)
	second, _ := b.(info)
	return first.file != nil && first.file == second.file
}

// Reader is a file as it was when it was opened.
type Reader struct {
	*bytes.Reader
	info info
	data []byte
}

// Stat describes the file.
func (r *Reader) Stat() (fs.FileInfo, error) { return r.info, nil }

// Close does nothing.
func (*Reader) Close() error { return nil }

// Writer appends to a file.
type Writer struct {
	tree *FS
	file *file
}

func (w *Writer) Write(data []byte) (int, error) {
	t, f := w.tree, w.file
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(data) > MaxFileBytes-len(f.data) {
		return 0, &fs.PathError{Op: "write", Path: f.Path, Err: ErrTooLarge}
	}
	offset := f.Bytes
	f.data = append(f.data, data...)
	f.Bytes, f.Modified = int64(len(f.data)), time.Now()
	if t.files[f.Path] == f { // unless another file has taken its name
		t.copyOut(f, Change{Offset: offset, Data: f.data[offset:]})
	}
	return len(data), nil
}

// Name returns the file's present path.
func (w *Writer) Name() string {
	w.tree.mu.Lock()
	defer w.tree.mu.Unlock()
	return w.file.Path
}

// Close does nothing, since every write has gone to the store already.
func (*Writer) Close() error { return nil }
