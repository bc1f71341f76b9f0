package web

import (
	"io"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"time"
)

const (
	// slowestRate is the download that is still waited for, in bytes a second.
	slowestRate = 16 << 10

	// contentPolicy keeps the page to its own code. It may fetch from anywhere, since a link can name a recording.
	contentPolicy = "default-src 'self' blob: data:; script-src 'self' 'wasm-unsafe-eval' blob:; connect-src * blob: data:; base-uri 'none'"
)

// Files serves the browser game, a folder with no subfolders, under any prefix. A file whose name holds its hash is cached for ever.
func Files(site fs.FS) http.Handler {
	hashed := regexp.MustCompile(`\.[0-9a-f]{8,}\.`)
	// The system's table can't be used: on Windows it may call JavaScript plain text.
	types := map[string]string{
		".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
		".txt": "text/plain; charset=utf-8", ".png": "image/png", ".bin": "application/octet-stream",
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := fileName(r)
		file, err := site.Open(name)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		defer func() { _ = file.Close() }()
		content, ok := file.(io.ReadSeeker)
		if !ok {
			http.NotFound(w, r)
			return
		}
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		if contentType, ok := types[path.Ext(name)]; ok {
			header.Set("Content-Type", contentType)
		}
		if header.Set("Cache-Control", "no-cache"); hashed.MatchString(name) {
			header.Set("Cache-Control", "public, max-age=31536000, immutable")
		}
		patience := requestTimeout + time.Duration(sizeOf(site, name)/slowestRate)*time.Second
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(patience))
		http.ServeContent(w, r, name, time.Time{}, content)
	})
}

func sizeOf(site fs.FS, name string) int64 {
	info, err := fs.Stat(site, name)
	if err != nil {
		return 0
	}
	return info.Size()
}
