// Package msggen turns plain-text message definitions into bit-packed Go codecs that need only the standard library.
// The language and the wire format are described in docs/messages.md.
//
// Definitions pass through four stages: split into lines, parsed by their indentation, resolved across the
// package, and emitted. The package does no I/O and imports no other package of the project.
package msggen
