package game

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strings"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/run/hosting"
	"hypersomnia/game/internal/run/hosting/hostconfig"
	"hypersomnia/game/internal/sim/match"
)

// ServeOptions describe a dedicated server. What is set here overrides the settings file.
type ServeOptions struct {
	// Config is the settings file. Empty, it is server.toml in the user's folder, written on first use.
	Config string
	// Listen is IP:PORT for UDP, and Metrics IP:PORT for HTTP.
	Listen, Metrics string
	// Web is IP:PORT for the browser game's page. It needs a program that "make web" built.
	Web string
	// Map, a built-in map's name or a file, replaces the rotation.
	Map string
	// Mode is one of Modes, and Sync "auto" or "state".
	Mode, Sync   string
	Bots         *int
	PasswordFile string
	// Lists are the URLs of the server lists to announce to, with spaces between. Unlisted keeps the server out of their listings.
	Lists    string
	Unlisted bool
	// Duration is game time. Zero runs until the context ends.
	Duration time.Duration
	// Record is automatic only if the settings allow it.
	Record Record
	// Resume replaces the first match. Unless Bots is given, its bots play on.
	Resume Moment
	// MayRestart is for a server that is restarted or upgraded under its players. When it stops, they wait
	// for it, and when it starts, it plays on from a backup that they were in a moment ago.
	MayRestart bool
	// Agones follows the lifecycle of the Agones sidecar in the server's pod.
	Agones bool
	Log    *slog.Logger
}

// Check returns what is wrong with the options themselves. It opens no file.
func (o ServeOptions) Check() error {
	if o.Duration < 0 {
		return errors.New("duration: it can't be negative")
	}
	config := hostconfig.Default()
	o.override(&config)
	return config.Check()
}

// Serve runs a server until ctx ends, the duration has passed or it is drained, and then tells the players.
func Serve(ctx context.Context, o ServeOptions) (*Report, error) {
	config, err := await(ctx, "reading the settings", o.settings)
	if err != nil {
		return nil, err
	}
	var unrecorded error
	options := hosting.Options{Config: config, Reload: o.settings, Ticks: uint64(match.Ticks(o.Duration)), Record: o.Record.target(o.Log, &unrecorded), Log: o.Log}
	options.MayRestart, options.Agones = o.MayRestart, o.Agones
	if o.Resume.File != "" {
		if options.Match, options.World, err = o.Resume.load(ctx); err != nil {
			return nil, err
		}
		resumed := options.World.Bots()
		keepBots := func(c hostconfig.Config) hostconfig.Config {
			if o.Bots == nil && c.Bots == 0 {
				c.Bots = min(resumed, c.MaxPlayers)
			}
			return c
		}
		options.Config = keepBots(config)
		options.Reload = func() (hostconfig.Config, error) {
			c, err := o.settings()
			return keepBots(c), err
		}
	}
	server, err := hosting.Start(ctx, options)
	if err != nil {
		return nil, err
	}
	report := server.Wait()
	return &Report{body: report}, unrecorded
}

// Files returns the files that the settings name, which the server reads. It returns none if they can't be read.
func (o ServeOptions) Files() (paths []string) {
	o.Config = cmp.Or(o.Config, userfiles.Config("server.toml"))
	if info, err := userfiles.Stat(o.Config); err != nil || !info.Mode().IsRegular() {
		return nil // a pipe can be read only once
	}
	return hostconfig.Files(o.Config)
}

func (o ServeOptions) settings() (config hostconfig.Config, err error) {
	if o.Config == "" {
		if o.Config, err = hostconfig.DefaultFile(); err != nil {
			return config, err
		}
	}
	if config, err = hostconfig.Load(o.Config); err != nil {
		return config, err
	}
	if o.override(&config); o.Unlisted && len(config.Lists) == 0 {
		return config, errors.New("being unlisted needs a list to give the invite: add --list URL")
	}
	if o.Map != "" {
		config.Dir, err = userfiles.Abs(".") // a path on the command line is not relative to the settings
	}
	if err == nil && o.PasswordFile != "" {
		config.Password, err = hostconfig.ReadPassword(o.PasswordFile)
	}
	return config, err
}

func (o ServeOptions) override(c *hostconfig.Config) {
	c.Listen, c.Metrics = cmp.Or(o.Listen, c.Listen), cmp.Or(o.Metrics, c.Metrics)
	c.Web = cmp.Or(o.Web, c.Web)
	c.Mode, c.Sync = cmp.Or(o.Mode, c.Mode), cmp.Or(o.Sync, c.Sync)
	if o.Map != "" {
		c.Rotation = []string{o.Map}
	}
	if c.Unlisted = c.Unlisted || o.Unlisted; o.Lists != "" {
		c.Lists = strings.Fields(o.Lists)
	}
	if o.Bots != nil {
		c.Bots = *o.Bots
	}
}
