// Package seal defines the bytes that a server and its players sign: a match's
// terms, and each segment of turns with the state that it starts from. Released
// recordings hold such signatures, so these bytes never change.
package seal
