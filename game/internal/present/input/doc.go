// Package input is one frame of keyboard, mouse and gamepad as plain data. The
// window fills it in; widgets and controls read it, so they run without a display.
package input
