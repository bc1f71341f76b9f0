package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// usesTheDisk lists the parts of the game that no browser runs. Packages whose names end in "test" are exempt too.
var usesTheDisk = []string{
	"game/internal/base/userfiles/disk.go", "game/internal/run/hosting", "game/internal/tools", "game/bench",
	"game/internal/record/casebook", "game/internal/run/moderation",
}

// reachesTheDisk reports whether a name from another package does. In os, all but a few are assumed to.
func reachesTheDisk(pkg, name string) bool {
	switch pkg {
	case "os":
		return !strings.HasPrefix(name, "Err") && !strings.HasPrefix(name, "Std") &&
			!slices.Contains([]string{"Args", "Environ", "Exit", "Getenv", "Interrupt", "LookupEnv", "Setenv", "Signal"}, name)
	case "filepath":
		return slices.Contains([]string{"Abs", "EvalSymlinks", "Glob", "Walk", "WalkDir"}, name)
	case "atomicfile":
		return name != "Bytes" && name != "ErrInUse"
	}
	return pkg == "ioutil" || pkg == "xdg" || pkg == "secure" && name == "LoadIdentity"
}

func diskCalls(t *testing.T, name string, source []byte) (calls []string) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), name, source, 0)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if pkg, ok := selector.X.(*ast.Ident); ok && reachesTheDisk(pkg.Name, selector.Sel.Name) {
				calls = append(calls, pkg.Name+"."+selector.Sel.Name)
			}
		}
	}
	return calls
}

func TestTheClientReachesFilesThroughOnePackage(t *testing.T) {
	tree, checked := os.DirFS(repository), 0
	err := fs.WalkDir(tree, "game", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") ||
			strings.HasSuffix(path.Dir(name), "test") || within(name, usesTheDisk...) {
			return err
		}
		source, err := fs.ReadFile(tree, name)
		checked++
		for _, call := range diskCalls(t, name, source) {
			t.Errorf("%s uses %s, which a browser lacks: go through userfiles", name, call)
		}
		return err
	})
	if err != nil || checked == 0 {
		t.Errorf("checked %d files: %v", checked, err)
	}
}

func TestDiskCallsAreCaught(t *testing.T) {
	got := diskCalls(t, "a.go", []byte(`package a; var _, _, _, _ = os.Open, os.Getenv, filepath.Glob, filepath.Join`))
	if !slices.Equal(got, []string{"os.Open", "filepath.Glob"}) {
		t.Errorf("caught %v", got)
	}
}
