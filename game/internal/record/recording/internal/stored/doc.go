// Package stored holds the payloads of a recording's chunks as they lie in the
// file. They are the file's own, so a change to the network's messages breaks
// no recording. Once a version is released, its definitions never change.
package stored

//go:generate go run hypersomnia/cmd/msggen --package stored --out . messages
