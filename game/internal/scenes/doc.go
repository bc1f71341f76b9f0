// Package scenes holds the named scenes that tests and benchmarks share. Each
// makes its own map and its own inputs, so none depends on the built-in maps or
// on the bots. A scene is always valid, so a failure to build one panics.
package scenes

func must[T any](value T, err error) T {
	if err != nil {
		panic("scenes: " + err.Error())
	}
	return value
}
