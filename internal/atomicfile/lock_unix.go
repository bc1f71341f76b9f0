//go:build unix

package atomicfile

import (
	"errors"
	"syscall"
)

// lockedByAnother takes the lock if it is free.
func lockedByAnother(fd uintptr, exclusive bool) bool {
	how := syscall.LOCK_SH
	if exclusive {
		how = syscall.LOCK_EX
	}
	return errors.Is(syscall.Flock(int(fd), how|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}

func blocked(error) bool { return false }
