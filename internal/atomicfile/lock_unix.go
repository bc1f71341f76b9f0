//go:build unix

package atomicfile

import (
	"errors"
	"syscall"
)

// lockedByAnother takes the lock if it is free.
func lockedByAnother(fd uintptr) bool {
	return errors.Is(syscall.Flock(int(fd), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
