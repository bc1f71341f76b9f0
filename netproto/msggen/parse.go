package msggen

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// level is a depth of indentation that is still open.
type level struct {
	indent string
	decl   *decl
	block  *block
}

type parser struct {
	decls  []*decl
	levels []level
	// An if or else line, and the block that the next line must begin.
	opener line
	opened *block
}

// parse returns a file's messages and enums, with their types and conditions still as text.
func parse(source Source) ([]*decl, error) {
	lines, opening, err := split(source)
	if err != nil {
		return nil, err
	}
	root := &decl{line: line{path: source.Path, number: 1, doc: opening}, id: noID}
	if len(lines) == 0 {
		return nil, root.errorf("the file defines nothing")
	}
	p := parser{levels: []level{{decl: root, block: &root.body}}}
	if first := lines[0]; !isDeclaration(first) {
		p.levels[0].indent = first.indent
	}
	if first := lines[0]; isID(first) {
		if root.id, err = strconv.Atoi(first.text); err != nil || root.id < 0 || root.id > maxID {
			return nil, first.errorf("the message ID %q is not a whole number from 0 to %d", first.text, maxID)
		}
		root.number, root.doc, lines = first.number, append(root.doc, first.doc...), lines[1:]
	}
	for _, l := range lines {
		if err := p.line(l); err != nil {
			return nil, err
		}
	}
	if p.opened != nil {
		return nil, p.missingBody()
	}
	if root.id == noID && len(root.fields) == 0 {
		return p.decls, nil // The file only holds types for others.
	}
	base := filepath.Base(source.Path)
	if root.name, err = declare(strings.TrimSuffix(base, filepath.Ext(base))); err != nil {
		return nil, root.errorf("the file's name is the message's name, and %w", err)
	}
	return append([]*decl{root}, p.decls...), nil
}

func isID(l line) bool {
	return !strings.Contains(l.text, ":") && strings.ContainsAny(l.text[:1], "+-0123456789")
}

func isDeclaration(l line) bool {
	keyword := parts(l)[0]
	return strings.Contains(l.text, ":") && (keyword == "message" || keyword == "enum")
}

func parts(l line) []string {
	list := strings.Split(l.text, ":")
	for i := range list {
		list[i] = strings.TrimSpace(list[i])
	}
	return list
}

func deeper(indent, than string) bool { return indent != than && strings.HasPrefix(indent, than) }

func (p *parser) top() level { return p.levels[len(p.levels)-1] }

func (p *parser) push(l line, d *decl, b *block) error {
	if len(p.levels) > maxDepth {
		return l.errorf("indented over the limit of %d levels", maxDepth)
	}
	p.levels = append(p.levels, level{l.indent, d, b})
	return nil
}

func (p *parser) missingBody() error {
	return p.opener.errorf("%q needs fields indented beneath it", p.opener.text)
}

func (p *parser) line(l line) error {
	if isDeclaration(l) {
		return p.declaration(l)
	}
	if err := p.align(l); err != nil {
		return err
	}
	words := parts(l)
	switch {
	case p.top().decl.isEnum:
		return p.enumValue(l)
	case words[0] == "if" && len(words) == 2:
		b := &branch{line: l, test: words[1]}
		*p.top().block = append(*p.top().block, node{branch: b})
		p.opener, p.opened = l, &b.then
		return nil
	case words[0] == "if":
		return l.errorf("a condition reads if:Flag, if:!Flag or if:Field==constant")
	case l.text == "else:":
		return l.errorf("else takes no colon")
	case l.text == "else":
		before := *p.top().block
		if len(before) == 0 || before[len(before)-1].branch == nil || before[len(before)-1].branch.otherwise != nil {
			return l.errorf("else must stand level with an if, directly after its body")
		}
		p.opener, p.opened = l, &before[len(before)-1].branch.otherwise
		return nil
	case isID(l):
		return l.errorf("a message ID must be the file's first line")
	}
	return p.field(l, words)
}

// align makes the level that l belongs to the innermost one.
func (p *parser) align(l line) error {
	if body := p.opened; body != nil {
		if !deeper(l.indent, p.opener.indent) {
			return p.missingBody()
		}
		p.opened = nil
		return p.push(l, p.top().decl, body)
	}
	if deeper(l.indent, p.top().indent) {
		return l.errorf("indented too far: fields and values stand level with their message or enum line, and only if and else open a body")
	}
	at := slices.IndexFunc(p.levels, func(open level) bool { return open.indent == l.indent })
	if at < 0 {
		return l.errorf("the indentation matches no line above; are tabs and spaces mixed?")
	}
	p.levels = p.levels[:at+1]
	return nil
}

func (p *parser) declaration(l line) error {
	if p.opened != nil {
		return p.missingBody()
	}
	words := parts(l)
	if len(words) != 2 {
		return l.errorf("expected %s:Name", words[0])
	}
	if !deeper(l.indent, p.levels[0].indent) {
		return l.errorf("%q must be indented, together with the lines that belong to it", l.text)
	}
	name, err := declare(words[1])
	if err != nil {
		return l.errorf("%w", err)
	}
	for !deeper(l.indent, p.top().indent) || p.top().decl.isEnum {
		p.levels = p.levels[:len(p.levels)-1]
	}
	d := &decl{line: l, name: name, outer: p.top().decl, isEnum: words[0] == "enum", id: noID}
	p.decls = append(p.decls, d)
	return p.push(l, d, &d.body)
}

func (p *parser) enumValue(l line) error {
	enum := p.top().decl
	if strings.ContainsAny(l.text, ":=,") {
		return l.errorf("enum %s takes one name a line, not %q", enum.name, l.text)
	}
	name, err := declare(l.text)
	if err != nil {
		return l.errorf("%w", err)
	}
	if len(enum.values) == maxMembers {
		return l.errorf("enum %s is over the limit of %d values", enum.name, maxMembers)
	}
	enum.values = append(enum.values, enumValue{l, name})
	return nil
}

func (p *parser) field(l line, words []string) error {
	f := &field{line: l}
	for len(words) > 0 && words[0] == "repeat" {
		f.repeats, words = f.repeats+1, words[1:]
	}
	if len(words) < 2 || words[0] == "" {
		return l.errorf("expected type:Name or repeat:type:Name:count, found %q", l.text)
	}
	var err error
	if f.name, err = declare(words[1]); err != nil {
		return l.errorf("%w", err)
	}
	f.typeName, f.options = words[0], words[2:]
	owner := p.top().decl
	if at := slices.IndexFunc(owner.fields, func(other *field) bool { return other.name == f.name }); at >= 0 {
		return l.errorf("field %s is already defined on line %d", f.name, owner.fields[at].number)
	}
	switch {
	case slices.Contains([]string{"ID", "String", "BitLen", "AppendBinary", "UnmarshalBinary"}, f.name):
		return l.errorf("field %s would clash with the generated method %[1]s; give it a longer name", f.name)
	case len(owner.fields) == maxMembers:
		return l.errorf("the message is over the limit of %d fields", maxMembers)
	case f.repeats > maxDepth:
		return l.errorf("repeats nest over the limit of %d levels", maxDepth)
	}
	owner.fields = append(owner.fields, f)
	*p.top().block = append(*p.top().block, node{field: f})
	return nil
}
