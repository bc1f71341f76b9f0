package layout

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const repository = "../.."

// mayImport gives the project's packages that a package may import, leaving its tests aside.
// The first entry that covers a package applies, and a package that none covers is an error.
var mayImport = []struct {
	from string
	to   []string
}{
	{"cosmos/fixed", nil},
	{"cosmos", []string{"cosmos"}},
	{"physics", []string{"physics", "cosmos"}},
	{"prediction", []string{"prediction"}},
	{"netproto/msggen", nil},
	{"netproto", []string{"netproto", "internal/atomicfile"}},
	{"game/rectpack", nil},
	{"game/internal/base/userfiles", []string{"internal/atomicfile", "game/internal/base/memfs"}},
	{"game/internal/base", groups("base")},
	{"game/internal/sim/rules", []string{"cosmos", "physics", "game/internal/sim/arena"}},
	{"game/internal/sim", groups("base", "sim")},
	{"game/internal/net/wire", nil},
	{"game/internal/net", groups("base", "sim", "net")},
	{"game/internal/record", groups("base", "sim", "record")},
	{"game/internal/present", groups("base", "sim", "present")},
	{"game/internal/run/hosting", groups("base", "sim", "net", "record", "run/hosting", "run/capture")},
	{"game/internal/run", groups("base", "sim", "net", "record", "run")},
	{"game/internal/screens", product},
	{"game/internal/tools", slices.Concat(product, groups("tools"))},
	{"game/internal", nil}, // there is no other group
	{"game", product},
	{"examples", slices.Concat(libraries, []string{"examples"})},
	{"cmd/hypersomnia", []string{"game"}},
	{"cmd/msggen", []string{"netproto/msggen", "internal/atomicfile"}},
	{"internal", []string{"internal"}},
}

// groups returns folders of game/internal, along with the libraries, which all of them may use.
func groups(names ...string) []string {
	folders := slices.Clone(libraries)
	for _, name := range names {
		folders = append(folders, "game/internal/"+name)
	}
	return folders
}

var (
	libraries = []string{"cosmos", "physics", "prediction", "netproto", "game/rectpack"}
	product   = groups("base", "sim", "net", "record", "present", "run", "screens")
	usesCgo   = []string{"physics", "netproto/enet"}
	// Only these import Ebitengine, and only these and the facade import them, so the rest runs without a display.
	draws = []string{
		"game/internal/screens", "game/internal/present/hud", "game/internal/present/overlay",
		"game/internal/present/ui", "game/internal/present/render", "game/internal/present/window", "game/bench", "game/web", "examples",
	}
)

func within(pkg string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return pkg == root || strings.HasPrefix(pkg, root+"/") })
}

// checkImport says what is wrong with one import of one file, if anything is.
func checkImport(file, imported string) string {
	pkg := path.Dir(file)
	ours, isOurs := strings.CutPrefix(imported, "hypersomnia/")
	switch {
	case imported == "C" && !within(pkg, usesCgo...):
		return fmt.Sprint("cgo belongs in ", usesCgo)
	case within(imported, "github.com/hajimehoshi/ebiten") && !within(pkg, draws...):
		return fmt.Sprint("Ebitengine belongs in ", draws)
	case !isOurs || strings.HasSuffix(file, "_test.go"):
		return ""
	case within(ours, draws...) && !within(pkg, draws...) && pkg != "game":
		return "a package that does not draw imports one that does"
	}
	for _, rule := range mayImport {
		if within(pkg, rule.from) {
			if within(ours, rule.to...) {
				return ""
			}
			return fmt.Sprint(rule.from, " may import only ", rule.to)
		}
	}
	return "the package has no place in the layout"
}

// TestImportsPointOneWay reads every file, whatever its build tags. Nested modules are not part of the product.
func TestImportsPointOneWay(t *testing.T) {
	tree, checked := os.DirFS(repository), 0
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() {
			if _, err := fs.Stat(tree, name+"/go.mod"); err == nil || entry.Name() == "testdata" || entry.Name()[0] == '.' {
				return fs.SkipDir
			}
		}
		if path.Ext(name) != ".go" {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join(repository, name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			checked++
			if problem := checkImport(name, strings.Trim(spec.Path.Value, "\"`")); problem != "" {
				t.Errorf("%s imports %s: %s", name, spec.Path.Value, problem)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Errorf("checked %d imports: %v", checked, err)
	}
}

func TestForbiddenImportsAreCaught(t *testing.T) {
	for file, imported := range map[string]string{
		"cosmos/a.go":                      "hypersomnia/physics",
		"cosmos/terrain/a.go":              "C",
		"physics/a.go":                     "hypersomnia/game",
		"prediction/a.go":                  "hypersomnia/cosmos/fixed",
		"netproto/link/a.go":               "hypersomnia/prediction",
		"netproto/enetlike/a.go":           "C",
		"game/rectpack/a.go":               "hypersomnia/game/internal/present/art",
		"game/a.go":                        "github.com/hajimehoshi/ebiten/v2",
		"game/internal/sim/bot/a_test.go":  "github.com/hajimehoshi/ebiten/v2/vector",
		"game/internal/net/server/a.go":    "hypersomnia/game/internal/present/render",
		"game/internal/sim/rules/a.go":     "hypersomnia/game/internal/sim/bot",
		"game/internal/base/video/a.go":    "hypersomnia/game/internal/sim/rules",
		"game/internal/sim/saved/a.go":     "hypersomnia/game/internal/net/protocol",
		"game/internal/net/client/a.go":    "hypersomnia/game/internal/record/recording",
		"game/internal/record/replay/a.go": "hypersomnia/game/internal/net/client",
		"game/internal/present/hud/a.go":   "hypersomnia/game/internal/net/wire",
		"game/internal/run/lab/a.go":       "hypersomnia/game/internal/present/settings",
		"game/internal/screens/app/a.go":   "hypersomnia/game/internal/tools/soak",
		"game/internal/stray/a.go":         "hypersomnia/cosmos",
		"examples/hockey/a.go":             "hypersomnia/game/internal/sim/rules",
		"cmd/msggen/a.go":                  "hypersomnia/netproto",
		"stray/a.go":                       "hypersomnia/cosmos",
	} {
		if checkImport(file, imported) == "" {
			t.Errorf("%s was allowed to import %s", file, imported)
		}
	}
}
