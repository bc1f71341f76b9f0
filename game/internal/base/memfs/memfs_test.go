package memfs_test

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"
	"testing"

	"hypersomnia/game/internal/base/memfs"
)

// store keeps whole files, and refuses every change while it is full.
type store struct {
	entries  map[string]memfs.Entry
	contents map[string]string
	full     bool
	warnings int
}

var errFull = errors.New("full")

func newStore() *store {
	return &store{entries: map[string]memfs.Entry{}, contents: map[string]string{}}
}

func (s *store) Entries() ([]memfs.Entry, error) { return slices.Collect(maps.Values(s.entries)), nil }

func (s *store) Contents(path string) ([]byte, error) { return []byte(s.contents[path]), nil }

func (s *store) Apply(c memfs.Change, done func(error)) {
	path := c.Entry.Path
	_, taken := s.entries[path]
	switch {
	case s.full:
		done(errFull)
	case c.Exclusive && taken:
		done(fs.ErrExist)
	default:
		delete(s.entries, c.Remove)
		delete(s.contents, c.Remove)
		if path != "" {
			s.entries[path], s.contents[path] = c.Entry, s.contents[path][:c.Offset]+string(c.Data)
		}
		done(nil)
	}
}

// start is one run of the program.
func (s *store) start(t *testing.T) *memfs.FS {
	t.Helper()
	tree, err := memfs.New(s, func(error) { s.warnings++ })
	must(t, err)
	return tree
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// holds checks a file's contents. "missing" stands for no file.
func holds(t *testing.T, tree *memfs.FS, path, want string) {
	t.Helper()
	got := []byte("missing")
	if r, err := tree.Open(path); err == nil {
		got, _ = io.ReadAll(r)
	} else if !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	if string(got) != want {
		t.Errorf("%s holds %q, want %q", path, got, want)
	}
}

func write(t *testing.T, w io.Writer, text string) {
	t.Helper()
	_, err := io.WriteString(w, text)
	must(t, err)
}

func TestFilesOutlastTheProgram(t *testing.T) {
	s := newStore()
	tree := s.start(t)
	must(t, tree.Write("/settings", []byte("a long first version")))
	must(t, tree.Write("/settings", []byte("second")))
	must(t, tree.Write("/maps/gone", []byte("x")))
	must(t, tree.Remove("/maps/gone"))
	must(t, tree.Hold("/dropped", []byte("for now")))
	tree.Touch("/settings")
	holds(t, tree, "/dropped", "for now")

	tree = s.start(t)
	holds(t, tree, "/settings", "second")
	holds(t, tree, "/maps/gone", "missing")
	holds(t, tree, "/dropped", "missing")
	must(t, tree.Rename("/settings", "/moved"))
	tree = s.start(t)
	holds(t, tree, "/settings", "missing")
	holds(t, tree, "/moved", "second")
}

func TestAFileGrowsOnUnderANewName(t *testing.T) {
	s := newStore()
	tree := s.start(t)
	w, err := tree.Create("/a", true)
	must(t, err)
	if _, err := tree.Create("/a", true); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a taken name gave %v", err)
	}
	before, _ := tree.Stat("/a")
	write(t, w, "one ")
	must(t, tree.Rename("/a", "/b"))
	write(t, w, "two")
	if after, _ := tree.Stat("/b"); !memfs.Same(before, after) || after.Size() != 7 || memfs.Same(before, nil) {
		t.Errorf("%v became %v", before, after)
	}
	holds(t, s.start(t), "/b", "one two")

	must(t, tree.Remove("/b"))
	write(t, w, "three")
	holds(t, s.start(t), "/b", "missing")
}

func TestAFullStoreWarnsAndLosesNothingUntilTheEnd(t *testing.T) {
	s := newStore()
	tree := s.start(t)
	w, err := tree.Create("/session", true)
	must(t, err)
	write(t, w, "stored ")
	s.full = true
	write(t, w, "refused ")
	must(t, tree.WriteOnce("/key", []byte("secret")))
	s.full = false
	write(t, w, "after the gap")

	holds(t, tree, "/session", "stored refused after the gap")
	holds(t, tree, "/key", "secret")
	holds(t, s.start(t), "/session", "stored ")
	if s.warnings != 2 {
		t.Errorf("%d warnings for two files", s.warnings)
	}
}

func TestTwoProgramsThatStartAtOnceShareOneKey(t *testing.T) {
	s := newStore()
	first, second := s.start(t), s.start(t)
	must(t, first.WriteOnce("/key", []byte("first")))
	must(t, second.WriteOnce("/key", []byte("second")))
	holds(t, first, "/key", "first")
	holds(t, second, "/key", "first")
}

func TestFoldersFollowFromFiles(t *testing.T) {
	tree, err := memfs.New(nil, nil)
	must(t, err)
	for _, path := range []string{"/d/z", "/d/sub/one", "/d/sub/two", "/d/a", "/dd"} {
		must(t, tree.WriteOnce(path, []byte("x")))
	}
	infos, err := tree.List("/d/")
	must(t, err)
	var listed []string
	for _, info := range infos {
		listed = append(listed, info.Mode().String()[:1]+info.Name())
	}
	if !slices.Equal(listed, []string{"-a", "dsub", "-z"}) {
		t.Errorf("listed %v", listed)
	}
	if info, err := tree.Stat("/d/sub"); err != nil || !info.IsDir() {
		t.Errorf("the folder is %v, %v", info, err)
	}
	if _, err := tree.List("/d/su"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing folder gave %v", err)
	}
}

func TestAFileHasALimit(t *testing.T) {
	tree, err := memfs.New(nil, nil)
	must(t, err)
	w, err := tree.Create("/a", false)
	must(t, err)
	write(t, w, "kept")
	if _, err := w.Write(make([]byte, memfs.MaxFileBytes)); !errors.Is(err, memfs.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
	holds(t, tree, "/a", "kept")
}
