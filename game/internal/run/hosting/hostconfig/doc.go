// Package hostconfig reads and checks a server's settings.
package hostconfig
