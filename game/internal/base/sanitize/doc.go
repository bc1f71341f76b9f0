// Package sanitize cleans the text that players choose, their names and chat, so
// that it is safe to show and nobody can pass for somebody else. Real writing in
// any script is kept as it is.
//
// It imports no other package of the project.
package sanitize
