package msggen

import (
	"fmt"
	"slices"
	"strings"
)

// sparse is a repeat's item that ends in a condition on a few small fields, as a list of changes does. Which items
// meet the condition is as good as random, and a mispredicted branch costs more than the fields. So each item is
// handled as one word, in which the condition is a mask. What doesn't fit that scheme goes to the item's own
// method: a long varint, a value out of range, or a further condition that holds.
type sparse struct {
	goName     string
	head, body []value
	condition  string
	rare       []*branch // the conditions inside the body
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
	s := &sparse{goName: d.goName, condition: last.condition}
	for _, n := range d.body[:len(d.body)-1] {
		if n.branch != nil {
			return nil
		}
		s.head = append(s.head, d.value("m", n.field))
	}
	for _, n := range last.then {
		switch {
		case n.field != nil:
			s.body = append(s.body, d.value("m", n.field))
		case n.branch.otherwise != nil:
			return nil
		default:
			s.rare = append(s.rare, n.branch)
		}
	}
	width := 0
	for _, v := range slices.Concat(s.head, s.body) {
		width += maskableWidth(v)
	}
	if width > sparseBits || len(s.body) == 0 {
		return nil
	}
	return s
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
	for _, v := range slices.Concat(s.head, s.body) {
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
	for _, v := range slices.Concat(s.head, s.body) {
		if t, ok := v.typ.(varintType); ok {
			long = append(long, varintBits(t, v.expr)+" >= wireTableSize")
		}
	}
	p.linef("for items := %s[:]; len(items) > 0; items = items[1:] {\nm := &items[0]", repeat)
	p.divert(s, long, "t = m.encode(w, t)")
	p.linef("var head, body wireTail")
	put := func(into string, values []value) {
		for _, v := range values {
			if t, ok := v.typ.(varintType); ok {
				p.linef("%s = %[1]s.put(%s.code(%s))", into, p.varintTable(t.group), varintBits(t, v.expr))
			} else {
				p.linef("%s = %[1]s.put(%s, %d)", into, scalarBits(v), v.width())
			}
		}
	}
	put("head", s.head)
	put("body", s.body)
	p.linef("sent := -wireBool(%s)", s.condition)
	p.linef("head = head.put(body.word&sent, body.used&uint(sent))\nt = w.bits(t, head.word, head.used)\n}")
}

// decodeSparse takes each item from the word that was loaded for the one before, so that no item waits for a load.
func (p *printer) decodeSparse(repeat string, s *sparse) {
	var long []string
	// take prints the unpacking of some values from word, and returns the Go for their length.
	take := func(values []value, mask string) string {
		var lengths []string
		for _, v := range values {
			length := fmt.Sprint(v.width())
			if t, ok := v.typ.(varintType); ok {
				name := strings.TrimPrefix(v.expr, "m.")
				length = "len" + name
				p.linef("raw%s, %s := %s.value(word)", name, length, p.varintTable(t.group))
				p.linef("%s = %s", v.expr, varintValue(t, "raw"+name+mask))
				long = append(long, "uint64("+length+")"+mask+" == wireLong")
			} else {
				p.linef("%s = %s", v.expr, uncheckedValue(v, fmt.Sprintf("word&%#x%s", uint64(1)<<v.width()-1, mask)))
			}
			if v.expr != s.body[len(s.body)-1].expr {
				p.linef("word >>= %s", length)
			}
			lengths = append(lengths, length)
		}
		return strings.Join(lengths, " + ")
	}
	p.linef("for items, word := %s[:], r.peek(); len(items) > 0; items = items[1:] {", repeat)
	p.linef("m, at, ahead := &items[0], r.at, r.peek()\n*m = %s{}", s.goName)
	head := take(s.head, "")
	p.linef("sent := -wireBool(%s)", s.condition)
	body := take(s.body, "&sent")
	p.divert(s, long, "m.decode(r)\nword = r.peek()")
	p.linef("length := %s + (%s)&uint(sent)\nr.at, word = at+length, ahead>>(length&63)\n}", head, body)
}

func uncheckedValue(v value, raw string) string {
	if v.typ == (boolType{}) {
		return raw + " != 0"
	}
	return fmt.Sprintf("%s(%s)", v.typ.goType(), raw)
}
