package userfiles

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// lockPatience outlasts any honest holder, and keeps a stopped one from hanging the others.
const lockPatience = 10 * time.Second

// Lock makes programs that read, change and replace a file take turns. It locks an
// empty file beside it, since the file itself is replaced. The lock ends with its process.
func Lock(path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, time.Millisecond); ctx.Err() != nil && err != nil {
		return nil, fmt.Errorf("another program has been changing %s for over %v", path, lockPatience)
	} else if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, err)
	}
	return func() { _ = lock.Unlock() }, nil
}
