package userfiles

import (
	"errors"
	"fmt"
	"time"

	"hypersomnia/internal/atomicfile"
)

// ErrInUse says that another program has claimed a file.
var ErrInUse = atomicfile.ErrInUse

// lockPatience outlasts any honest holder, and keeps a stopped one from hanging the others.
const lockPatience = 10 * time.Second

// Lock makes programs that read, change and replace a file take turns. It locks an
// empty file beside it, since the file itself is replaced. The lock ends with its process.
func Lock(path string) (unlock func(), err error) {
	for began := time.Now(); time.Since(began) < lockPatience; time.Sleep(time.Millisecond) {
		if claim, err := Claim(path + ".lock"); err == nil {
			return func() { _ = claim.Close() }, nil
		} else if !errors.Is(err, ErrInUse) {
			return nil, fmt.Errorf("cannot write %s: %w", path, err)
		}
	}
	return nil, fmt.Errorf("another program has been changing %s for over %v", path, lockPatience)
}
