package userfiles

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// WriteTOML replaces a file with a value, and keeps the file's comments and line ends. It writes nothing that it could
// not read again. Identity names the keys that tell apart the tables in a list, so that each keeps its own comments.
func WriteTOML[T any](path string, value T, mode fs.FileMode, identity ...string) error {
	text, err := toml.Marshal(value)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if err := DecodeTOML(path, text, new(T)); err != nil {
		return fmt.Errorf("cannot write what would not read back: %w", err)
	}
	old, _ := ReadFile(path, MaxTOMLBytes) // a missing file has no comments
	if text = keepComments(plainText(old), text, identity); bytes.Contains(old, []byte("\r\n")) {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	if len(text) > MaxTOMLBytes {
		return fmt.Errorf("cannot write %s: %w: the limit is %d bytes", path, ErrTooLarge, MaxTOMLBytes)
	}
	return WriteFile(path, text, mode)
}

// statement is a header, or a key with its value, and its comments.
type statement struct {
	line   int
	anchor string // names it in any version of the document
	above  []string
	after  string
}

// statements also returns the comments that stand apart at the top, and those at the end.
func statements(text []byte, identity []string) (top []string, all []*statement, end []string) {
	entries, _ := outline("", text) // a broken document's comments are kept as far as it goes
	names := map[string]string{}    // of the tables in lists, by their paths
	for _, e := range entries {
		if n := len(e.path); n > 0 && slices.Contains(identity, strings.ToLower(e.path[n-1].key)) {
			names[e.path[:n-1].String()] += strings.ToLower(strings.Trim(string(e.raw), `"'`))
		}
	}
	for i, e := range entries {
		last := len(all) - 1
		switch {
		case e.kind != unstable.Comment && e.statement:
			path := slices.Clone(e.path)
			for j := range path {
				if name := names[e.path[:j+1].String()]; path[j].item > 0 && name != "" {
					path[j] = step{key: name}
				}
			}
			all, end = append(all, &statement{line: e.line, anchor: path.String(), above: end}), nil
		case e.kind != unstable.Comment:
		case e.statement:
			if end = append(end, string(e.raw)); all == nil && i+1 < len(entries) && entries[i+1].line > e.line+1 {
				top, end = append(append(top, end...), ""), nil
			}
		case e.line == all[last].line:
			all[last].after = " " + string(e.raw)
		default: // it is inside a list, which will be written on one line
			all[last].above = append(all[last].above, string(e.raw))
		}
	}
	return top, all, end
}

// keepComments gives the statements of fresh, which take a line each, the comments that they have in old. Those whose
// statement is gone move to the end.
func keepComments(old, fresh []byte, identity []string) []byte {
	out, before, end := statements(old, identity)
	unused := map[string][]*statement{}
	for _, s := range before {
		unused[s.anchor] = append(unused[s.anchor], s)
	}
	lines := strings.Split(string(fresh), "\n")
	_, now, _ := statements(fresh, identity)
	for _, s := range now {
		if start := s.line - 1 - len(s.above); start > 0 && lines[start-1] == "" {
			out = append(out, "")
		}
		if was := unused[s.anchor]; len(was) > 0 {
			if s.after = was[0].after; len(was[0].above) > 0 {
				s.above = was[0].above
			}
			*was[0], unused[s.anchor] = statement{}, was[1:]
		}
		out = append(append(out, s.above...), lines[s.line-1]+s.after)
	}
	var left []string
	for _, s := range before {
		if left = append(left, s.above...); s.after != "" {
			left = append(left, s.after[1:])
		}
	}
	if left = append(left, end...); len(left) > 0 {
		out = append(append(out, ""), left...)
	}
	return []byte(strings.Join(out, "\n") + "\n")
}
