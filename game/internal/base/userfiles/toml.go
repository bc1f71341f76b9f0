package userfiles

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

const (
	// MaxTOMLBytes limits a settings or config file.
	MaxTOMLBytes = 1 << 20
	// maxFreeKeys limits the keys that a file may name as it likes, since the decoder compares each with all the others.
	maxFreeKeys = 4096
)

// ReadTOML reads a file with DecodeTOML. A missing file's error wraps fs.ErrNotExist.
func ReadTOML[T any](path string, into *T) error { return ReadVersioned(path, math.MaxInt, into) }

// DecodeTOML lays a document over the defaults in into, and leaves them alone if the document is broken.
// Errors read "name:line: cause". An unknown key is an error that suggests the nearest known one.
func DecodeTOML[T any](name string, data []byte, into *T) error {
	return DecodeVersioned(name, data, math.MaxInt, into)
}

// ReadVersioned reads a file with DecodeVersioned. A missing file's error wraps fs.ErrNotExist.
func ReadVersioned[T any](path string, newest int, into *T) error {
	data, err := ReadFile(path, MaxTOMLBytes)
	if err != nil {
		return err
	}
	return DecodeVersioned(path, data, newest, into)
}

// DecodeVersioned is DecodeTOML for a file with a top-level version key. A newer file is refused as such, before its
// new keys could be called unknown.
func DecodeVersioned[T any](name string, data []byte, newest int, into *T) error {
	text, schema := plainText(data), reflect.TypeFor[T]()
	entries, err := outline(name, text)
	if err := cmp.Or(checkVersion(name, entries, newest), err); err != nil {
		return err
	}
	if err := checkKeys(name, entries, schema); err != nil {
		return err
	}
	// A rehearsal on a blank value, because a copy of into would share its maps and slices.
	if err = toml.Unmarshal(text, new(T)); err == nil {
		return toml.Unmarshal(text, into)
	}
	// The decoder words its errors for programmers, and gives some of them no place.
	for _, e := range entries {
		if cause := misfit(e, schema); cause != "" {
			return fmt.Errorf("%s:%d: %s: %s", name, e.line, strings.Join(e.path.keys(), "."), cause)
		}
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return fmt.Errorf("%s:%d: %w", name, line, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}

func checkVersion(name string, entries []entry, newest int) error {
	for _, e := range entries {
		if len(e.path) == 1 && e.kind == unstable.Integer && strings.EqualFold(e.path[0].key, "version") {
			if version, _ := strconv.ParseInt(string(e.raw), 0, 0); int(version) > newest {
				return fmt.Errorf("%s:%d: version %d is newer than this program, which reads version %d", name, e.line, version, newest)
			}
		}
	}
	return nil
}

// checkKeys stops at the first unknown key. The decoder's own check takes time in the square of their number.
func checkKeys(name string, entries []entry, schema reflect.Type) error {
	free := 0
	for _, e := range entries {
		switch t, chosen := typeAt(schema, e.path); {
		case t == nil:
			key := strings.Join(e.path.keys(), ".")
			if guess, ok := nearestKey(schema, e.path.keys()); ok {
				return fmt.Errorf("%s:%d: unknown key %.80q; did you mean %q?", name, e.line, key, guess)
			}
			return fmt.Errorf("%s:%d: unknown key %.80q", name, e.line, key)
		case chosen:
			if free++; free > maxFreeKeys {
				return fmt.Errorf("%s:%d: there are over %d entries", name, e.line, maxFreeKeys)
			}
		}
	}
	return nil
}

// typeAt returns the type that takes the value at a path, or nil if a key is unknown. Chosen says that the path goes
// through a map, whose keys the file chooses.
func typeAt(t reflect.Type, path keyPath) (_ reflect.Type, chosen bool) {
	for _, s := range path {
		if s.item > 0 {
			if t.Kind() == reflect.Slice || t.Kind() == reflect.Array {
				t = t.Elem()
			}
			continue
		}
		if t = element(t); t.Kind() == reflect.Map {
			t, chosen = t.Elem(), true
			continue
		}
		fields := fieldsOf(t)
		i := slices.IndexFunc(fields, func(f field) bool { return strings.EqualFold(f.key, s.key) })
		if i < 0 {
			return nil, chosen
		}
		t = fields[i].holds
	}
	return t, chosen
}

// misfit says why an entry's value doesn't suit its key, if it doesn't, by decoding that value alone.
func misfit(e entry, schema reflect.Type) string {
	probe, found := string(e.raw), fmt.Sprintf("%.40s", e.raw)
	switch e.kind {
	case unstable.Comment:
		return ""
	case unstable.Table, unstable.InlineTable:
		probe, found = "{}", "a table"
	case unstable.Array:
		probe, found = "[]", "a list"
	case unstable.ArrayTable:
		e.path, probe, found = e.path[:len(e.path)-1], "[{}]", "a list"
	}
	t, _ := typeAt(schema, e.path)
	err := toml.Unmarshal([]byte("v = "+probe), reflect.New(reflect.MapOf(reflect.TypeFor[string](), t)).Interface())
	if err == nil {
		return ""
	}
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	value := reflect.New(t)
	if own, ok := value.Interface().(encoding.TextUnmarshaler); ok && t != reflect.TypeFor[time.Time]() {
		if err := own.UnmarshalText([]byte(strings.Trim(probe, `"'`))); err != nil {
			return err.Error()
		}
	}
	return fmt.Sprintf("expected %s, found %s", describe(value.Elem()), found)
}

// describe names a type for someone who edits the file.
func describe(v reflect.Value) string {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[time.Time]():
		return "a time such as 2030-01-31T18:00:00Z"
	case kind == reflect.String || v.Addr().Type().Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return "text in quotes"
	case kind == reflect.Bool:
		return "true or false"
	case v.CanUint():
		return fmt.Sprint("a whole number from 0 to ", uint64(math.MaxUint64)>>(64-min(v.Type().Bits(), 63)))
	case v.CanInt():
		return "a whole number"
	case v.CanFloat():
		return "a number"
	case kind == reflect.Slice || kind == reflect.Array:
		return "a list in [brackets]"
	}
	return "a table"
}
