package library

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"hypersomnia/game/internal/base/userfiles"
)

const (
	limitVersion = 1
	// DefaultMegabytes is the cap on automatic recordings until the library's file says otherwise.
	DefaultMegabytes = 2000
	maxMegabytes     = 1 << 30
)

const limitTemplate = `version = %d

# How much room the automatic recordings (*.auto.hsrec) may take before the oldest
# are removed. Those that were kept, named, bookmarked or reported are never removed.
limit_megabytes = %d
`

// Limit returns the size cap in bytes, from library.toml, which it writes on first use.
// The cap lies in the folder itself because the game, the server and the lab all record there.
func (l Library) Limit() (int64, error) {
	path := filepath.Join(string(l), "library.toml")
	file := struct {
		Version   int   `toml:"version"`
		Megabytes int64 `toml:"limit_megabytes"`
	}{limitVersion, DefaultMegabytes}
	text, err := userfiles.ReadFile(path, userfiles.MaxTOMLBytes)
	if err == nil {
		err = userfiles.DecodeVersioned(path, text, limitVersion, &file)
	} else if errors.Is(err, fs.ErrNotExist) {
		err = userfiles.WriteFile(path, fmt.Appendf(nil, limitTemplate, limitVersion, DefaultMegabytes), 0o644)
	}
	if err == nil && (file.Megabytes < 1 || file.Megabytes > maxMegabytes) {
		err = fmt.Errorf("%s:%d: limit_megabytes is %d, outside 1 to %d", path, userfiles.LineOf(text, "limit_megabytes"), file.Megabytes, maxMegabytes)
	}
	return file.Megabytes * 1e6, err
}
