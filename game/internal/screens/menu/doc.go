// Package menu is the main menu, whose entries come from its caller, the settings
// screen, and the form on which other screens choose a map, a mode and bots.
package menu
