// Package ui is the immediate-mode widget set behind every screen.
//
// A screen calls widgets each frame with rectangles cut from the canvas:
//
//	body, buttons := u.Page("Sound", 400, 220)
//	u.Slider(body.Row(), "Volume", &volume, ui.Percent(0, 1))
//	if u.WayOut(&buttons, "Back") { ... }
//
// A widget is known by its label, and works with mouse, keyboard and gamepad.
// The canvas is about 1280 by 720 units whatever the window's size in pixels.
// Widgets only append to a display.List, so the package needs no display.
package ui
