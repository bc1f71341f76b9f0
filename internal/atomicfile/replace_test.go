package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestReplacingKeepsTheMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no modes here")
	}
	for _, mode := range []fs.FileMode{0o600, 0o664, 0o755} {
		path := filepath.Join(t.TempDir(), "file")
		must(t, os.WriteFile(path, nil, mode), os.Chmod(path, mode), Replace(path, 0o644, Bytes([]byte("new"))))
		if info, _ := os.Stat(path); info.Mode() != mode {
			t.Errorf("%v became %v", mode, info.Mode())
		}
	}
}

func TestAReadOnlyFileIsNotReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, []byte("old"), 0o444))
	err := Replace(path, 0o644, Bytes(nil))
	if data, _ := os.ReadFile(path); string(data) != "old" || err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("it holds %q after %v", data, err)
	}
}

func TestOnlyAbandonedTemporaryFilesAreCleared(t *testing.T) {
	folder, long := t.TempDir(), time.Now().Add(-time.Hour)
	left, users := filepath.Join(folder, ".partial-123"), filepath.Join(folder, ".partial-notes")
	must(t, os.WriteFile(left, nil, 0o600), os.WriteFile(users, nil, 0o600))
	must(t, Replace(filepath.Join(folder, "slow"), 0o644, func(io.Writer) error {
		temporary, _ := filepath.Glob(filepath.Join(folder, ".partial-*"))
		for _, path := range temporary {
			_ = os.Chtimes(path, long, long)
		}
		return Replace(filepath.Join(folder, "quick"), 0o644, Bytes(nil))
	}))
	if remaining, _ := filepath.Glob(filepath.Join(folder, ".partial-*")); len(remaining) != 1 || remaining[0] != users {
		t.Errorf("%v remain", remaining)
	}
}

func TestALockedFileCanBeReadButNotReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	f, err := os.Create(path)
	must(t, err, Lock(f))
	_, err = f.WriteString("live")
	data, readErr := os.ReadFile(path)
	must(t, err, readErr)
	if err := Replace(path, 0o644, Bytes(nil)); !errors.Is(err, ErrInUse) || string(data) != "live" {
		t.Errorf("read %q, and replacing gave %v", data, err)
	}
	must(t, f.Close(), Replace(path, 0o644, Bytes(nil)))
}

func TestWritersThatRaceAllSucceedAndAgreeOnOneSecret(t *testing.T) {
	folder := t.TempDir()
	var writers sync.WaitGroup
	secrets := make([]string, 8)
	for i := range secrets {
		writers.Go(func() {
			var err error
			secrets[i], err = Secret(filepath.Join(folder, "key"), []byte{byte(i)}, func(text []byte) (string, error) { return string(text), nil })
			if err := errors.Join(err, Replace(filepath.Join(folder, "file"), 0o644, Bytes(nil))); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if all := strings.Join(secrets, ""); all != strings.Repeat(secrets[0], len(secrets)) {
		t.Errorf("the secrets are %q", secrets)
	}
}

func TestReplacingWaitsForAReader(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	must(t, Replace(path, 0o644, Bytes([]byte("old"))))
	reader, err := os.Open(path)
	must(t, err, Replace(path, 0o644, func(w io.Writer) error {
		time.AfterFunc(100*time.Millisecond, func() { _ = reader.Close() })
		return Bytes([]byte("new"))(w)
	}))
	if data, _ := os.ReadFile(path); string(data) != "new" {
		t.Errorf("it holds %q", data)
	}
}
