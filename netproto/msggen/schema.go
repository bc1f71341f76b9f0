package msggen

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"
)

const noID = -1

// wireVersion changes the schema hash whenever the same definition would be encoded differently.
const wireVersion = 1

// schema is a whole package of definitions.
type schema struct {
	decls []*decl // an outer declaration comes before those inside it
	named map[string][]*decl
}

// decl is a message or an enum.
type decl struct {
	line
	name   string
	goName string
	outer  *decl // nil for a file's own message
	isEnum bool

	values []enumValue

	id     int
	body   block
	fields []*field // of every block, in order
	size   size
	depth  int // of the messages inside; 0 until measured
}

type enumValue struct {
	line
	name string
}

// block is the fields and conditions at one level of indentation.
type block []node

// node has a field or a branch.
type node struct {
	field  *field
	branch *branch
}

type field struct {
	line
	name     string
	typeName string
	repeats  int      // how many times "repeat" precedes typeName
	options  []string // what follows the name
	typ      fieldType
}

type branch struct {
	line
	test            string // as written
	condition       string // in Go
	then, otherwise block
}

// fields lists a block's fields, with those under its conditions.
func (b block) fields() []*field {
	var all []*field
	for _, n := range b {
		if n.field != nil {
			all = append(all, n.field)
		} else {
			all = slices.Concat(all, n.branch.then.fields(), n.branch.otherwise.fields())
		}
	}
	return all
}

// identified returns the messages that have an ID, in its order.
func (s *schema) identified() []*decl {
	list := slices.DeleteFunc(slices.Clone(s.decls), func(d *decl) bool { return d.id == noID })
	slices.SortStableFunc(list, func(a, b *decl) int { return a.id - b.id })
	return list
}

// hash covers IDs, names, types, bounds and conditions, but not comments or layout. Names count because swapping
// two fields of one type changes what a message means.
func (s *schema) hash() [8]byte {
	h := sha256.New()
	fmt.Fprintln(h, "wire", wireVersion)
	for _, d := range slices.SortedFunc(slices.Values(s.decls), func(a, b *decl) int { return strings.Compare(a.goName, b.goName) }) {
		fmt.Fprintln(h, "type", d.goName, d.id)
		for _, v := range d.values {
			fmt.Fprintln(h, "value", v.name)
		}
		d.body.describe(h)
	}
	return [8]byte(h.Sum(nil))
}

func (b block) describe(w io.Writer) {
	for _, n := range b {
		if n.field != nil {
			fmt.Fprintln(w, "field", n.field.name, n.field.typ.goType(), n.field.typ.wire())
			continue
		}
		fmt.Fprintln(w, "if", n.branch.condition)
		n.branch.then.describe(w)
		fmt.Fprintln(w, "else")
		n.branch.otherwise.describe(w)
		fmt.Fprintln(w, "end")
	}
}
