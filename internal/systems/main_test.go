package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCodeForOneSystemIsFoundOut(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"go.mod": "module m\n", "m.go": "package m\nfunc Both() { mac() }\n", "m_darwin.go": "package m\nfunc mac() {}\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := (system{"darwin", "arm64", "./..."}).check(folder); err != nil {
		t.Error(err)
	}
	if err := (system{"windows", "amd64", "./..."}).check(folder); err == nil || !strings.Contains(err.Error(), "undefined: mac") {
		t.Errorf("for Windows: %v", err)
	}
}
