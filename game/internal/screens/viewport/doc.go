// Package viewport shows one point of view in a rectangle of the window. A Feed
// brings it a client's views, and a Player puts the person's controls on it.
package viewport
