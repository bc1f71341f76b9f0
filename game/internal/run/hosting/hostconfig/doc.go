// Package hostconfig reads and checks a server's settings.
//
// It imports home, browse, and the packages whose values it names.
package hostconfig
