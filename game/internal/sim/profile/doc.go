// Package profile times the parts of a tick for the overlay. It imports rules.
package profile
