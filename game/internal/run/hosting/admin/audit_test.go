package admin

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"hypersomnia/internal/property"
)

func TestWhateverIsAuditedIsReadBackEvenAfterATornLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "audit.log")
	audit := NewAudit(path, slog.New(slog.DiscardHandler), time.Now)
	property.Check(t, func(rt *rapid.T) {
		before := []byte(`{"v":1,"by":"server"}` + "\n")
		if err := os.WriteFile(path, before[:rapid.IntRange(0, len(before)).Draw(rt, "written")], 0o600); err != nil {
			rt.Fatal(err)
		}
		command, result := rapid.String().Draw(rt, "command"), string(rapid.SliceOf(rapid.Byte()).Draw(rt, "result"))
		audit.Record("server", command, result, true)
		text, _ := os.ReadFile(path)
		lines := bytes.Split(bytes.TrimSuffix(text, []byte("\n")), []byte("\n"))
		var got auditEntry
		if err := json.Unmarshal(lines[len(lines)-1], &got); err != nil || len(lines) > 2 || got.Command != command || got.Result != string([]rune(result)) {
			rt.Fatalf("%s was read as %+v, %v", text, got, err)
		}
	})
}

func TestServersThatShareAFullAuditLogMoveItAwayOnce(t *testing.T) {
	const servers = 8
	for range 20 {
		path := filepath.Join(t.TempDir(), "audit.log")
		if err := os.WriteFile(path, nil, 0o600); err != nil || os.Truncate(path, maxAuditBytes) != nil {
			t.Fatal(err)
		}
		var group sync.WaitGroup
		for range servers {
			group.Go(func() { NewAudit(path, slog.New(slog.DiscardHandler), time.Now).Record("server", "kick", "", true) })
		}
		group.Wait()
		text, _ := os.ReadFile(path)
		if old, err := os.Stat(path + ".1"); err != nil || old.Size() != maxAuditBytes || bytes.Count(text, []byte("\n")) != servers {
			t.Fatalf("the old log is gone (%v), or the new one is not whole:\n%s", err, text)
		}
	}
}
