// Package display is the list of shapes and text that the interface draws in a
// frame, and its compact encoding. A recording stores menus in this form, so it
// replays them as they looked even after the menus themselves have changed.
//
// The package knows nothing of Ebitengine; package paint draws a List.
package display
