package main

import "os"

// sameFile reports whether two paths lead to one file. A missing file is the same as no other.
func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
