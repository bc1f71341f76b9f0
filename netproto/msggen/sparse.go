package msggen

import (
	"fmt"
	"slices"
	"strings"
)

// sparse is a repeat's item that ends in a condition on a few small fields, as a list of changes does. Which items
// meet the condition is as good as random, and a mispredicted branch costs more than the fields. So each item is
// handled as one word, in which the condition, and each small one inside it, is a mask. What doesn't fit that scheme
// goes to the item's own method: a long varint, a value out of range, or a larger condition that holds.
type sparse struct {
	goName string
	parts  []part
	width  int
	rare   []*branch
}

// part is a run of an item's fields that are sent together.
type part struct {
	values []value
	mask   string // a variable that is all ones if they are sent; empty if they always are
	define string // the statement that sets it, unless an earlier part has
}

// masked returns Go for bits of the part, and for their number, that are zero if it is not sent.
func (p part) masked(bits, length string) (string, string) {
	if p.mask == "" {
		return bits, length
	}
	return bits + "&" + p.mask, length + "&uint(" + p.mask + ")"
}

const (
	sparseBits = wordBits / 2 // the decoder's word holds two items
	tableBits  = 12           // of a varint that is decoded by table; one that is encoded so takes up to twice that
)

// asSparse returns nil if the item is not of that shape.
func asSparse(item fieldType) *sparse {
	d, ok := item.(messageType)
	if !ok || len(d.body) == 0 || slices.ContainsFunc(d.fields, func(f *field) bool { return !isNumber(f.typ) }) {
		return nil
	}
	last := d.body[len(d.body)-1].branch
	if last == nil || last.otherwise != nil {
		return nil
	}
	s := &sparse{goName: d.goName}
	if !s.add(d, d.body[:len(d.body)-1], part{}) {
		return nil
	}
	s.add(d, nil, part{mask: "sent", define: "sent := " + maskOf(last)})
	for i, n := range last.then {
		switch mask := fmt.Sprint("sent", i); {
		case n.field != nil:
			if !s.add(d, last.then[i:i+1], part{mask: "sent"}) {
				return nil
			}
		case n.branch.otherwise != nil:
			return nil
		case !s.add(d, n.branch.then, part{mask: mask, define: mask + " := sent & " + maskOf(n.branch)}):
			s.rare = append(s.rare, n.branch)
		}
	}
	if !slices.ContainsFunc(s.parts[1:], func(p part) bool { return len(p.values) > 0 }) {
		return nil
	}
	return s
}

// maskOf returns Go for all ones if a condition holds. It evaluates every term, since || and && would branch.
func maskOf(b *branch) string {
	return "-(wireBool(" + strings.NewReplacer(" || ", ") | wireBool(", " && ", ") & wireBool(").Replace(b.condition) + "))"
}

// add makes the nodes a part, if they are all fields and fit the word.
func (s *sparse) add(d messageType, nodes []node, p part) bool {
	width := s.width
	for _, n := range nodes {
		if n.field == nil {
			return false
		}
		p.values = append(p.values, d.value("m", n.field))
		width += maskableWidth(p.values[len(p.values)-1])
	}
	if width > sparseBits {
		return false
	}
	s.parts, s.width = append(s.parts, p), width
	return true
}

func (s *sparse) values() (all []value) {
	for _, p := range s.parts {
		all = append(all, p.values...)
	}
	return all
}

func isNumber(t fieldType) bool {
	_, isVarint := t.(varintType)
	return isVarint || value{typ: t}.isScalar()
}

// maskableWidth is over sparseBits for a type that has no tables, or whose zero is not sent as zeros.
func maskableWidth(v value) int {
	switch t := v.typ.(type) {
	case boolType, enumType:
		return v.width()
	case intType:
		if t.isWhole() || t.least.Sign() == 0 {
			return v.width()
		}
	case varintType:
		if t.group <= maxTableGroup {
			return tableBits
		}
	}
	return sparseBits + 1
}

// divert prints the hand-over to the item's own method, for the given reasons and those that both directions share.
func (p *printer) divert(s *sparse, reasons []string, call string) {
	for _, v := range s.values() {
		if test, _ := refusal(v); test != "" {
			reasons = append(reasons, test)
		}
	}
	for _, b := range s.rare {
		reasons = append(reasons, b.condition)
	}
	if len(reasons) > 0 {
		// Joined by ||, two conditions that repeat or exhaust each other would fail go vet.
		p.linef("switch {\ncase %s:\n%s\ncontinue\n}", list(reasons, ","), call)
	}
}

func (p *printer) encodeSparse(repeat string, s *sparse) {
	var long []string
	for _, v := range s.values() {
		if t, ok := v.typ.(varintType); ok {
			long = append(long, varintBits(t, v.expr)+" >= wireTableSize")
		}
	}
	p.linef("for items := %s[:]; len(items) > 0; items = items[1:] {\nm := &items[0]", repeat)
	p.divert(s, long, "t = m.encode(w, t)")
	p.linef("var item wireTail")
	for _, part := range s.parts {
		p.define(part)
		for _, v := range part.values {
			var bits, length string
			if t, ok := v.typ.(varintType); ok {
				name := strings.TrimPrefix(v.expr, "m.")
				bits, length = "raw"+name, "len"+name
				p.linef("%s, %s := %s.code(%s)", bits, length, p.varintTable(t.group), varintBits(t, v.expr))
			} else {
				bits, length = scalarBits(v), fmt.Sprint(v.width())
			}
			bits, length = part.masked(bits, length)
			p.linef("item = item.put(%s, %s)", bits, length)
		}
	}
	p.linef("t = w.bits(t, item.word, item.used)\n}")
}

func (p *printer) define(part part) {
	if part.define != "" {
		p.linef("%s", part.define)
	}
}

// decodeSparse takes each item from the word that was loaded for the one before, so that no item waits for a load.
func (p *printer) decodeSparse(repeat string, s *sparse) {
	var long, lengths []string
	p.linef("for items, word := %s[:], r.peek(); len(items) > 0; items = items[1:] {", repeat)
	p.linef("m, at, ahead := &items[0], r.at, r.peek()\n*m = %s{}", s.goName)
	for _, part := range s.parts {
		p.define(part)
		for _, v := range part.values {
			if len(lengths) > 0 {
				p.linef("word >>= (%s) & 63", lengths[len(lengths)-1])
			}
			var bits, length string
			if t, ok := v.typ.(varintType); ok {
				name := strings.TrimPrefix(v.expr, "m.")
				p.linef("raw%s, len%[1]s := %s.value(word)", name, p.varintTable(t.group))
				bits, length = part.masked("raw"+name, "len"+name)
				p.linef("%s = %s", v.expr, varintValue(t, bits))
				long = append(long, length+" == wireLong")
			} else {
				bits, length = part.masked(fmt.Sprintf("word&%#x", uint64(1)<<v.width()-1), fmt.Sprint(v.width()))
				p.linef("%s = %s", v.expr, uncheckedValue(v, bits))
			}
			lengths = append(lengths, length)
		}
	}
	p.divert(s, long, "m.decode(r)\nword = r.peek()")
	p.linef("length := %s\nr.at, word = at+length, ahead>>(length&63)\n}", strings.Join(lengths, " + "))
}

func uncheckedValue(v value, raw string) string {
	if v.typ == (boolType{}) {
		return raw + " != 0"
	}
	return fmt.Sprintf("%s(%s)", v.typ.goType(), raw)
}
