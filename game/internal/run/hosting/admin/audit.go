package admin

import (
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/netproto/secure"
)

const (
	auditVersion = 1
	// maxAuditBytes is the size at which the log moves to a file ending in .1, replacing the one before.
	maxAuditBytes = 16 << 20
	// deniedInterval keeps strangers from pushing the real history out of the log.
	deniedInterval = time.Minute
	deniedLineText = 64
)

// Audit appends what admins do to a file, one JSON object a line.
type Audit struct {
	path       string
	log        *slog.Logger
	now        func() time.Time
	lastDenied time.Time
	unlogged   int
}

type auditEntry struct {
	Version int       `json:"v"`
	Time    time.Time `json:"time"`
	By      string    `json:"by"`
	Command string    `json:"command"`
	OK      bool      `json:"ok"`
	Result  string    `json:"result"`
	// Unlogged counts the refusals since the last one that was written.
	Unlogged int `json:"unlogged,omitempty"`
}

// NewAudit returns an audit log, whose entries also go to log. The file is
// opened for each entry, so it can be moved away at any time.
func NewAudit(path string, log *slog.Logger, now func() time.Time) *Audit {
	return &Audit{path: path, log: log, now: now}
}

// Record notes an action. by is a fingerprint, or "server".
func (a *Audit) Record(by, command, result string, ok bool) {
	a.write(auditEntry{By: by, Command: command, OK: ok, Result: result})
}

func (a *Audit) denied(by secure.Fingerprint, line string) {
	if a.now().Sub(a.lastDenied) < deniedInterval {
		a.unlogged++
		return
	}
	a.write(auditEntry{By: by.String(), Command: line[:min(len(line), deniedLineText)], Result: "not an admin", Unlogged: a.unlogged})
	a.lastDenied, a.unlogged = a.now(), 0
}

func (a *Audit) write(entry auditEntry) {
	entry.Version, entry.Time = auditVersion, a.now().UTC().Truncate(time.Second)
	a.log.Info("audit", "by", entry.By, "command", entry.Command, "ok", entry.OK, "result", entry.Result)
	if err := a.appendLine(entry); err != nil {
		a.log.Error("the audit log can't be written", "error", err)
	}
}

func (a *Audit) appendLine(entry auditEntry) error {
	// Servers that share the log take turns, or the second to find it full would move the new one over the old.
	unlock, err := userfiles.Lock(a.path)
	if err != nil {
		return err
	}
	defer unlock()
	if info, err := os.Stat(a.path); err == nil && info.Size() >= maxAuditBytes {
		if err := os.Rename(a.path, a.path+".1"); err != nil {
			return err
		}
	}
	line, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(a.path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if endsMidLine(file) {
		line = append([]byte{'\n'}, line...)
	}
	_, err = file.Write(append(line, '\n'))
	return errors.Join(err, file.Close())
}

// endsMidLine reports whether a crash or a full disk cut the last entry short.
func endsMidLine(file *os.File) bool {
	last := []byte{'\n'}
	if info, err := file.Stat(); err == nil && info.Size() > 0 {
		_, _ = file.ReadAt(last, info.Size()-1)
	}
	return last[0] != '\n'
}
