package atomicfile

import (
	"errors"
	"os"
)

// ErrInUse says that another program, or another part of this one, has locked a file.
var ErrInUse = errors.New("another program is writing to it")

// Lock locks an open file until it is closed or the process ends, or returns ErrInUse. The file can still be read and
// written. Where the file system has no locks it succeeds, since keeping the user's work matters more.
func Lock(f *os.File) (err error) {
	// Fd would make a pipe's reads and writes block their thread.
	if raw, closed := f.SyscallConn(); closed == nil {
		_ = raw.Control(func(fd uintptr) {
			if lockedByAnother(fd) {
				err = ErrInUse
			}
		})
	}
	return err
}
