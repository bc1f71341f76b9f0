package home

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
		if err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(target); err != nil {
			return explain(name, reflect.TypeFor[T](), err)
		}
	}
	return nil
}

// goField matches the decoder's words for a value of the wrong type, which name Go's fields rather than the file's.
var goField = regexp.MustCompile(`cannot decode TOML (.+) into struct field \S+ of type (?:\w+\.)?(.+)`)

func explain(name string, schema reflect.Type, err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, _ := first.Position()
		key := strings.Join(first.Key(), ".")
		if guess, ok := nearestKey(schema, first.Key()); ok {
			return fmt.Errorf("%s:%d: unknown key %q; did you mean %q?", name, line, key, guess)
		}
		return fmt.Errorf("%s:%d: unknown key %q", name, line, key)
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		cause := strings.TrimPrefix(bad.Error(), "toml: ")
		cause = goField.ReplaceAllString(cause, "expected $2, found a TOML $1")
		if key := bad.Key(); len(key) > 0 {
			cause = strings.Join(key, ".") + ": " + cause
		}
		return fmt.Errorf("%s:%d: %s", name, line, cause)
	}
	return fmt.Errorf("%s: %w", name, err)
}
