//go:build !web

package site

import "io/fs"

func embedded() fs.FS { return nil }
