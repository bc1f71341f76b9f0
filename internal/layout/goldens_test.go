package layout

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// lostGoldens checks a tree against a list in the format of sha256sum, with each file's path
// from its testdata folder. So a package may move, but its golden files can't change or go.
func lostGoldens(tree fs.FS, list string) (lost []string, err error) {
	present := map[string]bool{}
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && entry.Name()[0] == '.' {
			return fs.SkipDir
		}
		_, golden, isTestdata := strings.Cut(name, "testdata/")
		if err != nil || entry.IsDir() || !isTestdata {
			return err
		}
		data, err := fs.ReadFile(tree, name)
		present[fmt.Sprintf("%x  %s", sha256.Sum256(data), golden)] = true
		return err
	})
	for line := range strings.Lines(list) {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "#") && !present[line] {
			lost = append(lost, line)
		}
	}
	return lost, err
}

func TestReleasedGoldenFilesNeverChange(t *testing.T) {
	list, err := os.ReadFile("released.sha256")
	if err != nil {
		t.Fatal(err)
	}
	lost, err := lostGoldens(os.DirFS(repository), string(list))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range lost {
		t.Errorf("a released golden file has changed or is missing. Restore it, and give the new version a file of its own: %s", line)
	}
}

func TestAChangedOrMissingGoldenFileIsCaught(t *testing.T) {
	tree := fstest.MapFS{"moved/testdata/same": {Data: []byte("old")}, "p/testdata/changed": {Data: []byte("new")}}
	var lines []string
	for _, name := range []string{"same", "changed", "missing"} {
		lines = append(lines, fmt.Sprintf("%x  %s", sha256.Sum256([]byte("old")), name))
	}
	if lost, err := lostGoldens(tree, strings.Join(lines, "\n")); err != nil || !slices.Equal(lost, lines[1:]) {
		t.Errorf("lost %q: %v", lost, err)
	}
}

func TestEveryStoredFormatHasItsGoldenFile(t *testing.T) {
	page, err := os.ReadFile(path.Join(repository, "docs/formats/README.md"))
	goldens := regexp.MustCompile("`([^`]*/testdata/[^`]*)`(?:, and `([^`]*)` beside it)?").FindAllSubmatch(page, -1)
	if err != nil || len(goldens) == 0 {
		t.Fatalf("the table of formats names %d golden files: %v", len(goldens), err)
	}
	for _, golden := range goldens {
		first := path.Join(repository, string(golden[1]))
		for _, name := range []string{first, path.Join(path.Dir(first), string(golden[2]))} {
			if _, err := os.Stat(name); err != nil {
				t.Error(err)
			}
		}
	}
}
