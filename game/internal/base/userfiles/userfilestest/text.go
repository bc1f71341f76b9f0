// Package userfilestest draws awkward values for the tests that write a format and read it back.
package userfilestest

import (
	"strings"

	"pgregory.net/rapid"
)

// Text draws what a player might type, paste or send: quotes, line ends, TOML's own syntax and broken UTF-8.
func Text() *rapid.Generator[string] {
	awkward := rapid.SampledFrom([]string{
		"'", `"`, `'''`, `"""`, `\`, "\n", "\r", "\r\n", "\t", " ", "#", "=", "[[x]]", "\x00", "\x1b", "\x7f", "\xff", "\ufeff", "\u2028", "Ночь",
	})
	pieces := rapid.SliceOfN(rapid.OneOf(awkward, rapid.StringN(0, 3, -1)), 0, 4)
	return rapid.Map(pieces, func(pieces []string) string { return strings.Join(pieces, "") })
}
