package library

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/record/recording"
)

const (
	closedEnding  = ".closed.toml"
	closedVersion = 1
)

type closedFile struct {
	Version int      `toml:"version"`
	Reports []string `toml:"reports"`
}

// ReportID names a report of a match. It is short, and the same whenever the recording is read.
func ReportID(match [16]byte, n *recording.Note) string {
	id := sha256.Sum256(fmt.Append(match[:], n.Tick, n.Player, n.Target))
	return hex.EncodeToString(id[:4])
}

// ClosedReports returns the IDs of a recording's reports that have been dealt with.
func ClosedReports(path string) ([]string, error) {
	var file closedFile
	if err := userfiles.ReadVersioned(path+closedEnding, closedVersion, &file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return file.Reports, nil
}

// CloseReport marks a report as dealt with, or takes that back. Once all its reports are closed, they no longer protect a recording.
func CloseReport(path, id string, closed bool) error {
	if !userfiles.Exists(path) {
		return fmt.Errorf("its recording, %s, has been renamed or removed", Stem(path))
	}
	// One lock serves the folder, so that none is left beside each recording.
	unlock, err := userfiles.Lock(Library(filepath.Dir(path)).limitsPath())
	if err != nil {
		return err
	}
	defer unlock()
	ids, err := ClosedReports(path)
	if err != nil {
		return err
	}
	if ids = slices.DeleteFunc(ids, func(old string) bool { return old == id }); closed {
		ids = append(ids, id)
	}
	if len(ids) == 0 {
		return userfiles.Discard(path + closedEnding)
	}
	return userfiles.WriteTOML(path+closedEnding, closedFile{closedVersion, ids}, 0o644)
}

func hasOpenReport(path string, file *recording.File) bool {
	closed, err := ClosedReports(path)
	return err != nil || slices.ContainsFunc(file.Notes, func(n recording.Note) bool {
		return n.Kind == recording.Report && !slices.Contains(closed, ReportID(n.Match.ID, &n))
	})
}
