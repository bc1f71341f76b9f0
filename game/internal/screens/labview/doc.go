// Package labview is the lab's window: its clients side by side, the sliders of
// their links, and the form that starts it from the main menu.
package labview
