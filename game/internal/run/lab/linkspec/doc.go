// Package linkspec reads the words for a lab's link, such as "mobile,loss=5%,up=80ms", and the
// trace files that they name. Flags, scenarios, sweeps and the console all use these words.
package linkspec
