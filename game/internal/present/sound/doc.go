// Package sound synthesizes the game's sounds and music, places them around the listener and plays them through oto.
// With no sound device it logs the cause and stays silent, and nothing else changes.
//
// A sound carries exactly as far as rules.Event.Earshot says, so a player hears what bots and cheat detectors
// assume. It imports scene and rules, and never Ebitengine.
package sound
