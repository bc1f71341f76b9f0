// Package overlay holds the tools that are drawn over every screen: profiler
// figures with rolling graphs, the log, and the drop-down console. It draws
// through package ui, and needs no display.
package overlay
