// Package capture connects servers and clients to recordings: it turns
// what their observers are told into calls of a recording.Writer.
package capture
