// Package web is a server's HTTP side: it serves the browser game's files, and
// passes browsers' WebRTC offers on. The game's traffic never goes through it.
//
// It knows nothing of the match, and imports rtc and discovery.
package web
