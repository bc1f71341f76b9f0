package userfiles

import (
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
func keyPaths(t reflect.Type, prefix []string, depth int) [][]string {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Array {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || depth == 0 {
		return nil
	}
	var paths [][]string
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		switch {
		case field.Anonymous && name == "":
			paths = append(paths, keyPaths(field.Type, prefix, depth)...)
		case field.IsExported() && name != "-":
			if name == "" {
				name = strings.ToLower(field.Name)
			}
			path := append(slices.Clip(prefix), name)
			paths = append(append(paths, path), keyPaths(field.Type, path, depth-1)...)
		}
	}
	return paths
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
