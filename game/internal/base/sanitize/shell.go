package sanitize

import (
	"regexp"
	"strings"
)

// ShellWord quotes a path so that pasting it into a shell runs nothing else.
func ShellWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if regexp.MustCompile(`^[\w./-]+$`).MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
