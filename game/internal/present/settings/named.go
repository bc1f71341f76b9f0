package settings

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/present/input"
)

// fields maps the names of the file, such as "display.ui_scale", to their values.
func (s *Settings) fields() map[string]reflect.Value {
	named := map[string]reflect.Value{}
	for field, value := range reflect.ValueOf(s).Elem().Fields() {
		name := field.Tag.Get("toml")
		if value.Kind() != reflect.Struct {
			named[name] = value
			continue
		}
		for inner, value := range value.Fields() {
			named[name+"."+inner.Tag.Get("toml")] = value
		}
	}
	delete(named, "version")
	return named
}

// Names lists, in order, what Get and Set take.
func (s *Settings) Names() []string { return slices.Sorted(maps.Keys(s.fields())) }

func (s *Settings) field(name string) (reflect.Value, error) {
	if value, ok := s.fields()[name]; ok {
		return value, nil
	}
	if guess, ok := userfiles.Nearest(name, s.Names()); ok {
		return reflect.Value{}, fmt.Errorf("there is no setting %q; did you mean %q?", name, guess)
	}
	return reflect.Value{}, fmt.Errorf("there is no setting %q", name)
}

// Get returns a setting as Set would take it.
func (s *Settings) Get(name string) (string, error) {
	value, err := s.field(name)
	if err != nil {
		return "", err
	}
	if value.Kind() == reflect.Slice {
		return strings.Trim(fmt.Sprint(value), "[]"), nil
	}
	return fmt.Sprint(value), nil
}

// Set changes one setting to what a player typed; a list's items are separated by spaces.
func (s *Settings) Set(name, text string) error {
	changed := *s
	value, err := changed.field(name)
	if err != nil {
		return err
	}
	if wanted := parseInto(value, strings.ToValidUTF8(text, "")); wanted != "" {
		return fmt.Errorf("%s takes %s, not %q", name, wanted, text)
	}
	if p := changed.check(); p != nil {
		return p
	}
	*s = changed
	return nil
}

// parseInto sets a field, or says what it would have taken.
func parseInto(field reflect.Value, text string) (wanted string) {
	var err error
	switch into := field.Addr().Interface().(type) {
	case *string:
		*into = text
	case *Announcing:
		*into = Announcing(text)
	case *[]string:
		*into = strings.Fields(text)
	case *bool:
		wanted = "true or false"
		*into, err = strconv.ParseBool(strings.NewReplacer("on", "1", "off", "0").Replace(text))
	case *int:
		wanted = "a whole number"
		*into, err = strconv.Atoi(text)
	case *float64:
		wanted = "a number"
		*into, err = strconv.ParseFloat(text, 64)
	case *Keys:
		*into = Keys{}
		for name := range strings.FieldsSeq(text) {
			*into = append(*into, input.Key(name))
		}
	}
	if err == nil {
		return ""
	}
	return wanted
}
