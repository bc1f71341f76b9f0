package userfiles

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// Nearest returns the known word that typed is most likely a slip for, if any is close.
func Nearest(typed string, known []string) (string, bool) {
	best, least := "", len(typed)/3+2
	for _, word := range known {
		slips := distance(strings.ToLower(typed), strings.ToLower(word))
		if len(typed) >= 4 && strings.Contains(word, typed) {
			slips = min(slips, 2)
		}
		if slips < least {
			best, least = word, slips
		}
	}
	return best, best != ""
}

// nearestKey prefers a slip within the key's own table, then a key that belongs in another table.
func nearestKey(schema reflect.Type, key []string) (string, bool) {
	paths := keyPaths(schema, nil, len(key)+2)
	for depth := range key {
		var siblings []string
		for _, path := range paths {
			if len(path) == depth+1 && slices.Equal(path[:depth], key[:depth]) {
				siblings = append(siblings, path[depth])
			}
		}
		if slices.Contains(siblings, key[depth]) {
			continue
		}
		if guess, ok := Nearest(key[depth], siblings); ok {
			return strings.Join(slices.Concat(key[:depth], []string{guess}, key[depth+1:]), "."), true
		}
	}
	leaves := make([]string, len(paths))
	for i, path := range paths {
		leaves[i] = path[len(path)-1]
	}
	if guess, ok := Nearest(key[len(key)-1], leaves); ok {
		return strings.Join(paths[slices.Index(leaves, guess)], "."), true
	}
	return "", false
}

// keyPaths lists the keys and tables that a type accepts, down to the given depth.
func keyPaths(t reflect.Type, prefix []string, depth int) (paths [][]string) {
	if depth == 0 {
		return nil
	}
	for _, f := range fieldsOf(element(t)) {
		path := append(slices.Clip(prefix), f.key)
		paths = append(append(paths, path), keyPaths(f.holds, path, depth-1)...)
	}
	return paths
}

// element looks through pointers and lists.
func element(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Array {
		t = t.Elem()
	}
	return t
}

type field struct {
	key   string
	holds reflect.Type
}

// fieldsOf returns the keys of a struct, with those of the structs that it embeds. Other types have none.
func fieldsOf(t reflect.Type) (fields []field) {
	if t.Kind() != reflect.Struct {
		return nil
	}
	for f := range t.Fields() {
		switch key, _, _ := strings.Cut(f.Tag.Get("toml"), ","); {
		case f.Anonymous && key == "":
			fields = append(fields, fieldsOf(element(f.Type))...)
		case f.IsExported() && key != "-":
			fields = append(fields, field{cmp.Or(key, strings.ToLower(f.Name)), f.Type})
		}
	}
	return fields
}

// distance counts the insertions, deletions and substitutions that turn a into b.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
