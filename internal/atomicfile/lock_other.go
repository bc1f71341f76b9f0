//go:build !unix && !windows

package atomicfile

func lockedByAnother(uintptr) bool { return false }
