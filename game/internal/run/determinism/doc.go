// Package determinism runs one match in several cosmoi at once, treats each of
// them differently, and compares all their bytes after every step. A rule that
// keeps state outside the cosmos, or writes to it without Edit, shows as a
// divergence at the step where it first matters.
package determinism
