// Package moderation serves a casebook to its team of moderators, as web pages with no script
// of their own. It signs them in, cuts clips for the browser's viewer, and writes their bans.
//
// Every link in a page is relative and every page is at the top level, so a proxy may put them under any path.
package moderation
