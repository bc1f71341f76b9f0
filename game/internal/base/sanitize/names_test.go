package sanitize

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestRealScriptsAreKeptAndToldApart(t *testing.T) {
	var taken []string
	for _, name := range []string{
		"Zoë", "Łukasz", "Дмитрий", "Αλέξης", "山田 太郎", "かき", "がき", "민준", "محمد", "علی\u200cرضا", "שָׂרָה",
		"किरण", "करण", "สมชาย", "Nguyễn Văn", "O'Neil", "<b>&</b>", "👩\u200d🚀", "Player 1", "Player 2",
	} {
		if got := Unique(name, taken); got != name {
			t.Errorf("%+q became %+q", name, got)
		}
		taken = append(taken, name)
	}
}

func TestInvisibleAndBrokenTextIsRemoved(t *testing.T) {
	for raw, want := range map[string]string{
		"\tAnn \t\r\n Lee\n":                  "Ann Lee",
		"A\u200bn\u200dn\u00ad\ufe0f":         "Ann",
		"\u202eAnn\u2066":                     "Ann",
		"A\xff\xc0nn\x00":                     "Ann",
		"\x1b[31mAnn":                         "[31mAnn",
		"Zoe\u0308":                           "Zoë",
		"\u3164\u2800\u00a0\u0301":            Default,
		"x" + strings.Repeat("\u0336", 99):    "x" + strings.Repeat("\u0336", maxMarks),
		strings.Repeat("山", 99):               strings.Repeat("山", MaxBytes/3),
		strings.Repeat("w", 23) + " and more": strings.Repeat("w", 23),
	} {
		if got := Clean(raw); got != want {
			t.Errorf("Clean(%+q) = %+q, want %+q", raw, got, want)
		}
	}
}

func TestLookAlikesAreNumbered(t *testing.T) {
	taken := []string{"Alice", "Tom"}
	for _, name := range []string{"alice", "AIice", "A1ice", "Аliсе", "Ａｌｉｃｅ", "𝐀𝐥𝐢𝐜𝐞", "Al\u200bice", "Alíce", "A lice", "Torn", "ΤΟΜ", "SERVER"} {
		if got := Unique(name, taken); !strings.HasSuffix(got, " (2)") {
			t.Errorf("%+q became %+q", name, got)
		}
	}
}

func FuzzNames(f *testing.F) {
	for _, seed := range []string{"", "Ann", "e\u200b\u0301", strings.Repeat("山", 20), "a" + strings.Repeat("\u0301", 40), "ع\u200d \u0301"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		var taken []string
		for range 3 {
			name := Unique(raw, taken)
			if name != Clean(name) || !utf8.ValidString(name) || len(name) > MaxBytes || strings.ContainsFunc(name, unicode.IsControl) {
				t.Fatalf("%+q is not clean", name)
			}
			for _, other := range taken {
				if Alike(name, other) {
					t.Fatalf("%+q looks like %+q", name, other)
				}
			}
			taken = append(taken, name)
		}
		if chat := Chat(raw); len(chat) > MaxChatBytes || chat != Chat(chat) {
			t.Fatalf("chat %+q is not clean", chat)
		}
	})
}
