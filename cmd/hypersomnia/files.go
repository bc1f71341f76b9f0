package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// file is a path that a command reads or writes.
//
// A flag or an argument says which with a tag: file:"in", or file:"out" and the ending that its kind of file has.
type file struct {
	path    string
	namedBy string
	output  bool
	ending  string
}

// fileLister is a command with files that no tag can show.
type fileLister interface{ files() []file }

// kinds names the game's own files by their endings. An output replaces none of another kind than its own.
var kinds = map[string]string{
	".hsmap": "a map", ".hsrec": "a recording", ".hssave": "a saved game", ".key": "a key", ".toml": "a settings file", "audit.log": "an audit log",
}

func filesOf(parsed *kong.Context) (files []file) {
	command := parsed.Selected()
	values := slices.Clone(command.Positional)
	for _, flag := range parsed.Flags() {
		values = append(values, flag.Value)
	}
	for _, value := range values {
		if role, ending, _ := strings.Cut(value.Tag.Get("file"), " "); role != "" && value.Target.String() != "" {
			files = append(files, file{value.Target.String(), value.ShortSummary(), role == "out", ending})
		}
	}
	if lister, ok := command.Target.Addr().Interface().(fileLister); ok {
		files = append(files, lister.files()...)
	}
	return files
}

// checkFiles refuses a command line on which an output would destroy an input, another output or a file of another kind.
func checkFiles(files []file) error {
	for i, out := range files {
		old, missing := os.Stat(out.path)
		if !out.output || missing == nil && !old.Mode().IsRegular() {
			continue
		}
		for j, other := range files {
			info, _ := os.Stat(other.path)
			if i != j && (os.SameFile(old, info) || other.output && resolved(out.path) == resolved(other.path)) {
				return usagef("%s would overwrite %s, which %s names", out.namedBy, other.path, other.namedBy)
			}
		}
		for ending, kind := range kinds {
			if missing == nil && old.Size() > 0 && ending != out.ending && strings.HasSuffix(strings.ToLower(resolved(out.path)), ending) {
				return usagef("%s would overwrite %s, which is %s", out.namedBy, out.path, kind)
			}
		}
	}
	return nil
}

// resolved follows the links in a path, whose last part need not exist.
func resolved(path string) string {
	path, _ = filepath.Abs(path) // it fails only without a current folder, and then so does the command
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(folder, filepath.Base(path))
	}
	return path
}
