package userfiles

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"
)

type pause struct{ length time.Duration }

func (p *pause) UnmarshalText(text []byte) error {
	d, err := time.ParseDuration(string(text))
	p.length = d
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
		"max_players = 'many'": "f:2: max_players: expected a whole number, found 'many'",
		"idle = “1s”":          `f:2: the value is not understood: put text in straight "quotes"`,
		"idle = 'soon'":        "f:2: ",
		"name = 'b'":           "f:2: ",
		"idle = 5":             "f:2: idle: time: missing unit",
		strings.Repeat("# a long preamble\n", 1000) + "idle = 5": "f:1002: idle: time: missing unit",
		"sound = {volume = [\n1]}":                               "f:2: sound.volume: expected a whole number, found a list",
		"sound = 3":                                              "f:2: sound: expected a table, found 3",
		"[[sound]]":                                              "f:2: sound: expected a table, found a list",
		strings.Repeat("x.", 100) + "x = 1":                      "f:2: tables and lists are nested",
		"oops":                                                   "f:2: ",
	} {
		var got sample
		err := DecodeTOML("f", []byte("name = 'a'\r\n"+text), &got)
		t.Log(err)
		if err == nil || !strings.Contains(err.Error(), want) || got != (sample{}) {
			t.Errorf("%q: %+v, %v; want %s", text, got, err, want)
		}
	}
}

// The library alone builds a message for each unknown key, from a copy of the whole file.
func TestAHeapOfUnknownKeysCostsNoMoreThanItsSize(t *testing.T) {
	for _, form := range []string{"k%d=1\n", "[k%d]\n", "sound.k%d=1\n"} {
		var text []byte
		for i := 0; i < 100_000 && len(text) < MaxTOMLBytes-20; i++ {
			text = fmt.Appendf(text, form, i)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := DecodeVersioned("f", text, 1, new(sample))
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.HasPrefix(err.Error(), "f:1: unknown key") || spent > 200*MaxTOMLBytes {
			t.Errorf("%q: %v, after allocating %d bytes", form, err, spent)
		}
	}
}

func FuzzDecodeTOML(f *testing.F) {
	f.Add("name = 'a'\n[sound]\nvolume = 3\nx.y = [{}]")
	f.Add("# a\n\nname = [ # b\n{c = 1, # d\n}] # e\n[[f.g]] # h")
	f.Fuzz(func(t *testing.T, text string) {
		var got sample
		if err := DecodeTOML("f", []byte(text), &got); err != nil && !reflect.ValueOf(got).IsZero() {
			t.Errorf("%v, yet %+v was stored", err, got)
		}
		kept := keepComments(plainText([]byte(text)), []byte("name = 'a'\n"), []string{"name"})
		if err := DecodeTOML("kept", kept, &got); err != nil || got.Name != "a" {
			t.Errorf("its comments spoilt another file: %v", err)
		}
	})
}

type ledger struct {
	Tags []string `toml:"tags" comment:"Ours."`
	Rows []row    `toml:"row"`
}

type row struct {
	Key  string `toml:"key"`
	Note string `toml:"note"`
}

func TestCommentsFollowTheirTablesThroughARewrite(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	old := "# Title\n\ntags = [\n  'a', # first\n]\n# gone\n[[row]]\nkey = 'A'\n# stays\n[[row]] # here\nkey = \"B\"\nnote = '# not one' # but this\n# end\n"
	want := "# Title\n\n# first\ntags = ['a']\n\n# stays\n[[row]] # here\nkey = 'b'\nnote = 'new' # but this\n\n[[row]]\nkey = 'c'\nnote = ''\n\n# gone\n# end\n"
	err := WriteFile(path, []byte(old), 0o644)
	for range 2 {
		err = errors.Join(err, WriteTOML(path, ledger{[]string{"a"}, []row{{"b", "new"}, {"c", ""}}}, 0o644, "key"))
		if got, _ := ReadFile(path, MaxTOMLBytes); err != nil || string(got) != want {
			t.Fatalf("%v:\n%s", err, got)
		}
	}
}

func TestWhatWouldNotReadBackIsNotWritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	tooLarge := WriteTOML(path, row{Note: strings.Repeat("x", MaxTOMLBytes)}, 0o644)
	if unreadable := WriteTOML(path, struct{ At time.Time }{time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)}, 0o644); !errors.Is(tooLarge, ErrTooLarge) || unreadable == nil || Exists(path) {
		t.Errorf("got %v and %v", tooLarge, unreadable)
	}
}

func TestKeysThatAFileChoosesAreLimited(t *testing.T) {
	var text []byte
	for i := range maxFreeKeys + 1 {
		text = fmt.Appendf(text, "k%d=1\n", i)
	}
	if err := DecodeTOML("f", text, new(map[string]int)); err == nil || !strings.HasPrefix(err.Error(), "f:4097: ") {
		t.Errorf("got %v", err)
	}
}
