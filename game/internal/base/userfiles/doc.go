// Package userfiles owns the user's files: where they live, how they are replaced without risk, and how the ones that
// people type are read. All of a client's file access goes through it, since a browser has no file system.
//
// Only disk.go touches the system. Another kind of storage is one file that declares the same functions.
package userfiles
