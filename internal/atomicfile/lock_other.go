//go:build !unix && !windows

package atomicfile

func lockedByAnother(uintptr, bool) bool { return false }

func blocked(error) bool { return false }
