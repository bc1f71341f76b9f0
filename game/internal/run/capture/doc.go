// Package capture connects servers, clients and labs to recordings: it turns
// what their observers are told into calls of a recording.Writer.
package capture
