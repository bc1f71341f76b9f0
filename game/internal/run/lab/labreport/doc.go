// Package labreport writes a run of the lab, or a sweep, as one HTML page with no script and no link out of it.
package labreport
