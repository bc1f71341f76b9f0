// Package hud draws what a player needs to know over the world: vital signs,
// the inventory, prompts, markers, the round, the minimap, the kill feed, the
// scoreboard and a match's results. Matches, the lab and replays share it.
//
// Like a scene.Stage, a HUD captures on the goroutine that simulates and draws
// on another. Deaths and scores are taken from the confirmed world alone. Its
// clock is the world's, so it pauses and seeks with a replay. It needs no display.
package hud
