package userfiles

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestVariableReplacesBothFolders(t *testing.T) {
	t.Setenv(Variable, "elsewhere")
	if want := filepath.Join("elsewhere", "a", "b"); Config("a", "b") != want || Data("a", "b") != want {
		t.Errorf("got %s and %s, want %s", Config("a", "b"), Data("a", "b"), want)
	}
	t.Setenv(Variable, "")
	// Only Linux keeps settings and data apart.
	if Config() == Data() && runtime.GOOS == "linux" || filepath.Base(Config()) != "hypersomnia" {
		t.Errorf("default folders are %s and %s", Config(), Data())
	}
}

func TestFailedReplaceKeepsTheOldFileAndLeavesNothingBehind(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "key")
	if err := WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(path)
	if before.Mode() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("its mode is %v", before.Mode())
	}
	full := errors.New("disk full")
	err := Replace(path, 0o644, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<16))
		return full
	})
	if !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	data, _ := ReadFile(path, 3)
	info, _ := os.Stat(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if string(data) != "old" || info.Mode() != before.Mode() || len(entries) != 1 {
		t.Errorf("contents %q, mode %v, %d files", data, info.Mode(), len(entries))
	}
}

func TestReplaceFollowsALinkAndRefusesAFolder(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if err := errors.Join(WriteFile(target, nil, 0o644), os.Symlink(target, link), WriteFile(link, []byte("new"), 0o644)); err != nil {
		t.Fatal(err)
	}
	if data, _ := os.ReadFile(target); string(data) != "new" {
		t.Errorf("the target holds %q", data)
	}
	if err := WriteFile(dir, nil, 0o644); err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("got %v", err)
	}
}

func TestReadFileNamesWhatIsWrong(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if _, err := ReadFile(path, 3); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("missing: %v", err)
	}
	if err := WriteFile(path, []byte("four"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadFile(path, 3); !errors.Is(err, ErrTooLarge) {
		t.Errorf("too large: %v", err)
	}
}
