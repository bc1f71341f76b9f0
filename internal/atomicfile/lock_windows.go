package atomicfile

import (
	"errors"

	"golang.org/x/sys/windows"
)

// lockedByAnother takes the lock if it is free. Windows lets nobody else read a locked byte, and the locking
// libraries take a file's first. This takes one far past any file's end, so that a live recording can be watched.
func lockedByAnother(fd uintptr, exclusive bool) bool {
	flags := uint32(windows.LOCKFILE_FAIL_IMMEDIATELY)
	if exclusive {
		flags |= windows.LOCKFILE_EXCLUSIVE_LOCK
	}
	err := windows.LockFileEx(windows.Handle(fd), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: 1 << 30})
	return errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}

func blocked(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
}
