package msggen

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// printer collects Go source, leaving its indentation to gofmt.
type printer struct {
	bytes.Buffer
	loops  int                     // how many loops are open
	groups [maxTableGroup + 1]bool // the sizes of varint group in use
}

func (p *printer) linef(format string, args ...any) {
	fmt.Fprintf(p, format, args...)
	p.WriteByte('\n')
}

// comment prints a definition's own comment, or the fallback if it has none.
func (p *printer) comment(doc []string, fallback ...string) {
	if len(doc) == 0 {
		doc = fallback
	}
	for _, text := range doc {
		p.linef("// %s", text)
	}
}

// each prints a loop over a slice or an array.
func (p *printer) each(list string, body func(item string)) {
	index := fmt.Sprint("i", p.loops)
	if p.loops < 3 {
		index = "ijk"[p.loops : p.loops+1]
	}
	p.loops++
	p.linef("for %s := range %s {", index, list)
	body(list + "[" + index + "]")
	p.linef("}")
	p.loops--
}

// items prints a loop over a repeat. A small message's code goes in the loop itself, since a call for each item
// would cost as much as the item.
func (p *printer) items(repeat value, masked func(string, *sparse), inline func(*decl, block), other func(value)) {
	item := repeat.typ.(repeatType).item
	if s := asSparse(item); s != nil {
		masked(repeat.expr, s)
		return
	}
	p.each(repeat.expr, func(expr string) {
		inner, ok := item.(messageType)
		if !ok || len(inner.fields) > smallMessage || slices.ContainsFunc(inner.fields, func(f *field) bool { return f.repeats > 0 }) {
			other(value{item, expr, repeat.label})
			return
		}
		p.linef("m := &%s", expr)
		inline(inner.decl, inner.body)
	})
}

// branch prints an if, with an else unless that would be empty. The body is given the block taken and the one skipped.
func (p *printer) branch(b *branch, body func(taken, skipped block)) {
	p.linef("if %s {", b.condition)
	body(b.then, b.otherwise)
	before := p.Len()
	p.linef("} else {")
	opened := p.Len()
	body(b.otherwise, b.then)
	if p.Len() == opened {
		p.Truncate(before)
	}
	p.linef("}")
}

// value is something being encoded or decoded.
type value struct {
	typ   fieldType
	expr  string // such as m.Pupils[i]
	label string // for errors, such as SchoolClass.Pupils
}

func (d *decl) value(holder string, f *field) value {
	return value{f.typ, holder + "." + f.name, d.goName + "." + f.name}
}

func (v value) width() int { return int(v.typ.measure().maxBits) }

const (
	wordBits     = 56 // the most that the reader takes in one load, wherever in a byte it stands
	smallMessage = 24 // the most fields in a message whose code is copied to where it is used
)

func (v value) isScalar() bool {
	switch v.typ.(type) {
	case boolType, intType, enumType, floatType, quantisedType:
		return true
	}
	return false
}

// flatten replaces a small message that holds only scalars with its fields, so that they can join a run.
func (v value) flatten() []value {
	inner, ok := v.typ.(messageType)
	if !ok || len(inner.fields) > smallMessage || slices.ContainsFunc(inner.body, func(n node) bool { return n.branch != nil }) {
		return []value{v}
	}
	var fields []value
	for _, f := range inner.fields {
		fields = append(fields, inner.value(v.expr, f))
	}
	if slices.ContainsFunc(fields, func(f value) bool { return !f.isScalar() }) {
		return []value{v}
	}
	return fields
}

// walk visits a block, gathering neighbouring scalars into runs that fit a word. A run costs one read or write,
// which is where most of the speed comes from. Any other value is a run of its own.
func (d *decl) walk(b block, onRun func([]value), onBranch func(*branch)) {
	var run []value
	endRun := func() {
		if run != nil {
			onRun(run)
		}
		run = nil
	}
	for _, n := range b {
		if n.branch != nil {
			endRun()
			onBranch(n.branch)
			continue
		}
		for _, v := range d.value("m", n.field).flatten() {
			if run != nil && (!run[0].isScalar() || !v.isScalar() || runWidth(run)+v.width() > wordBits) {
				endRun()
			}
			run = append(run, v)
		}
	}
	endRun()
}

func runWidth(run []value) (total int) {
	for _, v := range run {
		total += v.width()
	}
	return total
}

// list joins expressions on one line if they are short, and otherwise gives each a line.
func list(items []string, separator string) string {
	if joined := strings.Join(items, separator+" "); len(joined) <= 80 {
		return joined
	}
	return strings.Join(items, separator+"\n")
}
