package msggen

import (
	"fmt"
	"strings"
)

func (p *printer) encodeBlock(d *decl, b block) {
	d.walk(b, p.encode, func(br *branch) {
		p.branch(br, func(taken, _ block) { p.encodeBlock(d, taken) })
	})
}

func (p *printer) encode(run []value) {
	v := run[0]
	switch t := v.typ.(type) {
	case varintType:
		p.checkRange(v)
		p.linef("t = %s", p.writeVarint(varintBits(t, v.expr), t.group))
	case stringType:
		p.encodeCount(v, t.count)
		p.linef("t = w.text(t, %s, %q)", v.expr, v.label)
	case bytesType:
		p.encodeCount(v, t.count)
		if t.exact {
			v.expr += "[:]"
		}
		p.linef("t = w.bytes(t, %s)", v.expr)
	case repeatType:
		p.encodeCount(v, t.count)
		p.items(v, p.encodeSparse, p.encodeBlock, func(item value) { p.encode([]value{item}) })
	case messageType:
		p.linef("t = %s.encode(w, t)", v.expr)
	default:
		p.encodeScalars(run)
	}
}

func (p *printer) encodeCount(v value, c count) {
	if !c.exact {
		p.linef("if len(%s) > %d {\nw.tooMany(%q, len(%[1]s), %[2]d)\nreturn t\n}", v.expr, c.most, v.label)
		p.linef("t = w.bits(t, uint64(len(%s)), %d)", v.expr, bitsFor(c.most))
	}
}

func (p *printer) encodeScalars(run []value) {
	var terms []string
	offset := 0
	for _, v := range run {
		p.checkRange(v)
		if v.width() == 0 {
			continue
		}
		term := scalarBits(v)
		if offset > 0 {
			term = fmt.Sprintf("%s<<%d", term, offset)
		}
		terms, offset = append(terms, term), offset+v.width()
	}
	if offset > 0 {
		p.linef("t = w.bits(t, %s, %d)", list(terms, " |"), offset)
	}
}

// refusal returns the Go that is true of a value out of range, if any can be, and the range in words.
func refusal(v value) (test, allowed string) {
	switch t := v.typ.(type) {
	case intType:
		return outsideRange(v.expr, t), t.wire()
	case varintType:
		return outsideRange(v.expr, t.values), t.values.wire()
	case enumType:
		return fmt.Sprintf("%s > %s%s", v.expr, t.goName, t.values[len(t.values)-1].name), fmt.Sprint("0..", len(t.values)-1)
	case quantisedType: // Negated, so that NaN fails too.
		return fmt.Sprintf("!(%s >= %v && %[1]s <= %[3]v)", v.expr, t.least, t.most), fmt.Sprintf("%v..%v", t.least, t.most)
	}
	return "", ""
}

// outsideRange tests whichever ends of a range the Go type does not already enforce, which may be neither.
func outsideRange(expr string, t intType) string {
	var tests []string
	if t.least.Cmp(t.whole().least) > 0 {
		tests = append(tests, fmt.Sprintf("%s < %v", expr, t.least))
	}
	if t.most.Cmp(t.whole().most) < 0 {
		tests = append(tests, fmt.Sprintf("%s > %v", expr, t.most))
	}
	return strings.Join(tests, " || ")
}

func (p *printer) checkRange(v value) {
	if test, allowed := refusal(v); test != "" {
		p.linef("if %s {\nw.outside(%q, fmt.Sprint(%s), %q)\nreturn t\n}", test, v.label, v.expr, allowed)
	}
}

// scalarBits returns the Go for the uint64 that a scalar is sent as.
func scalarBits(v value) string {
	switch t := v.typ.(type) {
	case boolType:
		return "wireBool(" + v.expr + ")"
	case floatType:
		return fmt.Sprintf("uint64(math.Float%dbits(%s))", t.goBits, v.expr)
	case quantisedType:
		return fmt.Sprintf("wireQuantise(float64(%s), %v, %v, %d)", v.expr, t.least, t.most, t.steps)
	case intType:
		switch {
		case t.signed && t.isWhole():
			return fmt.Sprintf("uint64(u%s(%s))", t.goType(), v.expr)
		case t.least.Sign() < 0:
			return fmt.Sprintf("(uint64(%s) + %s)", v.expr, t.least.String()[1:])
		case t.least.Sign() > 0:
			return fmt.Sprintf("(uint64(%s) - %v)", v.expr, t.least)
		}
	}
	return "uint64(" + v.expr + ")"
}

func varintBits(t varintType, expr string) string {
	if t.values.signed {
		return "wireZigzag(int64(" + expr + "))"
	}
	return "uint64(" + expr + ")"
}

// bitLenBlock adds to n the bits that a block's variable parts take, then those of all its fixed parts at once.
func (p *printer) bitLenBlock(d *decl, b block) {
	var fixed int64
	for _, n := range b {
		switch {
		case n.branch != nil:
			p.branch(n.branch, func(taken, _ block) { p.bitLenBlock(d, taken) })
		case n.field.typ.measure().fixed():
			fixed += n.field.typ.measure().maxBits
		default:
			p.bitLen(n.field.typ, "m."+n.field.name)
		}
	}
	if fixed > 0 {
		p.linef("n += %d", fixed)
	}
}

func (p *printer) bitLen(t fieldType, expr string) {
	switch t := t.(type) {
	case varintType:
		p.linef("n += wireVarintLen(%s, %d)", varintBits(t, expr), t.group)
	case stringType, bytesType:
		p.linef("n += %d + 8*len(%s)", t.measure().minBits, expr)
	case messageType:
		p.linef("n += %s.BitLen()", expr)
	case repeatType:
		if item := t.item.measure(); item.fixed() {
			p.linef("n += %d + %d*len(%s)", bitsFor(t.most), item.maxBits, expr)
			return
		}
		if !t.exact {
			p.linef("n += %d", bitsFor(t.most))
		}
		p.each(expr, func(item string) { p.bitLen(t.item, item) })
	}
}
