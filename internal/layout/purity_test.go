package layout

import (
	"bytes"
	"encoding/json"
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
	"strconv", "strings", "unicode", "unicode/utf8", "unsafe",
	"github.com/zeebo/xxh3",
}

// doubles is the one package that may hold floats, because Chipmunk takes them. It may
// not multiply them, since some CPUs fuse that with an addition and round differently.
const doubles = "hypersomnia/physics"

// exact lists the functions that may hold floats too. Sqrt corrects its estimate with integers,
// and whoever calls a Float method is checked for holding the result.
var exact = []string{"fixed.Sqrt", "fixed.Float"}

// freesMemory lists what physics takes from the runtime, to manage the memory of C.
var freesMemory = []string{"KeepAlive", "AddCleanup", "Cleanup", "Stop"}

// program is the project's packages, type-checked from source, so that calls can be followed across them.
type program struct {
	set      *token.FileSet
	info     *types.Info
	outside  types.Importer
	packages map[string]*types.Package
	declared map[types.Object]ast.Node
}

func newProgram(set *token.FileSet, outside types.Importer) *program {
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}, Defs: map[*ast.Ident]types.Object{}}
	return &program{set, info, outside, map[string]*types.Package{}, map[types.Object]ast.Node{}}
}

func (p *program) Import(path string) (*types.Package, error) {
	if pkg := p.packages[path]; pkg != nil {
		return pkg, nil
	}
	return p.outside.Import(path)
}

// add takes a package after those that it imports.
func (p *program) add(t *testing.T, path string, files ...*ast.File) {
	t.Helper()
	pkg, err := (&types.Config{Importer: p, FakeImportC: true}).Check(path, p.set, files, p.info)
	if err != nil {
		t.Fatal(err)
	}
	p.packages[path] = pkg
	for _, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			var names []*ast.Ident
			switch node := node.(type) {
			case *ast.FuncDecl:
				names = []*ast.Ident{node.Name}
			case *ast.TypeSpec:
				names = []*ast.Ident{node.Name}
			case *ast.ValueSpec:
				names = node.Names
			}
			for _, name := range names {
				p.declared[p.info.Defs[name]] = node
			}
			return names == nil
		})
	}
}

// impurities lists what could make two runs differ, in all of the root packages and in whatever they
// refer to. A call through one of the project's interfaces counts as a call of every method of that name.
func (p *program) impurities(roots ...string) (found []string, reached map[string]bool) {
	var queue []types.Object
	seen, reached := map[types.Object]bool{}, map[string]bool{}
	reach := func(object types.Object) {
		if p.declared[object] != nil && !seen[object] {
			seen[object], queue = true, append(queue, object)
		}
	}
	for object := range p.declared {
		if slices.Contains(roots, object.Pkg().Path()) {
			reach(object)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		name := queue[0].Pkg().Name() + "." + queue[0].Name()
		reached[name] = true
		mayHoldFloats, printed := queue[0].Pkg().Path() == doubles || slices.Contains(exact, name), map[ast.Node]bool{}
		ast.Inspect(p.declared[queue[0]], func(node ast.Node) bool {
			if node == nil || printed[node] {
				return false
			}
			if what := p.impurity(node, mayHoldFloats); what != "" {
				at := p.set.Position(node.Pos())
				found = append(found, fmt.Sprintf("%s:%d: %s", at.Filename, at.Line, what))
			}
			switch node := node.(type) {
			case *ast.Ident:
				p.follow(p.info.Uses[node], reach)
			case *ast.CallExpr: // A float that goes straight into a message is no part of a state.
				if callee := types.ExprString(node.Fun); callee == "fmt.Errorf" || callee == "fmt.Sprintf" {
					for _, arg := range node.Args {
						printed[arg] = p.float(arg)
					}
				}
			}
			return true
		})
	}
	slices.Sort(found)
	return slices.Compact(found), reached
}

func (p *program) follow(used types.Object, reach func(types.Object)) {
	function, ok := used.(*types.Func)
	if !ok {
		reach(used)
		return
	}
	reach(function.Origin())
	if receiver := function.Signature().Recv(); receiver != nil && types.IsInterface(receiver.Type()) && p.ours(function) {
		for other := range p.declared {
			if method, ok := other.(*types.Func); ok && method.Name() == function.Name() && method.Signature().Recv() != nil {
				reach(method)
			}
		}
	}
}

func (p *program) ours(object types.Object) bool {
	return object.Pkg() != nil && p.packages[object.Pkg().Path()] != nil
}

func (p *program) impurity(node ast.Node, mayHoldFloats bool) string {
	switch node := node.(type) {
	case *ast.GoStmt, *ast.SelectStmt, *ast.ChanType:
		return "concurrency"
	case *ast.RangeStmt:
		if over := p.info.TypeOf(node.X); over != nil {
			if _, ok := over.Underlying().(*types.Map); ok {
				return "map iteration"
			}
		}
	case *ast.IncDecStmt:
		if p.global(node.X) {
			return "writes a global"
		}
	case *ast.AssignStmt:
		if slices.ContainsFunc(node.Lhs, p.global) {
			return "writes a global"
		}
		if node.Tok == token.MUL_ASSIGN && p.float(node.Lhs[0]) {
			return "floating point"
		}
	case *ast.BinaryExpr:
		if node.Op == token.MUL && p.float(node) && p.info.Types[node].Value == nil {
			return "floating point"
		}
	case *ast.Ident:
		if used := p.info.Uses[node]; used != nil && !p.ours(used) {
			if what := outsideImpurity(used); what != "" {
				return what
			}
		}
	}
	if expr, ok := node.(ast.Expr); ok && !mayHoldFloats && p.float(expr) {
		return "floating point"
	}
	return ""
}

// float is false for an untyped constant, which is exact, and is folded by the compiler.
func (p *program) float(expr ast.Expr) bool {
	kind := p.info.Types[expr].Type
	if kind == nil {
		return false
	}
	basic, ok := kind.Underlying().(*types.Basic)
	return ok && basic.Info()&(types.IsFloat|types.IsComplex) != 0 && basic.Info()&types.IsUntyped == 0
}

// global reports whether an expression is a package's variable, or a part of one.
func (p *program) global(expr ast.Expr) bool {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.IndexExpr:
		return p.global(expr.X)
	case *ast.StarExpr:
		return p.global(expr.X)
	case *ast.SelectorExpr:
		return p.global(expr.X) || p.global(expr.Sel)
	case *ast.Ident:
		v, ok := p.info.Uses[expr].(*types.Var)
		return ok && v.Parent() == v.Pkg().Scope()
	}
	return false
}

