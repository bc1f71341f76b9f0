package sanitize

import "testing"

func TestFileNamesSuitEverySystem(t *testing.T) {
	for text, want := range map[string]string{
		"Dock Wars: 2?": "Dock Wars- 2-", `..\a/b. `: "-a-b", "Con": "Con-", "nul.old": "nul-.old", "Contest": "Contest", "Ночь": "Ночь",
	} {
		if got := FileName(text, 100); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
