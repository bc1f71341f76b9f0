package atomicfile

import "time"

// Retry repeats an operation on a file for up to two seconds, while it fails only because the file is open elsewhere.
// That happens on Windows, where a reader or a virus scanner blocks a rename, and a rename blocks a reader.
func Retry(operation func() error) error {
	const patience, pause = 2 * time.Second, 5 * time.Millisecond
	for began := time.Now(); ; time.Sleep(pause) {
		if err := operation(); !blocked(err) || time.Since(began) > patience {
			return err
		}
	}
}
