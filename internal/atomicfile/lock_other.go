//go:build !unix && !windows

package atomicfile

func lockedByAnother(uintptr, bool) bool { return false }
