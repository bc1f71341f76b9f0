package casebook

import (
	"cmp"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "modernc.org/sqlite" // the driver
)

const (
	// FileName is the casebook's, in the folder of recordings.
	FileName = "casebook.sqlite"

	version       = 1
	applicationID = 0x48534342 // "HSCB"

	// A write is on the disk before it returns, and waits for another program's to end.
	connection = "_txlock=immediate&_pragma=busy_timeout(20000)&_pragma=synchronous(FULL)&_pragma=foreign_keys(ON)"
)

//go:embed schema.sql
var schema string

// ErrNotFound is the error for a case, key, recording or reviewer that the casebook doesn't have.
var ErrNotFound = errors.New("the casebook has no such thing")

// Refusal is an error that a reviewer can put right. Its text is a sentence for them.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Book is an open casebook. It is safe for concurrent use.
type Book struct {
	// ID tells it from other casebooks on the same host.
	ID string

	folder string
	db     *sql.DB
	log    *slog.Logger
	now    func() time.Time
}

// Open opens the casebook of a folder, and starts one if it has none. Log may be nil.
func Open(folder string, log *slog.Logger) (*Book, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(folder); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder: a casebook covers a folder of recordings", folder)
	}
	path := filepath.Join(folder, FileName)
	// SQLite would let every user of the machine read a file that it made.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = file.Close() // it is empty
	} else if !errors.Is(err, os.ErrExist) {
		return nil, fmt.Errorf("cannot start a casebook: %w", err)
	}
	source := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: connection}
	b := &Book{folder: folder, log: cmp.Or(log, slog.New(slog.DiscardHandler)), now: time.Now}
	if b.db, err = sql.Open("sqlite", source.String()); err != nil {
		return nil, err
	}
	b.db.SetMaxOpenConns(1)
	if err := b.write(b.prepare); err != nil {
		_ = b.db.Close() // the first error says more
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

func (b *Book) prepare(tx *sql.Tx) error {
	var application, found, tables int
	err := tx.QueryRow(`SELECT * FROM pragma_application_id, pragma_user_version, (SELECT count(*) FROM sqlite_schema)`).Scan(&application, &found, &tables)
	switch {
	case err != nil:
		return err
	case application == 0 && tables == 0:
		_, err = tx.Exec(fmt.Sprintf("%s\nPRAGMA application_id = %d; PRAGMA user_version = %d;", schema, applicationID, version))
	case application != applicationID:
		return errors.New("it is another program's database")
	case found > version:
		return fmt.Errorf("it has version %d, from a newer release: this one reads version %d", found, version)
	}
	if err != nil {
		return err
	}
	return tx.QueryRow(`SELECT value FROM settings WHERE name = 'id'`).Scan(&b.ID)
}

// Close closes the file.
func (b *Book) Close() error { return b.db.Close() }

// pathOf returns the file that a stored path names.
func (b *Book) pathOf(stored string) string {
	return filepath.Join(b.folder, filepath.FromSlash(stored))
}

// write does all of a change, or none of it.
func (b *Book) write(change func(*sql.Tx) error) error {
	tx, err := b.db.Begin()
	if err != nil {
		return err
	}
	if err := change(tx); err != nil {
		_ = tx.Rollback() // the first error says more
		return err
	}
	return tx.Commit()
}
