package userfiles

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// maxDepth bounds the tables and lists around a value.
const maxDepth = 12

// step is a key, or the number of an item in a list, counted from 1.
type step struct {
	key  string
	item int
}

type keyPath []step

// keys leaves out the items.
func (p keyPath) keys() (keys []string) {
	for _, s := range p {
		if s.item == 0 {
			keys = append(keys, s.key)
		}
	}
	return keys
}

// String is like "verdict.2.ruling". It is in lower case, since the decoder takes keys in any.
func (p keyPath) String() string {
	parts := make([]string, len(p))
	for i, s := range p {
		if parts[i] = strings.ToLower(s.key); s.item > 0 {
			parts[i] = strconv.Itoa(s.item)
		}
	}
	return strings.Join(parts, ".")
}

// entry is a table's header, a value or a comment, with its place in a TOML document.
type entry struct {
	path      keyPath // nil for a comment
	kind      unstable.Kind
	line      int
	raw       []byte // of a comment or a plain value, as it is typed
	statement bool   // it begins a line, and is not inside a value
}

// outliner lists a document's entries in one pass of the library's parser.
type outliner struct {
	parser       unstable.Parser
	entries      []entry
	offset, line int            // as far as lines have been counted
	items        map[string]int // in each list of [[tables]]
	tooDeep      bool
}

// outline returns the entries of plain text. After an error, it returns those before it.
func outline(name string, text []byte) ([]entry, error) {
	o := outliner{parser: unstable.Parser{KeepComments: true}, line: 1, items: map[string]int{}}
	var table keyPath
	for o.parser.Reset(text); !o.tooDeep && o.parser.NextExpression(); {
		first := len(o.entries)
		for node := o.parser.Expression(); node != nil; node = node.Next() {
			if node.Kind == unstable.Table || node.Kind == unstable.ArrayTable {
				table = o.header(node)
			} else {
				o.walk(table, node)
			}
		}
		o.entries[first].statement = true
	}
	if o.tooDeep {
		return nil, fmt.Errorf("%s:%d: tables and lists are nested more than %d deep", name, o.line, maxDepth)
	}
	if bad, ok := errors.AsType[*unstable.ParserError](o.parser.Error()); ok {
		at := o.parser.Shape(o.parser.Range(bad.Highlight)).Start
		cause := bad.Message
		if bytes.HasSuffix(bytes.TrimRight(text[:at.Offset], " \t"), []byte("=")) {
			cause = `the value is not understood: put text in straight "quotes", write true or false for a switch, and use ordinary spaces`
		}
		return o.entries, fmt.Errorf("%s:%d: %s", name, at.Line, cause)
	}
	return o.entries, o.parser.Error()
}

// reach counts the lines up to a node, if the parser gives its place.
func (o *outliner) reach(node *unstable.Node) {
	if offset := int(node.Raw.Offset); offset > o.offset {
		o.line += bytes.Count(o.parser.Data()[o.offset:offset], []byte("\n"))
		o.offset = offset
	}
}

func (o *outliner) extend(path keyPath, next step) keyPath {
	if o.tooDeep = o.tooDeep || len(path) == maxDepth; o.tooDeep {
		return path
	}
	return append(slices.Clip(path), next)
}

func (o *outliner) header(node *unstable.Node) (path keyPath) {
	for keys := node.Key(); keys.Next(); {
		o.reach(keys.Node())
		path = o.extend(path, step{key: string(keys.Node().Data)})
		if keys.IsLast() && node.Kind == unstable.ArrayTable {
			o.items[path.String()]++
		}
		if item := o.items[path.String()]; item > 0 {
			path = o.extend(path, step{item: item})
		}
	}
	o.entries = append(o.entries, entry{path: path, kind: node.Kind, line: o.line})
	return path
}

func (o *outliner) walk(path keyPath, node *unstable.Node) {
	o.reach(node)
	switch node.Kind {
	case unstable.KeyValue:
		for keys := node.Key(); keys.Next(); {
			path = o.extend(path, step{key: string(keys.Node().Data)})
		}
		o.walk(path, node.Value())
		return
	case unstable.Comment:
		path = nil
	}
	o.entries = append(o.entries, entry{path: path, kind: node.Kind, line: o.line, raw: o.parser.Raw(node.Raw)})
	item := 0
	for children := node.Children(); !o.tooDeep && children.Next(); {
		if child := children.Node(); node.Kind == unstable.Array && child.Kind != unstable.Comment {
			item++
			o.walk(o.extend(path, step{item: item}), child)
		} else {
			o.walk(path, child)
		}
	}
}

// LineOf returns the line of a TOML document that sets a key, or 1. The key is like "display.width", or
// "verdict.2.ruling" in a list of tables. Its first parts may be left out.
func LineOf(data []byte, key string) int {
	entries, _ := outline("", plainText(data))
	for _, e := range entries {
		if e.path != nil && strings.HasSuffix("."+e.path.String(), "."+key) {
			return e.line
		}
	}
	return 1
}
