package msggen

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// resolve gives every declaration its Go name and size, every field its type, and every branch its condition.
func (s *schema) resolve() error {
	s.named = map[string][]*decl{}
	for _, d := range s.decls {
		if d.isEnum && len(d.values) == 0 {
			return d.errorf("enum %s has no values; list them level with it, one a line", d.name)
		}
		s.named[d.name] = append(s.named[d.name], d)
	}
	if err := s.assignGoNames(); err != nil {
		return err
	}
	identified := s.identified()
	for i := 1; i < len(identified); i++ {
		if first, second := identified[i-1], identified[i]; first.id == second.id {
			return second.errorf("ID %d is already taken by %s at %s", first.id, first.name, first.place())
		}
	}
	for _, d := range s.decls {
		if err := s.resolveMessage(d, nil); err != nil {
			return err
		}
	}
	return nil
}

// assignGoNames keeps a name that is unique in the package, and prefixes any other with its outer message's.
func (s *schema) assignGoNames() error {
	taken := map[string]string{}
	for _, name := range supportNames() {
		taken[name] = "the generated package"
	}
	claim := func(l line, name string) error {
		if by, ok := taken[name]; ok {
			return l.errorf("the Go name %s is already taken by %s", name, by)
		}
		taken[name] = l.place()
		return nil
	}
	for _, d := range s.decls {
		d.goName = d.name
		if len(s.named[d.name]) > 1 && d.outer != nil {
			d.goName = d.outer.goName + d.name
		}
		names := []string{d.goName}
		if !d.isEnum {
			names = append(names, "New"+d.goName, d.goName+"MaxBytes")
		}
		if d.id != noID {
			names = append(names, d.goName+"ID")
		}
		for _, name := range names {
			if err := claim(d.line, name); err != nil {
				return err
			}
		}
		for _, v := range d.values {
			if err := claim(v.line, d.goName+v.name); err != nil {
				return err
			}
		}
	}
	return nil
}

// lookup finds a type in the innermost message that declares it, and failing that anywhere in the package.
func (s *schema) lookup(name string, from *decl) (*decl, error) {
	candidates := s.named[exported(name)]
	for scope := from; ; scope = scope.outer {
		if at := slices.IndexFunc(candidates, func(d *decl) bool { return d.outer == scope }); at >= 0 {
			return candidates[at], nil
		}
		if scope == nil {
			break
		}
	}
	if len(candidates) == 1 {
		return candidates[0], nil
	}
	if len(candidates) > 1 {
		return nil, fmt.Errorf("type %s is ambiguous: it is declared at %s and %s", name, candidates[0].place(), candidates[1].place())
	}
	if t, _, _ := builtin(strings.ToLower(name), nil); t != nil {
		return nil, fmt.Errorf("unknown type %q; did you mean %q?", name, strings.ToLower(name))
	}
	return nil, fmt.Errorf("unknown type %q: no message or enum has that name, and the built-in types are %s", name, builtinNames)
}

// resolveMessage first resolves the messages that d holds. The path lists those that are waiting for d.
func (s *schema) resolveMessage(d *decl, path []*decl) error {
	if d.isEnum || d.depth > 0 {
		return nil
	}
	path = append(path, d)
	depth := 1
	for _, f := range d.fields {
		item, inner, err := s.itemType(f, d)
		if err != nil {
			return f.errorf("%w", err)
		}
		if inner != nil {
			if slices.Contains(path, inner) {
				return f.errorf("%s would contain itself; a message cannot be recursive", inner.name)
			}
			if len(path) < maxDepth {
				if err := s.resolveMessage(inner, path); err != nil {
					return err
				}
			}
			if depth = max(depth, inner.depth+1); len(path) == maxDepth || depth > maxDepth {
				return f.errorf("messages nest over the limit of %d levels", maxDepth)
			}
		}
		if f.typ, err = repeated(item, f.options[:f.repeats]); err != nil {
			return f.errorf("%w", err)
		}
	}
	if err := resolveConditions(d.body, d, nil); err != nil {
		return err
	}
	d.depth, d.size = depth, d.body.measure()
	d.size.structBytes = max(d.size.structBytes, 1) // so that the limit also bounds a tree of empty messages
	if err := d.size.check(); err != nil {
		return d.errorf("%s: %w", d.name, err)
	}
	return nil
}

// itemType returns a field's type inside any repeats, and its declaration if it is a message.
func (s *schema) itemType(f *field, owner *decl) (t fieldType, message *decl, err error) {
	if len(f.options) < f.repeats {
		return nil, nil, errors.New("a repeat needs a count after its name, such as 30 or <=30")
	}
	t, unread, err := builtin(f.typeName, f.options[f.repeats:])
	if err != nil {
		return nil, nil, err
	}
	if t == nil {
		d, err := s.lookup(f.typeName, owner)
		if err != nil {
			return nil, nil, err
		}
		if t = (enumType{d}); !d.isEnum {
			t, message = messageType{d}, d
		}
	}
	if len(unread) > 0 {
		return nil, nil, fmt.Errorf("unexpected %q after a field of type %s", ":"+strings.Join(unread, ":"), f.typeName)
	}
	return t, message, nil
}

// repeated wraps a type in a repeat for each count, the first being the outermost.
func repeated(t fieldType, counts []string) (fieldType, error) {
	for _, text := range slices.Backward(counts) {
		c, err := parseCount(text)
		if err != nil {
			return nil, err
		}
		if err := t.measure().check(); err != nil {
			return nil, err
		}
		// Otherwise a few bits of input could demand any amount of memory and work.
		if t.measure().minBits == 0 {
			return nil, errors.New("a repeat's items must take at least one bit")
		}
		t = repeatType{c, t}
	}
	return t, t.measure().check()
}

func (b block) measure() size {
	var total size
	for _, n := range b {
		var part size
		if n.field != nil {
			part = n.field.typ.measure()
		} else {
			then, otherwise := n.branch.then.measure(), n.branch.otherwise.measure()
			part = size{min(then.minBits, otherwise.minBits), max(then.maxBits, otherwise.maxBits), then.structBytes + otherwise.structBytes}
		}
		total = size{total.minBits + part.minBits, total.maxBits + part.maxBits, total.structBytes + part.structBytes}
	}
	return total
}
