// Package training is the course that teaches the game, and the firing range. Each is an ordinary world
// in an endless warm-up, whose targets are players with scripted inputs. It needs no server and no display.
package training
