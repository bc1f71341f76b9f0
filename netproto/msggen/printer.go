package msggen

import (
	"bytes"
	"fmt"
	"strings"
)

// printer collects Go source, leaving its indentation to gofmt.
type printer struct {
	bytes.Buffer
	loops int // how many loops are open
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

func (d *decl) value(f *field) value { return value{f.typ, "m." + f.name, d.goName + "." + f.name} }

func (v value) width() int { return int(v.typ.measure().maxBits) }

// wordBits is the most that the reader takes in one load, wherever in a byte it stands.
const wordBits = 56

func (v value) isScalar() bool {
	switch v.typ.(type) {
	case boolType, intType, enumType, floatType, quantisedType:
		return true
	}
	return false
}

// walk visits a block, gathering neighbouring scalars into runs that fit a word. A run costs one read or write,
// which is where most of the speed comes from. Any other value is a run of its own.
func (d *decl) walk(b block, onRun func([]value), onBranch func(*branch)) {
	for len(b) > 0 {
		if b[0].branch != nil {
			onBranch(b[0].branch)
			b = b[1:]
			continue
		}
		run := []value{d.value(b[0].field)}
		for b = b[1:]; len(b) > 0 && b[0].field != nil; b = b[1:] {
			next := d.value(b[0].field)
			if !run[0].isScalar() || !next.isScalar() || runWidth(run)+next.width() > wordBits {
				break
			}
			run = append(run, next)
		}
		onRun(run)
	}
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
