package cosmos

import (
	"bytes"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// Difference is one integer that differs between two cosmoi.
type Difference struct {
	Store string
	Slot  int
	Field string // such as "Pos.X" or "Seats[2]"; "value" for a bare integer; "length" for a store's length
	A, B  string
}

// String returns a line such as "bodies[3].Pos.X: 10 against 12".
func (d Difference) String() string {
	return fmt.Sprintf("%s[%d].%s: %s against %s", d.Store, d.Slot, d.Field, d.A, d.B)
}

// Diff returns the first differences between a and b, at most limit of them,
// in the order of stores, slots and fields. It trusts no hash. Where two stores
// differ in length it says so, and compares the slots that both have.
func Diff(a, b *Cosmos, limit int) []Difference {
	a.mustMatch(b)
	d := differ{limit: limit}
	for i := range a.arrays {
		d.arrays(a.arrays[i], b.arrays[i])
	}
	return d.found
}

type differ struct {
	found []Difference
	limit int
	store string
	slot  int
}

func (d *differ) full() bool { return len(d.found) >= d.limit }

func (d *differ) add(field, a, b string) {
	if !d.full() {
		d.found = append(d.found, Difference{d.store, d.slot, field, a, b})
	}
}

func (d *differ) arrays(a, b *array) {
	if bytes.Equal(a.used(), b.used()) {
		return
	}
	d.store = a.name
	for d.slot = 0; d.slot < min(a.length, b.length) && !d.full(); d.slot++ {
		start := d.slot * a.itemSize
		d.values(a.itemType, "", a.bytes[start:], b.bytes[start:])
	}
	if a.length != b.length {
		d.add("length", strconv.Itoa(a.length), strconv.Itoa(b.length))
	}
}

// values compares the values of type t at the start of a and b.
func (d *differ) values(t reflect.Type, path string, a, b []byte) {
	a, b = a[:t.Size()], b[:t.Size()]
	if bytes.Equal(a, b) {
		return
	}
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			field := t.Field(i)
			d.values(field.Type, path+"."+field.Name, a[field.Offset:], b[field.Offset:])
		}
	case reflect.Array:
		for i, size := 0, int(t.Elem().Size()); i < t.Len(); i++ {
			d.values(t.Elem(), fmt.Sprintf("%s[%d]", path, i), a[i*size:], b[i*size:])
		}
	default:
		if path == "" {
			path = "value"
		}
		d.add(strings.TrimPrefix(path, "."), formatInteger(t, a), formatInteger(t, b))
	}
}

func formatInteger(t reflect.Type, data []byte) string {
	var value uint64
	for i, b := range data {
		value |= uint64(b) << (8 * i)
	}
	if reflect.Zero(t).CanInt() {
		unused := 64 - 8*len(data)
		return strconv.FormatInt(int64(value<<unused)>>unused, 10)
	}
	return strconv.FormatUint(value, 10)
}
