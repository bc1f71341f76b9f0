package memfs

import "time"

// Entry describes a stored file.
type Entry struct {
	Path     string
	Bytes    int64
	Modified time.Time
}

// Change is applied whole or not at all.
type Change struct {
	// Remove, unless empty, names a file to delete first.
	Remove string
	// Entry, unless its path is empty, is a file to write.
	Entry Entry
	// Data goes into that file at Offset. An offset of 0 starts the file anew.
	Offset int64
	Data   []byte
	// Exclusive makes the change fail with fs.ErrExist if the file is there.
	Exclusive bool
}

// Store is where files outlast the program. Other programs may share it.
type Store interface {
	Entries() ([]Entry, error)
	// Contents returns a file up to its first gap, which a refused change leaves.
	Contents(path string) ([]byte, error)
	// Apply starts a change, without waiting. Changes and reads happen in the order of the calls.
	Apply(c Change, done func(error))
}
