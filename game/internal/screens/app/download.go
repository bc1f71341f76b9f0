package app

import (
	"errors"

	"hypersomnia/game/internal/record/library"
)

// Download hands the player a file, or says why not. Options.Download must be set.
func (a *App) Download(path string) {
	if a.Session.Is(path) {
		a.Session.Flush()
	}
	if err := a.Options.Download(path); err != nil {
		a.Complain("Not downloaded", err)
	}
}

// DownloadSession is Download for this session's recording, which may have been renamed.
func (a *App) DownloadSession() {
	entries, err := library.Default().List()
	for _, e := range entries {
		if a.Session.Is(e.Path) {
			a.Download(e.Path)
			return
		}
	}
	a.Complain("Not downloaded", errors.Join(errors.New("this session's recording is gone"), err))
}
