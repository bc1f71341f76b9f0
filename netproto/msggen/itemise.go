package msggen

import "go/format"

// GenerateItemiser returns a second Go file for the package that [Generate] makes of the same
// sources. Its functions NameOf and Itemise say where a message's bits go.
func GenerateItemiser(packageName string, sources ...Source) ([]byte, error) {
	s, err := compile(sources)
	if err != nil {
		return nil, err
	}
	p := new(printer)
	p.linef("%s\n\npackage %s\n", Header, packageName)
	p.linef("// NameOf returns the name of a message that has an ID.\nfunc NameOf(m Message) string {\nswitch m.(type) {")
	for _, d := range s.identified() {
		p.linef("case *%s:\nreturn %[1]q", d.goName)
	}
	p.linef("}\nreturn \"\"\n}\n")
	p.linef("// Itemise calls add with each field that a message with an ID sends, in order. The bits add up to its BitLen.")
	p.linef("func Itemise(message Message, add func(field string, bits int)) {\nswitch message.(type) {")
	for _, d := range s.identified() {
		p.linef("case *%s:\nitemise%[1]s(message.(*%[1]s), add)", d.goName)
	}
	p.linef("}\n}")
	for _, d := range s.decls {
		if !d.isEnum {
			p.linef("\nfunc itemise%s(m *%[1]s, add func(string, int)) {", d.goName)
			p.itemiseBlock(d, d.body)
			p.linef("}")
		}
	}
	return format.Source(p.Bytes())
}

func (p *printer) itemiseBlock(d *decl, b block) {
	for _, n := range b {
		if n.branch != nil {
			p.branch(n.branch, func(taken, _ block) { p.itemiseBlock(d, taken) })
		} else {
			p.itemise(d.value("m", n.field))
		}
	}
}

func (p *printer) itemise(v value) {
	switch t := v.typ.(type) {
	case messageType:
		p.linef("itemise%s(&%s, add)", t.goName, v.expr)
	case repeatType:
		if !t.exact {
			p.linef("add(%q, %d)", v.label+" (count)", bitsFor(t.most))
		}
		if size := t.item.measure(); size.fixed() {
			p.linef("add(%q, %d*len(%s))", v.label, size.maxBits, v.expr)
		} else {
			p.each(v.expr, func(item string) { p.itemise(value{t.item, item, v.label}) })
		}
	case varintType:
		p.linef("add(%q, wireVarintLen(%s, %d))", v.label, varintBits(t, v.expr), t.group)
	default:
		if size := t.measure(); size.fixed() {
			p.linef("add(%q, %d)", v.label, size.maxBits)
		} else {
			p.linef("add(%q, %d+8*len(%s))", v.label, size.minBits, v.expr)
		}
	}
}
