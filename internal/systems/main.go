// Systems type-checks the tree for the browser, Windows and macOS. It reads source
// and compiles nothing, so it takes seconds where "go vet" takes minutes for each
// system. "make check-systems" runs it, after Chipmunk has been built for them.
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
)

// system is a target of the compiler, and the packages that must compile for it.
type system struct{ os, arch, packages string }

func main() {
	status := 0
	for _, s := range []system{{"js", "wasm", "./game/web"}, {"windows", "amd64", "./..."}, {"darwin", "arm64", "./..."}} {
		if err := s.check("."); err != nil {
			fmt.Fprintf(os.Stderr, "for %s/%s:\n%v\n", s.os, s.arch, err)
			status = 1
		}
	}
	os.Exit(status)
}

// listed is what "go list" says of a package.
type listed struct {
	ImportPath, Dir string
	GoFiles         []string
	ImportMap       map[string]string
	Module          *struct{ Main bool }
}

// importer finds the packages that one imports, among those that have been checked.
type importer struct {
	from    *listed
	checked map[string]*types.Package
}

func (i importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	return i.checked[cmp.Or(i.from.ImportMap[path], path)], nil
}

// check returns the type errors of the module in a folder.
func (s system) check(folder string) error {
	list := exec.Command("go", "list", "-deps", "-json=ImportPath,Dir,GoFiles,ImportMap,Module", s.packages) // dependencies first
	list.Dir, list.Env, list.Stderr = folder, append(os.Environ(), "GOOS="+s.os, "GOARCH="+s.arch, "CGO_ENABLED=0"), os.Stderr
	output, err := list.Output()
	if err != nil {
		return fmt.Errorf("go list: %w", err)
	}
	var problems []error
	positions, checked := token.NewFileSet(), map[string]*types.Package{}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			return err
		}
		files := make([]*ast.File, len(p.GoFiles))
		for i, name := range p.GoFiles {
			if files[i], err = parser.ParseFile(positions, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution); err != nil {
				return err
			}
		}
		ours := p.Module != nil && p.Module.Main
		config := types.Config{Importer: importer{&p, checked}, IgnoreFuncBodies: !ours, Sizes: types.SizesFor("gc", s.arch), Error: func(err error) {
			if ours {
				problems = append(problems, err)
			}
		}}
		checked[p.ImportPath], _ = config.Check(p.ImportPath, positions, files, nil) // Error has had them all
	}
	return errors.Join(problems...)
}
