//go:build web

package site

import (
	"embed"
	"io/fs"
)

//go:embed files
var files embed.FS

func embedded() fs.FS {
	root, _ := fs.Sub(files, "files") // the name is valid
	return root
}
