//go:build !windows

package main

// console matters only on Windows, where a double click starts a program without a place for its output.
type console struct{}

func findConsole() console  { return console{} }
func (console) show()       {}
func (console) alert(error) {}
