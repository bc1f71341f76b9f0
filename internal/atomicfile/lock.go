package atomicfile

import (
	"errors"
	"os"
)

// ErrInUse says that another program, or another part of this one, has locked a file.
var ErrInUse = errors.New("another program is writing to it")

// Lock locks an open file until it is closed or the process ends, or returns ErrInUse. The file can still be read and
// written. Where the file system has no locks it succeeds, since keeping the user's work matters more.
func Lock(f *os.File) error { return lock(f, true) }

// inUse reports whether a file is locked. It asks with a shared lock, so that two who ask don't hinder each other.
func inUse(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	return lock(f, false) != nil
}

func lock(f *os.File, exclusive bool) (err error) {
	// Fd would make a pipe's reads and writes block their thread.
	if raw, closed := f.SyscallConn(); closed == nil {
		_ = raw.Control(func(fd uintptr) {
			if lockedByAnother(fd, exclusive) {
				err = ErrInUse
			}
		})
	}
	return err
}
