package play

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/viewport"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/saved"
	"hypersomnia/netproto/secure"
)

// playBots starts a match against bots.
func playBots(a *app.App, mapName string, mode rules.Mode, bots int, skill bot.Skill) {
	m := newMatch(a)
	m.askTeam = true
	m.playLocally(func(me secure.Identity) (lab.Config, error) {
		played, err := match.Load(mapName, mode, rand.Uint64())
		if err != nil {
			return lab.Config{}, err
		}
		return lab.Local(played, bots, skill, me), nil
	})
}

// resume plays on from a saved game.
func resume(a *app.App, path string) {
	m := newMatch(a)
	m.resumed = true
	m.playLocally(func(me secure.Identity) (lab.Config, error) {
		game, err := saved.Load(path)
		if err != nil {
			return lab.Config{}, err
		}
		a.Log.Info("match resumed", "tick", game.World.Tick(), "hash", fmt.Sprintf("%016x", game.World.Hash()))
		return lab.Resume(game, me), nil
	})
}

// Playtest plays on from the game that the editor prepares for the player's key. F5 comes back.
func Playtest(a *app.App, prepare func(key [32]byte) (*saved.Game, error)) {
	m := newMatch(a)
	m.playtest, m.connection.session = true, nil
	m.playLocally(func(me secure.Identity) (lab.Config, error) {
		game, err := prepare(me.Public())
		if err != nil {
			return lab.Config{}, err
		}
		return lab.Resume(game, me), nil
	})
}

// playLocally runs a server and the player's client together. They are the same as online, on a perfect link.
func (m *matchScreen) playLocally(prepare func(me secure.Identity) (lab.Config, error)) {
	c := m.connection
	m.local = true
	c.start(m.Context, func(ctx context.Context) error {
		me, err := m.Options.Identity()
		if err != nil {
			return err
		}
		config, err := prepare(me)
		if err != nil {
			return err
		}
		var l *lab.Lab
		config.Profile = true
		tour := &tour{first: config.Match, name: &c.nextMap}
		config.Client = func(_ int, own *client.Config) {
			c.configure(own, func(at time.Time) time.Time { return l.WallTime(at) })
		}
		config.Server = func(own *server.Config) {
			own.Observers = append(own.Observers, server.Observer{Applied: func(_ *match.Turn, w *rules.World, _ []rules.Event) {
				if !m.playtest {
					tour.follow(l, w)
				}
				times := l.Server().Times()
				viewport.AddTimes(&c.serverFigures, &times)
			}})
		}
		if l, err = lab.New(config); err != nil {
			return err
		}
		defer l.Close()
		c.local.Store(l)
		l.Run(ctx)
		return nil
	})
	m.Push(&joiningScreen{match: m, title: "Starting", failed: func(err error) { m.Complain("The match did not start", err) }})
}

// save writes a match against bots as it stands, and returns the file's path.
func (c *connection) save(ctx context.Context) (string, error) {
	games, stopped := make(chan *saved.Game, 1), errors.New("the match is not running")
	if !c.postLocal(func(l *lab.Lab) { games <- l.Save() }) {
		return "", stopped
	}
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case <-c.running.Done:
		return "", stopped
	case game := <-games:
		path := savePath(game, time.Now())
		if err := saved.Save(path, game); err != nil {
			return "", err
		}
		c.log.Info("match saved", "tick", game.World.Tick(), "hash", fmt.Sprintf("%016x", game.World.Hash()), "file", path)
		return path, nil
	}
}
