package browser

import (
	"errors"
	"io/fs"
	"math"
	"syscall/js"
	"time"

	"hypersomnia/game/internal/base/memfs"
)

// The layout of the database is in docs/formats/browser-storage.md.
const (
	databaseName    = "hypersomnia"
	databaseVersion = 1
	entriesTable    = "entries"
	partsTable      = "parts"

	// openPatience bounds the wait for a browser that neither opens the database nor refuses.
	openPatience = 15 * time.Second
)

// ErrStorageFull is the cause when the site has used up its quota.
var ErrStorageFull = errors.New("the browser's storage is full")

// Database is the site's IndexedDB, as a memfs.Store. A file is stored in parts, so that it can grow cheaply.
type Database struct{ db js.Value }

// OpenDatabase opens the database, and makes it on first use.
func OpenDatabase() (*Database, error) {
	var factory, request js.Value
	// Where storage is forbidden, even reading the property may throw, which only a call can catch.
	if err := catch(func() { factory = js.Global().Get("Reflect").Call("get", js.Global(), "indexedDB") }); err != nil {
		return nil, err
	} else if !factory.Truthy() {
		return nil, errors.New("it has no IndexedDB")
	}
	if err := catch(func() { request = factory.Call("open", databaseName, databaseVersion) }); err != nil {
		return nil, err
	}
	opened := make(chan error, 1)
	request.Set("onupgradeneeded", Callback(func(js.Value) {
		request.Get("result").Call("createObjectStore", entriesTable, map[string]any{"keyPath": "path"})
		request.Get("result").Call("createObjectStore", partsTable, map[string]any{"keyPath": []any{"path", "offset"}})
	}))
	request.Set("onsuccess", Callback(func(js.Value) { opened <- nil }))
	request.Set("onerror", Callback(func(js.Value) { opened <- errorOf(request.Get("error")) }))
	select {
	case err := <-opened:
		if err != nil {
			return nil, err
		}
		return &Database{request.Get("result")}, nil
	case <-time.After(openPatience):
		return nil, errors.New("its database does not answer")
	}
}

// transact makes requests in one transaction, and calls done when that has ended.
func (d *Database) transact(mode string, requests func(entries, parts js.Value), done func(error)) {
	err := catch(func() {
		transaction := d.db.Call("transaction", []any{entriesTable, partsTable}, mode)
		requests(transaction.Call("objectStore", entriesTable), transaction.Call("objectStore", partsTable))
		var ended js.Func
		ended = Callback(func(event js.Value) {
			ended.Release()
			done(outcome(event, transaction.Get("error")))
		})
		transaction.Set("oncomplete", ended)
		transaction.Set("onabort", ended)
		if mode == "readwrite" {
			transaction.Call("commit") // so that it completes even if the page is closing
		}
	})
	if err != nil {
		done(err)
	}
}

func outcome(event, cause js.Value) error {
	if event.Get("type").String() == "complete" {
		return nil
	}
	if cause.Truthy() {
		switch cause.Get("name").String() {
		case "QuotaExceededError":
			return ErrStorageFull
		case "ConstraintError":
			return fs.ErrExist
		}
	}
	return errorOf(cause)
}

// read waits for the rows that one request finds.
func (d *Database) read(ask func(entries, parts js.Value) js.Value) (rows js.Value, err error) {
	var request js.Value
	done := make(chan error, 1)
	d.transact("readonly", func(entries, parts js.Value) { request = ask(entries, parts) }, func(err error) { done <- err })
	if err := <-done; err != nil {
		return js.Undefined(), err
	}
	return request.Get("result"), nil
}

func partsOf(path string) js.Value {
	return js.Global().Get("IDBKeyRange").Call("bound", []any{path, 0}, []any{path, math.MaxInt32})
}

// Entries lists the files.
func (d *Database) Entries() ([]memfs.Entry, error) {
	rows, err := d.read(func(entries, _ js.Value) js.Value { return entries.Call("getAll") })
	if err != nil {
		return nil, err
	}
	entries := make([]memfs.Entry, rows.Length())
	for i := range entries {
		row := rows.Index(i)
		entries[i] = memfs.Entry{
			Path: row.Get("path").String(), Bytes: int64(row.Get("bytes").Float()), Modified: time.UnixMilli(int64(row.Get("modified").Float())),
		}
	}
	return entries, nil
}

// Contents joins a file's parts, up to the first gap.
func (d *Database) Contents(path string) ([]byte, error) {
	rows, err := d.read(func(_, parts js.Value) js.Value { return parts.Call("getAll", partsOf(path)) })
	if err != nil {
		return nil, err
	}
	data := []byte{}
	for i := 0; i < rows.Length() && rows.Index(i).Get("offset").Int() == len(data); i++ {
		data = append(data, Bytes(rows.Index(i).Get("data"))...)
	}
	return data, nil
}

// Apply starts a change.
func (d *Database) Apply(c memfs.Change, done func(error)) {
	d.transact("readwrite", func(entries, parts js.Value) {
		if c.Remove != "" {
			entries.Call("delete", c.Remove)
			parts.Call("delete", partsOf(c.Remove))
		}
		path, write := c.Entry.Path, "put"
		if path == "" {
			return
		}
		if c.Exclusive {
			write = "add"
		}
		entries.Call(write, map[string]any{"path": path, "bytes": c.Entry.Bytes, "modified": c.Entry.Modified.UnixMilli()})
		if c.Offset == 0 {
			parts.Call("delete", partsOf(path))
		}
		if len(c.Data) > 0 {
			parts.Call("put", map[string]any{"path": path, "offset": c.Offset, "data": arrayOf(c.Data)})
		}
	}, done)
}
