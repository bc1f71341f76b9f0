package userfiles

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"hypersomnia/internal/atomicfile"
)

// File is open for reading. A pipe has no size, and can only be read in order.
type File interface {
	fs.File
	io.ReaderAt
}

// ErrTooLarge is wrapped by the error for a file over its limit.
var ErrTooLarge = errors.New("file is too large")

// ReadFile returns a file's contents, or ErrTooLarge if it holds more than limit bytes.
// A missing file's error wraps fs.ErrNotExist.
func ReadFile(path string, limit int64) ([]byte, error) {
	f, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	if info.Size() <= limit {
		// Pipes report no size and files can grow, so the read is bounded too.
		data.Grow(int(info.Size()) + bytes.MinRead)
		if _, err := data.ReadFrom(io.LimitReader(f, limit+1)); err != nil {
			return nil, err
		}
	}
	if max(info.Size(), int64(data.Len())) > limit {
		return nil, fmt.Errorf("%s: %w: the limit is %d bytes", path, ErrTooLarge, limit)
	}
	return data.Bytes(), nil
}

// WriteFile is Replace for contents that are already in memory.
func WriteFile(path string, data []byte, mode fs.FileMode) error {
	return Replace(path, mode, atomicfile.Bytes(data))
}

// Exists reports whether there is a file or a folder at path.
func Exists(path string) bool {
	_, err := Stat(path)
	return err == nil
}

// Discard is Remove for a file that may be missing.
func Discard(path string) error {
	if err := Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
