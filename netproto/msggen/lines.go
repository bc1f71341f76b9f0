package msggen

import (
	"fmt"
	"go/token"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// line is a line that holds more than a comment.
type line struct {
	path   string
	number int
	indent string
	text   string
	doc    []string // the comments directly above it and beside it
}

func (l line) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", l.place(), fmt.Errorf(format, args...))
}

func (l line) place() string { return fmt.Sprintf("%s:%d", l.path, l.number) }

// split returns a source's lines, and its opening comment if a blank line sets that apart.
func split(source Source) (lines []line, opening []string, err error) {
	top := line{path: source.Path, number: 1}
	if len(source.Text) > MaxSourceBytes {
		return nil, nil, top.errorf("the file is over the limit of %d bytes", MaxSourceBytes)
	}
	decoded, _, err := transform.Bytes(encoding.BOMOverride(transform.Nop), source.Text)
	if err != nil {
		return nil, nil, top.errorf("%w", err)
	}
	var doc []string
	whole := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(string(decoded))
	for i, raw := range strings.Split(whole, "\n") {
		code, comment, commented := cutComment(raw)
		if commented {
			doc = append(doc, comment)
		}
		if text := strings.TrimSpace(code); text != "" {
			indent, _, _ := strings.Cut(code, text)
			lines = append(lines, line{source.Path, i + 1, indent, text, doc})
			doc = nil
		} else if !commented {
			if lines == nil && opening == nil {
				opening = doc
			}
			doc = nil
		}
	}
	return lines, opening, nil
}

// cutComment also makes the comment safe to carry into Go.
func cutComment(raw string) (code, comment string, found bool) {
	code, comment, found = strings.Cut(raw, "#")
	if before, _, ok := strings.Cut(code, "//"); ok {
		code, comment, found = before, raw[len(before)+2:], true
	}
	comment = strings.TrimSpace(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, comment))
	if strings.HasPrefix(comment, "+build") { // gofmt would turn it into a build constraint
		comment = `\` + comment
	}
	return code, comment, found
}

// exported gives a name its Go spelling. With a capital it can be neither a keyword nor one of the generated helpers.
func exported(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}

// declare checks a new name, and returns its Go spelling.
func declare(name string) (string, error) {
	if len(name) > maxNameBytes {
		return "", fmt.Errorf("a name is over the limit of %d bytes", maxNameBytes)
	}
	spelt := exported(name)
	if !token.IsIdentifier(spelt) || !token.IsExported(spelt) {
		return "", fmt.Errorf("%q is not a name: start with a letter that has a capital, and go on with letters, digits or _", name)
	}
	return spelt, nil
}
