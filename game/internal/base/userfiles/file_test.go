package userfiles

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestVariableReplacesBothFolders(t *testing.T) {
	t.Setenv(Variable, "elsewhere")
	if want := filepath.Join("elsewhere", "a", "b"); Config("a", "b") != want || Data("a", "b") != want {
		t.Errorf("got %s and %s, want %s", Config("a", "b"), Data("a", "b"), want)
	}
	t.Setenv(Variable, "")
	if Config() == Data() || filepath.Base(Config()) != "hypersomnia" {
		t.Errorf("default folders are %s and %s", Config(), Data())
	}
}

func TestFailedReplaceKeepsTheOldFileAndLeavesNothingBehind(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "key")
	if err := WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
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
	if string(data) != "old" || info.Mode() != 0o600 || len(entries) != 1 {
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

type pause time.Duration

func (p *pause) UnmarshalText(text []byte) error {
	d, err := time.ParseDuration(string(text))
	*p = pause(d)
	return err
}

type sample struct {
	Name       string `toml:"name"`
	MaxPlayers int    `toml:"max_players"`
	Idle       pause  `toml:"idle"`
	Sound      struct {
		Volume int `toml:"volume"`
	} `toml:"sound"`
}

func TestTOMLIsReadHoweverItWasSaved(t *testing.T) {
	want := sample{Name: "a", MaxPlayers: 8}
	for _, text := range []string{"name = 'a'", "\ufeff\r\n\tname\t= 'a'\r\n", "\xff\xfen\x00a\x00m\x00e\x00=\x00'\x00a\x00'\x00"} {
		got := sample{MaxPlayers: 8}
		if err := DecodeTOML("f", []byte(text), &got); err != nil || got != want {
			t.Errorf("%q: %+v, %v", text, got, err)
		}
	}
}

func TestBrokenTOMLIsReportedByLineAndChangesNothing(t *testing.T) {
	for text, want := range map[string]string{
		"max_player = 1":       `f:2: unknown key "max_player"; did you mean "max_players"?`,
		"players = 1":          `did you mean "max_players"?`,
		"[sound]\nvolum = 1":   `f:3: unknown key "sound.volum"; did you mean "sound.volume"?`,
		"[suond]\nvolume = 1":  `f:2: unknown key "suond"; did you mean "sound"?`,
		"volume = 1":           `did you mean "sound.volume"?`,
		"[sound]\nidle = '1s'": `did you mean "idle"?`,
		"zzz = 1":              `f:2: unknown key "zzz"`,
		"max_players = 'many'": "f:2: max_players: expected a whole number, found a TOML string",
		"idle = “1s”":          `f:2: the value is not understood: put text in straight "quotes"`,
		"idle = 'soon'":        "f:2: ",
		"name = 'b'":           "f:2: ",
		"oops":                 "f:2: ",
	} {
		var got sample
		err := DecodeTOML("f", []byte("name = 'a'\r\n"+text), &got)
		t.Log(err)
		if err == nil || !strings.Contains(err.Error(), want) || got != (sample{}) {
			t.Errorf("%q: %+v, %v; want %s", text, got, err, want)
		}
	}
}

func FuzzDecodeTOML(f *testing.F) {
	f.Add("name = 'a'\n[sound]\nvolume = 3\nx.y = [{}]")
	f.Fuzz(func(t *testing.T, text string) {
		var got sample
		if err := DecodeTOML("f", []byte(text), &got); err != nil && !reflect.ValueOf(got).IsZero() {
			t.Errorf("%v, yet %+v was stored", err, got)
		}
	})
}
