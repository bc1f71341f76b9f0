// Package controls turns what the player does with the devices into the rules'
// inputs. Frames and ticks run on different goroutines at different rates: a
// Reader makes an Intent of each frame, and a Latch hands them to the ticks.
package controls
