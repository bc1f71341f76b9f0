//go:build !linux

package sound

// quietenDriver has nothing to do: only ALSA prints errors of its own.
func quietenDriver() {}
