//go:build unix

package home

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// lockPatience outlasts any honest holder, and keeps a stopped one from hanging the others.
const lockPatience = 10 * time.Second

// Lock makes programs that read, change and replace a file take turns. It locks the
// file's folder, since the file itself is replaced. The lock ends with its process.
func Lock(path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	unlock = func() { _ = folder.Close() }
	// Any other error means that the file system has no locks, which is no reason to refuse the change.
	held := func() bool {
		return errors.Is(syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
	}
	for deadline := time.Now().Add(lockPatience); held(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			unlock()
			return nil, fmt.Errorf("another program has been changing %s for over %v", path, lockPatience)
		}
	}
	return unlock, nil
}
