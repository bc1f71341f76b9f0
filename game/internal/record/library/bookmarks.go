package library

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/record/recording"
)

const (
	bookmarksEnding  = ".bookmarks.toml"
	bookmarksVersion = 1
	// MaxBookmarks is the most that one recording has.
	MaxBookmarks  = 1000
	maxLabelBytes = 240
)

// Bookmark is a tick that somebody marked while watching.
type Bookmark struct {
	Tick  recording.Tick `toml:"tick"`
	Label string         `toml:"label"`
}

type bookmarksFile struct {
	Version   int        `toml:"version"`
	Bookmarks []Bookmark `toml:"bookmark"`
}

// Bookmarks returns those that lie beside a recording, in order.
func Bookmarks(path string) ([]Bookmark, error) {
	var file bookmarksFile
	err := userfiles.ReadVersioned(path+bookmarksEnding, bookmarksVersion, &file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return tidy(file.Bookmarks)
}

// SaveBookmarks replaces a recording's bookmarks. The recording itself is never changed.
func SaveBookmarks(path string, bookmarks []Bookmark) error {
	if len(bookmarks) == 0 {
		return userfiles.Discard(path + bookmarksEnding)
	}
	bookmarks, err := tidy(slices.Clone(bookmarks))
	if err != nil {
		return err
	}
	return userfiles.WriteTOML(path+bookmarksEnding, bookmarksFile{bookmarksVersion, bookmarks}, 0o644, "tick")
}

func tidy(bookmarks []Bookmark) ([]Bookmark, error) {
	if len(bookmarks) > MaxBookmarks {
		return nil, fmt.Errorf("there are %d bookmarks, and the limit is %d", len(bookmarks), MaxBookmarks)
	}
	for i := range bookmarks {
		bookmarks[i].Label = sanitize.Line(bookmarks[i].Label, maxLabelBytes)
	}
	slices.SortStableFunc(bookmarks, func(a, b Bookmark) int { return cmp.Compare(a.Tick, b.Tick) })
	return bookmarks, nil
}
