package hosting

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"slices"
	"sync/atomic"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/saved"
)

const (
	backupTicks = 60 * rules.Second
	// resumeWithin covers the age of a backup at a crash, and the minute for which clients then dial.
	resumeWithin = 3 * time.Minute

	noteVersion = 1
	noteEnding  = ".restart.toml"
)

// backupPath has the port in it, so that servers that share a home keep a backup each.
func backupPath(addr netip.AddrPort) string {
	return userfiles.Data("backups", fmt.Sprintf("server-%d%s", addr.Port(), saved.Extension))
}

// restartNote lies beside a backup that has people in it. It asks the next server on that port to play on from there.
type restartNote struct {
	Version int `toml:"version"`
	// Settings is a hash of those that choose a match. An operator who has changed them wants a new one.
	Settings string `toml:"settings"`
	Map      string `toml:"map"` // as the rotation names it
}

// backups writes a server's backups on the worker goroutine, and finds the one to play on from.
type backups struct {
	path  string
	skill bot.Skill
	note  atomic.Pointer[restartNote] // nil unless the server may be restarted
}

func (r *rotation) note() *restartNote {
	sum := sha256.Sum256(fmt.Append(nil, r.stages, r.limits))
	return &restartNote{noteVersion, fmt.Sprintf("%x", sum[:8]), r.current.Map}
}

func (b *backups) write(m *match.Match, world *rules.World) error {
	if err := saved.Save(b.path, &saved.Game{Match: m, World: world, Skill: b.skill}); err != nil {
		return err
	}
	sizes := world.TeamSizes()
	note := b.note.Load()
	if note == nil || sizes[0]+sizes[1]+sizes[2] == world.Bots() {
		return userfiles.Discard(b.path + noteEnding)
	}
	return userfiles.WriteTOML(b.path+noteEnding, *note, 0o644)
}

// resume returns the match that people were playing a moment ago, or nil, and sets the rotation to
// it. It uses the note up, so that a state that crashes the server does so once.
func (b *backups) resume(r *rotation, now time.Time) (*saved.Game, error) {
	path := b.path + noteEnding
	info, err := userfiles.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var note restartNote
	if err == nil {
		err = userfiles.ReadVersioned(path, noteVersion, &note)
	}
	if err == nil {
		err = userfiles.Remove(path)
	}
	if err != nil || now.Sub(info.ModTime()) > resumeWithin || note.Settings != r.note().Settings {
		return nil, err
	}
	game, err := saved.Load(b.path)
	if err == nil {
		r.current.Map, r.current.Mode = note.Map, game.Match.Setup.Mode
		r.next = (slices.Index(r.stages, r.current) + 1) % len(r.stages)
	}
	return game, err
}

func (h *hosting) resume() (*match.Match, *rules.World) {
	game, err := h.backups.resume(h.rotation, time.Now())
	if err != nil {
		h.log.Warn("the last match can't be played on", "error", err)
	}
	if game == nil {
		return nil, nil
	}
	h.log.Info("playing on from the backup, for the people who were in it", "file", h.backups.path)
	return game.Match, game.World
}