func outsideImpurity(used types.Object) string {
	name := used.Name()
	switch {
	case used.Pkg() == nil && strings.HasPrefix(name, "print"):
		return "I/O"
	case used.Pkg() == nil:
	case used.Pkg().Path() == "fmt" && (strings.HasPrefix(name, "Print") || strings.HasPrefix(name, "Scan")):
		return "I/O"
	case name == "MapRange" || name == "MapKeys":
		return "map iteration"
	case used.Pkg().Path() == "runtime" && slices.Contains(freesMemory, name):
	case !slices.Contains(pure, used.Pkg().Path()):
		return "uses " + used.Pkg().Path()
	}
	return ""
}

func TestAllThatAStepRunsIsPure(t *testing.T) {
	roots := []string{"hypersomnia/game/internal/sim/rules", "hypersomnia/game/internal/sim/guess"}
	list := exec.CommandContext(t.Context(), "go", append([]string{"list", "-deps", "-export", "-json=ImportPath,Export,Dir,GoFiles,CgoFiles"}, roots...)...)
	list.Stderr = t.Output()
	listing, err := list.Output()
	if err != nil {
		t.Fatal("go list:", err)
	}
	set, exports := token.NewFileSet(), map[string]string{}
	p := newProgram(set, importer.ForCompiler(set, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }))
	for packages := json.NewDecoder(bytes.NewReader(listing)); packages.More(); {
		var pkg struct {
			ImportPath, Export, Dir string
			GoFiles, CgoFiles       []string
		}
		if err := packages.Decode(&pkg); err != nil {
			t.Fatal(err)
		}
		if exports[pkg.ImportPath] = pkg.Export; !within(pkg.ImportPath, "hypersomnia") {
			continue
		}
		var files []*ast.File
		for _, name := range append(pkg.GoFiles, pkg.CgoFiles...) {
			file, err := parser.ParseFile(set, filepath.Join(pkg.Dir, name), nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
		p.add(t, pkg.ImportPath, files...)
	}
	problems, reached := p.impurities(roots...)
	for _, problem := range problems {
		t.Error(problem)
	}
	for _, name := range []string{"physics.Step", "fixed.Sqrt", "terrain.Sample", "cosmos.Edit", "arena.Walls"} {
		if !reached[name] {
			t.Errorf("the check didn't reach %s", name)
		}
	}
}

func TestImpuritiesAreCaught(t *testing.T) {
	const library = `package physics; import "time"; type T[V any] struct{}; type I interface{ Late() }; type late struct{}
		func (T[V]) Now() { time.Now() }; func (late) Late() { go Half(1) }
		func Half(n int) int { return int(float64(n) / 2) }; func Fused(n int) int { x := float64(n); return int(x*x + x) }`
	outside := importer.Default()
	for source, want := range map[string]string{
		`func f() int { x := 0.5; return int(x * 3) }`:             "floating point",
		`type m float32; var _ struct{ speed m }`:                  "floating point",
		`import "math"; var _ = int(math.Sqrt(2))`:                 "floating point",
		`type set map[int]bool; func f(s set) { for range s {} }`:  "map iteration",
		`import "maps"; var _ = maps.Keys(map[int]int{})`:          "uses maps",
		`import "reflect"; var _ = reflect.Value{}.MapKeys()`:      "map iteration",
		`func f() { go f() }`:                                      "concurrency",
		`import "time"; var _ = time.Now()`:                        "uses time",
		`import "os"; var _ = os.Args`:                             "uses os",
		`import "math/rand/v2"; var _ = rand.Int()`:                "uses math/rand/v2",
		`import "fmt"; func f() { fmt.Println() }`:                 "I/O",
		`func f() { println() }`:                                   "I/O",
		`var seen [4]struct{ n int }; func f() { seen[1].n++ }`:    "writes a global",
		`var last int; func f() { last = 1 }`:                      "writes a global",
		`const half int = 0.5 * 1024; var _ = map[int]int{}[half]`: "",

		`import "hypersomnia/physics"; var _ = physics.Half(3)`:      "",
		`import "hypersomnia/physics"; var _ = physics.Fused(3)`:     "floating point",
		`import "hypersomnia/physics"; var _ = physics.T[int]{}.Now`: "uses time",
		`import "hypersomnia/physics"; var _ = physics.I.Late`:       "concurrency",
	} {
		p := newProgram(token.NewFileSet(), outside)
		for _, pkg := range [][2]string{{doubles, library}, {"p", "package p; " + source}} {
			file, err := parser.ParseFile(p.set, "f.go", pkg[1], 0)
			if err != nil {
				t.Fatal(err)
			}
			p.add(t, pkg[0], file)
		}
		found, _ := p.impurities("p")
		if _, got, _ := strings.Cut(strings.Join(found, "\n"), ": "); got != want {
			t.Errorf("%s: found %q, want %q", source, found, want)
		}
	}
}
