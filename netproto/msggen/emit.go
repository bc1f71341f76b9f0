package msggen

import (
	_ "embed"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// support is the part of every generated package that no definition changes.
//
//go:embed support.go.txt
var support string

// supportNames lists what a generated package exports besides its messages and enums.
func supportNames() []string {
	return []string{
		"SchemaHash", "Message", "NoID", "Decode", "Decoder", "AppendPacket",
		"ErrShort", "ErrOverlong", "ErrRange", "ErrUnknownID",
	}
}

func emit(packageName string, s *schema) []byte {
	p := new(printer)
	p.linef("%s\n\npackage %s\n\nimport (", Header, packageName)
	for _, path := range []string{"encoding/binary", "errors", "fmt", "math", "math/bits", "unicode/utf8"} {
		p.linef("%q", path)
	}
	p.linef(")\n\n// SchemaHash changes with any ID, name, type, bound or condition. Peers whose hashes differ must not talk.")
	p.linef("const SchemaHash uint64 = %#x\n", s.hash())
	p.dispatch(s.identified())
	for _, d := range s.decls {
		if d.isEnum {
			p.enum(d)
		} else {
			p.message(d)
		}
	}
	p.WriteString(support)
	p.varintTables()
	return p.Bytes()
}

func (p *printer) dispatch(messages []*decl) {
	if len(messages) > 0 {
		p.linef("// The IDs of the messages.\nconst (")
		for _, d := range messages {
			p.linef("%sID = %d", d.goName, d.id)
		}
		p.linef(")\n")
	}
	p.linef("// Decoder decodes by ID into messages that it keeps and reuses, so that in steady state it does not allocate.")
	p.linef("// A message is valid until the next one with its ID is decoded. The zero Decoder is ready to use.")
	p.linef("type Decoder struct {")
	for _, d := range messages {
		p.linef("last%s *%[1]s", d.goName)
	}
	p.linef("}\n\nfunc (d *Decoder) message(id int) Message {\nswitch id {")
	for _, d := range messages {
		p.linef("case %sID:\nif d.last%[1]s == nil {\nd.last%[1]s = new(%[1]s)\n}\nreturn d.last%[1]s", d.goName)
	}
	p.linef("}\nreturn nil\n}\n")
}

func (p *printer) typeComment(d *decl) {
	p.comment(d.doc, fmt.Sprintf("%s is defined in %q.", d.goName, filepath.Base(d.path)))
}

func (p *printer) enum(d *decl) {
	p.typeComment(d)
	p.linef("type %s uint%d\n\n// The values of %[1]s.\nconst (", d.goName, enumType{d}.goBits())
	for i, v := range d.values {
		p.comment(v.doc)
		p.linef("%s%s %[1]s = %[3]d", d.goName, v.name, i)
	}
	p.linef(")\n\n// String returns the value's name.\nfunc (e %s) String() string {\nswitch e {", d.goName)
	for _, v := range d.values {
		p.linef("case %s%s:\nreturn %[2]q", d.goName, v.name)
	}
	p.linef("}\nreturn fmt.Sprintf(\"%s(%%d)\", int(e))\n}\n", d.goName)
}

func (p *printer) message(d *decl) {
	p.typeComment(d)
	p.linef("type %s struct {", d.goName)
	p.structFields(d.body, nil)
	p.linef("}\n\n// %sMaxBytes bounds the encoding of any %[1]s.\nconst %[1]sMaxBytes = %d\n", d.goName, d.size.maxBytes())
	p.constructor(d)

	if d.id == noID {
		p.linef("// ID returns NoID.\nfunc (*%s) ID() int { return NoID }\n", d.goName)
	} else {
		p.linef("// ID returns %sID.\nfunc (*%[1]s) ID() int { return %[1]sID }\n", d.goName)
	}
	p.stringMethod(d)

	p.linef("// BitLen returns the exact length of the encoding, before it is padded to whole bytes.")
	if d.size.fixed() {
		p.linef("func (*%s) BitLen() int { return %d }\n", d.goName, d.size.maxBits)
	} else {
		p.linef("func (m *%s) BitLen() (n int) {", d.goName)
		p.bitLenBlock(d, d.body)
		p.linef("return n\n}\n")
	}

	p.linef(`// AppendBinary appends the body, without the ID. On an error it returns dst at its old length.
func (m *%s) AppendBinary(dst []byte) ([]byte, error) {
	w := wireWriter{buf: dst}
	t := m.encode(&w, wireTail{})
	if w.err != nil {
		return dst, w.err
	}
	return t.appendTo(w.buf), nil
}

// UnmarshalBinary decodes a whole body, reusing the capacity of m's slices and keeping no reference to body.
// After an error, m holds nothing of use.
func (m *%[1]s) UnmarshalBinary(body []byte) error {
	var r wireReader
	r.start(body)
	m.decode(&r)
	return r.finish(%[1]q)
}

func (m *%[1]s) encode(w *wireWriter, t wireTail) wireTail {`, d.goName)
	p.encodeBlock(d, d.body)
	p.linef("return t\n}\n\nfunc (m *%s) decode(r *wireReader) {", d.goName)
	p.decodeBlock(d, d.body)
	p.linef("}\n\nfunc (m *%s) reset() {", d.goName)
	p.resetFields(d.fields)
	p.linef("}\n")
}

// structFields notes beside each field its bounds, and the conditions under which it is sent.
func (p *printer) structFields(b block, conditions []string) {
	for _, n := range b {
		if n.branch != nil {
			p.structFields(n.branch.then, append(slices.Clip(conditions), "if "+n.branch.test))
			p.structFields(n.branch.otherwise, append(slices.Clip(conditions), "unless "+n.branch.test))
			continue
		}
		p.comment(n.field.doc)
		note := strings.Join(strings.Fields(strings.Join(slices.Concat(n.field.options, conditions), ", ")), " ")
		if note != "" {
			note = " // " + note
		}
		p.linef("%s %s%s", n.field.name, n.field.typ.goType(), note)
	}
}

func (p *printer) constructor(d *decl) {
	var names, params, values []string
	for _, f := range d.fields {
		first, size := utf8.DecodeRuneInString(f.name)
		name := string(unicode.ToLower(first)) + f.name[size:]
		for token.IsKeyword(name) || name == d.goName || slices.Contains(names, name) {
			name += "_"
		}
		names = append(names, name)
		params, values = append(params, name+" "+f.typ.goType()), append(values, f.name+": "+name)
	}
	p.linef("// New%s takes every field, in order.", d.goName)
	p.linef("func New%s(%s) *%[1]s {\nreturn &%[1]s{%[3]s}\n}\n", d.goName, arguments(params), arguments(values))
}

// arguments is list for the inside of brackets.
func arguments(items []string) string {
	joined := list(items, ",")
	if strings.Contains(joined, "\n") {
		return "\n" + joined + ",\n"
	}
	return joined
}

func (p *printer) stringMethod(d *decl) {
	var verbs, values []string
	for _, f := range d.fields {
		verbs, values = append(verbs, f.name+": "+verb(f.typ)), append(values, "m."+f.name)
	}
	format := fmt.Sprintf("%q", d.goName+"{"+strings.Join(verbs, ", ")+"}")
	p.linef("// String shows every field, with text quoted.\nfunc (m %s) String() string {", d.goName)
	if len(values) == 0 {
		p.linef("return %s\n}\n", format)
	} else {
		p.linef("return fmt.Sprintf(%s,\n%s)\n}\n", format, list(values, ","))
	}
}

func verb(t fieldType) string {
	switch t := t.(type) {
	case stringType:
		return "%q"
	case bytesType:
		return "%x"
	case repeatType:
		return verb(t.item)
	}
	return "%v"
}
