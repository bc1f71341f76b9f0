package sanitize

import (
	"regexp"
	"strings"
)

// device matches the names that Windows keeps for devices, whatever ending follows.
var device = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)`)

// FileName makes text into the start of a file's name that every system takes. It may be empty.
func FileName(text string, maxBytes int) string {
	name := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) {
			return '-'
		}
		return r
	}, Line(text, maxBytes))
	return device.ReplaceAllString(strings.Trim(name, ". "), "$1-$2")
}
