package msggen

import (
	"fmt"
	"math/big"
)

func (p *printer) decodeBlock(d *decl, b block) {
	declared := false
	d.walk(b, func(run []value) {
		if len(run) == 1 || runWidth(run) == 0 {
			for _, v := range run {
				p.decode(v)
			}
			return
		}
		assign := ":="
		if declared {
			assign = "="
		}
		declared = true
		p.linef("word %s r.bits(%d)", assign, runWidth(run))
		p.unpack(run)
	}, func(br *branch) {
		p.branch(br, func(taken, skipped block) {
			p.decodeBlock(d, taken)
			p.resetFields(skipped.fields())
		})
	})
}

func (p *printer) unpack(run []value) {
	offset := 0
	for _, v := range run {
		raw := fmt.Sprintf("word>>%d&%#x", offset, uint64(1)<<v.width()-1)
		if offset == 0 {
			raw = fmt.Sprintf("word&%#x", uint64(1)<<v.width()-1)
		}
		p.linef("%s = %s", v.expr, scalarValue(v, raw))
		offset += v.width()
	}
}

func (p *printer) decode(v value) {
	switch t := v.typ.(type) {
	case varintType:
		p.linef("%s = %s", v.expr, varintValue(t, p.readVarint(t.group, t.values.goBits, v.label)))
		if test := outsideRange(v.expr, t.values); test != "" {
			p.linef("if %s {\nr.beyond(%q)\n}", test, v.label)
		}
	case stringType:
		p.linef("%s = r.text(%[1]s, %d, %q)", v.expr, t.most, v.label)
	case bytesType:
		if t.exact {
			p.linef("r.fill(%s[:])", v.expr)
		} else {
			p.linef("%s = r.bytes(%[1]s, %d, %q)", v.expr, t.most, v.label)
		}
	case repeatType:
		if !t.exact {
			p.linef("if n := r.count(%d, %d, %q); n <= cap(%s) {", t.most, t.item.measure().minBits, v.label, v.expr)
			p.linef("%s = %[1]s[:n]\n} else {", v.expr)
			p.linef("%s = append(%[1]s[:cap(%[1]s)], make(%s, n-cap(%[1]s))...)\n}", v.expr, t.goType())
		}
		p.items(v, p.decodeSparse, p.decodeBlock, p.decode)
	case messageType:
		p.linef("%s.decode(r)", v.expr)
	default:
		read := "r.bits"
		if v.width() > wordBits {
			read = "r.wide"
		}
		p.linef("%s = %s", v.expr, scalarValue(v, fmt.Sprintf("%s(%d)", read, v.width())))
	}
}

func varintValue(t varintType, raw string) string {
	if t.values.signed {
		raw = "wireUnzigzag(" + raw + ")"
	}
	return t.goType() + "(" + raw + ")"
}

// scalarValue returns the Go that turns the uint64 raw back into a scalar.
func scalarValue(v value, raw string) string {
	atMost := func(most *big.Int) string {
		if full := most.Uint64()&(most.Uint64()+1) == 0; full {
			return raw
		}
		return fmt.Sprintf("r.atMost(%s, %v, %q)", raw, most, v.label)
	}
	switch t := v.typ.(type) {
	case floatType:
		return fmt.Sprintf("math.Float%dfrombits(uint%[1]d(%s))", t.goBits, raw)
	case quantisedType:
		return fmt.Sprintf("%s(wireLevel(%s, %v, %v, %d))", t.goType(), atMost(big.NewInt(t.steps)), t.least, t.most, t.steps)
	case enumType:
		return fmt.Sprintf("%s(%s)", t.goName, atMost(big.NewInt(int64(len(t.values)-1))))
	case intType:
		offset := ""
		if t.least.Sign() != 0 && !t.isWhole() {
			offset = fmt.Sprintf(" %+d", t.least)
		}
		return fmt.Sprintf("%s(%s%s)", t.goType(), atMost(t.span()), offset)
	}
	return raw + " != 0"
}

func (p *printer) resetFields(fields []*field) {
	for _, f := range fields {
		p.reset(f.typ, "m."+f.name)
	}
}

// reset zeroes a value that was not sent, but keeps its slices' capacity for the next time that it is.
func (p *printer) reset(t fieldType, expr string) {
	switch t := t.(type) {
	case boolType:
		p.linef("%s = false", expr)
	case stringType:
		p.linef(`%s = ""`, expr)
	case messageType:
		p.linef("%s.reset()", expr)
	case bytesType:
		if t.exact {
			p.linef("%s = %s{}", expr, t.goType())
		} else {
			p.linef("%s = %[1]s[:0]", expr)
		}
	case repeatType:
		if t.exact {
			p.each(expr, func(item string) { p.reset(t.item, item) })
		} else {
			p.linef("%s = %[1]s[:0]", expr)
		}
	default:
		p.linef("%s = 0", expr)
	}
}
