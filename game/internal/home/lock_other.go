//go:build !unix

package home

// Lock does nothing on this system: of two programs that change a file at the same moment, the later wins.
func Lock(string) (unlock func(), err error) { return func() {}, nil }
