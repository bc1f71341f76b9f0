package userfiles

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// MaxTOMLBytes limits a settings or config file.
const MaxTOMLBytes = 1 << 20

// ReadTOML reads a file with DecodeTOML. A missing file's error wraps fs.ErrNotExist.
func ReadTOML[T any](path string, into *T) error {
	data, err := ReadFile(path, MaxTOMLBytes)
	if err != nil {
		return err
	}
	return DecodeTOML(path, data, into)
}

// DecodeTOML lays a document over the defaults in into, and leaves them alone if the document is broken.
// Errors read "name:line: cause". An unknown key is an error that suggests the nearest known one.
// A field whose type has UnmarshalText gets a line number on its errors too.
func DecodeTOML[T any](name string, data []byte, into *T) error {
	data = plainText(data)
	// A rehearsal on a blank value, because a copy of into would share its maps and slices.
	for _, target := range []*T{new(T), into} {
		if err := decode(data, target); err != nil {
			return explain[T](name, data, err)
		}
	}
	return nil
}

func decode[T any](data []byte, into *T) error {
	return toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(into)
}

func explain[T any](name string, data []byte, err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, _ := first.Position()
		key := strings.Join(first.Key(), ".")
		if guess, ok := nearestKey(reflect.TypeFor[T](), first.Key()); ok {
			return fmt.Errorf("%s:%d: unknown key %q; did you mean %q?", name, line, key, guess)
		}
		return fmt.Errorf("%s:%d: unknown key %q", name, line, key)
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		cause := reword(strings.TrimPrefix(bad.Error(), "toml: "))
		if key := bad.Key(); len(key) > 0 {
			cause = strings.Join(key, ".") + ": " + cause
		}
		return fmt.Errorf("%s:%d: %s", name, line, cause)
	}
	// The decoder gives no place when UnmarshalText refuses a bare number, so try ever more of the lines.
	const searchedBytes = 16 << 10
	line, end := 0, 0
	for text := range bytes.Lines(data[:min(len(data), searchedBytes)]) {
		line, end = line+1, end+len(text)
		if again := decode(data[:end], new(T)); again != nil && again.Error() == err.Error() {
			return fmt.Errorf("%s:%d: %w", name, line, err)
		}
	}
	return fmt.Errorf("%s: %w", name, err)
}

// goField matches the decoder's words for a value of the wrong type, which name Go's fields and types.
var goField = regexp.MustCompile(`cannot decode TOML (.+) into struct field \S+ of type (?:\w+\.)?(.+)`)

// reword puts the decoder's commonest complaints in the words of someone who edits the file.
func reword(cause string) string {
	if strings.HasSuffix(cause, "at start of value") {
		return `the value is not understood: put text in straight "quotes", write true or false for a switch, and use ordinary spaces`
	}
	found := goField.FindStringSubmatch(cause)
	if found == nil {
		return cause
	}
	want := found[2]
	switch {
	case strings.HasPrefix(want, "[]"):
		want = "a list in [brackets]"
	case strings.HasPrefix(strings.TrimPrefix(want, "u"), "int"):
		want = "a whole number"
	case strings.HasPrefix(want, "float"):
		want = "a number"
	case want == "string":
		want = "text in quotes"
	case want == "bool":
		want = "true or false"
	}
	return fmt.Sprintf("expected %s, found a TOML %s", want, found[1])
}
