// Package game is the front door to Hypersomnia: one function for each thing that the program does, taking an
// options struct and returning a [Report]. An error means that the job could not be done; a job that
// found something wrong says so in its report's Err.
//
// It wires the packages under internal/ to sockets, clocks, files and the window, and holds no rules of its own.
package game
