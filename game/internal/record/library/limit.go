package library

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"time"

	"hypersomnia/game/internal/base/userfiles"
)

const (
	limitVersion = 2
	// DefaultMegabytes is the cap on automatic recordings until the library's file says otherwise.
	DefaultMegabytes = 2000
	maxMegabytes     = 1 << 30
	maxDays          = 36500
)

const limitTemplate = `version = %d

# How much room the automatic recordings (*.auto.hsrec) may take before the oldest
# are removed. Those that were kept, named or bookmarked, or that hold an open
# report, are never removed.
limit_megabytes = %d

# How many days they are kept at most. 0 is no limit.
limit_days = 0
`

// Limits say which automatic recordings to remove.
type Limits struct {
	Bytes int64
	Age   time.Duration // 0: any
}

func (l Library) limitsPath() string { return filepath.Join(string(l), "library.toml") }

// Limits returns those of library.toml, which it writes on first use. They lie
// in the folder itself because the game, the server and the lab all record there.
func (l Library) Limits() (Limits, error) {
	path := l.limitsPath()
	file := struct {
		Version   int   `toml:"version"`
		Megabytes int64 `toml:"limit_megabytes"`
		Days      int64 `toml:"limit_days"`
	}{limitVersion, DefaultMegabytes, 0}
	text, err := userfiles.ReadFile(path, userfiles.MaxTOMLBytes)
	if err == nil {
		err = userfiles.DecodeVersioned(path, text, limitVersion, &file)
	} else if errors.Is(err, fs.ErrNotExist) {
		err = userfiles.WriteFile(path, fmt.Appendf(nil, limitTemplate, limitVersion, DefaultMegabytes), 0o644)
	}
	within := func(key string, value, least, most int64) {
		if err == nil && (value < least || value > most) {
			err = fmt.Errorf("%s:%d: %s is %d, outside %d to %d", path, userfiles.LineOf(text, key), key, value, least, most)
		}
	}
	within("limit_megabytes", file.Megabytes, 1, maxMegabytes)
	within("limit_days", file.Days, 0, maxDays)
	return Limits{file.Megabytes * 1e6, time.Duration(file.Days) * 24 * time.Hour}, err
}
