// Package userfiles owns the user's files: where they live, how they are replaced without risk, and how the ones that
// people type are read. All of a client's file access goes through it, since a browser has no file system.
//
// Only disk.go touches the system. In a browser, page.go declares the same functions. Tests that run as
// WebAssembly under node keep the disk, with the build tag "node".
package userfiles
