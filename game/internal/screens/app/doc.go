// Package app is what every screen shares: the open window with its renderer and
// sound, the recording of the session, and slow work that runs beside the frames.
// It imports no screen, so a program links only those that it opens.
package app
