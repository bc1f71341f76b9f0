package main

import (
	"strings"
	"time"

	"hypersomnia/game"
)

type serverCommand struct {
	Listen       string        `placeholder:"ADDR:PORT" help:"The UDP address to bind (by default port 27415 of every address)."`
	Web          string        `placeholder:"ADDR:PORT" help:"Serve the game to browsers on this TCP address, and log the link."`
	Config       string        `type:"path" placeholder:"FILE" file:"in" help:"The settings, which flags override (by default server.toml in your config folder)."`
	Bots         *int          `placeholder:"N" help:"How many bots play. They leave when people need their slots."`
	Map          string        `placeholder:"NAME|FILE" file:"in" help:"Play this map, not the rotation: arena, docks, town, island or a file."`
	Mode         string        `placeholder:"MODE" help:"The game mode: ${modes}."`
	Sync         string        `placeholder:"auto|state" help:"auto sends the state to join and to repair; state sends it up to 20 times a second."`
	Duration     time.Duration `placeholder:"D" help:"Stop after this much game time."`
	PasswordFile string        `type:"path" placeholder:"FILE" file:"in" help:"A file that holds the join password."`
	Metrics      string        `placeholder:"ADDR:PORT" help:"Serve /metrics and /healthz on this TCP address."`
	List         []string      `placeholder:"URL" help:"Announce the server to this list. May be repeated."`
	Unlisted     bool          `help:"Stay out of the lists' listings, so that only the invite leads here."`
	Resume       string        `placeholder:"FILE" file:"in" help:"Play on from a recording, a backup or a saved game. Its people have half a minute to come back."`
	At           *uint32       `placeholder:"TICK" help:"The tick of --resume to play on from (by default its last)."`
	Agones       bool          `help:"Report to the Agones sidecar in this pod, and stop once the players have come and gone."`
	recordFlags
	jsonFlag
}

func (c *serverCommand) files() (files []file) {
	for _, path := range (game.ServeOptions{Config: c.Config}).Files() {
		files = append(files, file{path: path, namedBy: "the settings file"})
	}
	return files
}

func (c *serverCommand) Run(e *env) error {
	resume, err := moment("--resume", c.Resume, c.At)
	if err != nil {
		return err
	}
	options := game.ServeOptions{
		Config: c.Config, Listen: c.Listen, Web: c.Web, Metrics: c.Metrics, Map: c.Map, Mode: c.Mode, Sync: c.Sync,
		Bots: c.Bots, PasswordFile: c.PasswordFile, Duration: c.Duration, Record: c.record(), Resume: resume, Log: e.log,
		Lists: strings.Join(c.List, " "), Unlisted: c.Unlisted,
	}
	options.MayRestart, options.Agones = true, c.Agones
	if err := options.Check(); err != nil {
		return usagef("--%w", err)
	}
	return e.report(game.Serve(e.ctx, options))
}
