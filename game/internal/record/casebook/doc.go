// Package casebook keeps what a team of moderators knows about a folder of recordings, in one SQLite file there: what
// each key did in each match, the cases that reports and findings open, and who said what about them.
//
// A scan adds to it, and nothing that a person entered is ever changed or removed. Several programs may have it
// open at once. It bans nobody and serves nothing: package moderation does both. No browser runs it.
package casebook
