// Package browsertest drives a page in a real, headless Chromium, as package
// windowtest drives a window. The game's log arrives through the console, so its
// address needs verbose=1. The browser can reach loopback alone, where every name
// that ends in ".test" also leads.
//
// All but this file needs the build tag "browser", which "make test-browser" sets.
// When HYPERSOMNIA_SHOTS names a folder, Page.Shot saves pictures there.
package browsertest
