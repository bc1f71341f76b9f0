package cosmos

import (
	"fmt"
	"reflect"
)

// checkPlain refuses a type unless every bit pattern is a value of it, and
// equal values have equal bytes on every CPU.
func checkPlain(t reflect.Type, path string) error {
	if t.Size() == 0 {
		return fmt.Errorf("%s has no size", path)
	}
	switch t.Kind() {
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
		reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return nil
	case reflect.Array:
		return checkPlain(t.Elem(), path+"[]")
	case reflect.Struct:
		return checkFields(t, path)
	default:
		return fmt.Errorf("%s is of kind %s, not an integer of a stated size", path, t.Kind())
	}
}

func checkFields(t reflect.Type, path string) error {
	var end uintptr
	for field := range t.Fields() {
		if field.Offset != end {
			return fmt.Errorf("%s has %d bytes of hidden padding before %s", path, field.Offset-end, field.Name)
		}
		if err := checkPlain(field.Type, path+"."+field.Name); err != nil {
			return err
		}
		end += field.Type.Size()
	}
	if end != t.Size() {
		return fmt.Errorf("%s has %d bytes of hidden padding at its end", path, t.Size()-end)
	}
	return nil
}
