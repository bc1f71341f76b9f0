// Package reproduce sets up a lab that gives a recorded player's trouble again. The server applies
// everybody else's recorded inputs, and a live client plays the player's over the link that the recording shows.
package reproduce
