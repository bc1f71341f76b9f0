package layout

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// pure lists the outside packages that can reach no clock, file, goroutine or unseeded randomness.
// The exceptions, fmt's printing and scanning and reflect's walks over maps, are checked by name.
var pure = []string{
	"bytes", "cmp", "encoding/binary", "errors", "fmt", "iter", "math", "math/bits", "reflect", "slices", "sort",
	"strconv", "strings", "unicode", "unicode/utf8",
}

// impurities type-checks a package and lists what could make two runs of it differ.
func impurities(t *testing.T, set *token.FileSet, imports types.Importer, files ...*ast.File) (found []string) {
	t.Helper()
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
	if _, err := (&types.Config{Importer: imports}).Check("p", set, files, info); err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if what := impurity(node, info); what != "" {
				at := set.Position(node.Pos())
				found = append(found, fmt.Sprintf("%s:%d: %s", at.Filename, at.Line, what))
			}
		}
	}
	return slices.Compact(found)
}

func impurity(node ast.Node, info *types.Info) string {
	switch node := node.(type) {
	case *ast.ImportSpec:
		if path := strings.Trim(node.Path.Value, `"`); !slices.Contains(pure, path) && !within(path, "hypersomnia") {
			return "imports " + path
		}
	case *ast.GoStmt, *ast.SelectStmt, *ast.ChanType:
		return "concurrency"
	case *ast.RangeStmt:
		if _, ok := info.TypeOf(node.X).Underlying().(*types.Map); ok {
			return "map iteration"
		}
	case *ast.Ident:
		if used := info.Uses[node]; used != nil && doesIO(used) {
			return "I/O"
		}
		if node.Name == "MapRange" || node.Name == "MapKeys" {
			return "map iteration"
		}
	}
	if expr, ok := node.(ast.Expr); ok && info.Types[expr].Type != nil {
		// An untyped constant is exact, and is folded by the compiler.
		basic, ok := info.Types[expr].Type.Underlying().(*types.Basic)
		if ok && basic.Info()&(types.IsFloat|types.IsComplex) != 0 && basic.Info()&types.IsUntyped == 0 {
			return "floating point"
		}
	}
	return ""
}

func doesIO(used types.Object) bool {
	if used.Pkg() == nil {
		return strings.HasPrefix(used.Name(), "print")
	}
	return used.Pkg().Path() == "fmt" && (strings.HasPrefix(used.Name(), "Print") || strings.HasPrefix(used.Name(), "Scan"))
}

func TestRulesArePure(t *testing.T) {
	folder := filepath.Join(repository, "game/internal/sim/rules")
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-export", "-f", "{{.ImportPath}} {{.Export}}", folder)
	list.Stderr = t.Output()
	listing, err := list.Output()
	if err != nil {
		t.Fatal("go list:", err)
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(listing)) {
		path, export, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = export
	}
	set := token.NewFileSet()
	imports := importer.ForCompiler(set, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })

	var files []*ast.File
	names, _ := filepath.Glob(filepath.Join(folder, "*.go"))
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(set, name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	for _, problem := range impurities(t, set, imports, files...) {
		t.Error(problem)
	}
}

func TestImpuritiesAreCaught(t *testing.T) {
	imports := importer.Default()
	for source, want := range map[string]string{
		`func f() int { x := 0.5; return int(x * 3) }`:             "floating point",
		`type m float32; var _ struct{ speed m }`:                  "floating point",
		`import "math"; var _ = int(math.Sqrt(2))`:                 "floating point",
		`type set map[int]bool; func f(s set) { for range s {} }`:  "map iteration",
		`import "maps"; var _ = maps.Keys(map[int]int{})`:          "imports maps",
		`import "reflect"; var _ = reflect.Value{}.MapKeys()`:      "map iteration",
		`func f() { go f() }`:                                      "concurrency",
		`import "time"; var _ = time.Now()`:                        "imports time",
		`import "os"; var _ = os.Args`:                             "imports os",
		`import "math/rand/v2"; var _ = rand.Int()`:                "imports math/rand/v2",
		`import "fmt"; func f() { fmt.Println() }`:                 "I/O",
		`func f() { println() }`:                                   "I/O",
		`const half int = 0.5 * 1024; var _ = map[int]int{}[half]`: "",
	} {
		set := token.NewFileSet()
		file, err := parser.ParseFile(set, "f.go", "package p; "+source, 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(impurities(t, set, imports, file), "\n"); strings.TrimPrefix(got, "f.go:1: ") != want {
			t.Errorf("%s: found %q, want %q", source, got, want)
		}
	}
}
