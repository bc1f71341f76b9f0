// Package site holds the browser game's files, in a program that "make web" built.
// scripts/web.sh puts them in the folder files, and the build tag "web" embeds them.
package site

import "io/fs"

// Files returns the site, with index.html at its root, or nil if the program was built without it.
func Files() fs.FS { return embedded() }
