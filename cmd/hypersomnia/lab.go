package main

import (
	"cmp"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"hypersomnia/game"
)

// headlessLab is how long a lab with no window runs, unless told.
const headlessLab = 10 * time.Second

type labCommand struct {
	Play  labPlay  `cmd:"" name:"run" default:"withargs" help:"Run the lab once (the default)."`
	Sweep labSweep `cmd:"" help:"Run the lab for many settings and seeds, on all cores, with no window."`

	jsonFlag
	windowFlags
	Headless  bool          `help:"Open no window, and put a bot at each client's controls."`
	Scenario  string        `placeholder:"FILE.toml" file:"in" help:"Take the settings, a timeline and expectations from a file. Flags override its settings."`
	Clients   int           `default:"2" help:"How many clients connect. They are players 0, 1 and so on."`
	Bots      int           `placeholder:"N" help:"How many bots play on the server's side."`
	Skill     string        `default:"normal" enum:"easy, normal, hard" help:"How well bots play: ${enum}."`
	Map       string        `placeholder:"NAME|FILE" file:"in" help:"arena, docks, town, island or a map file. By default, one that suits the mode and the players."`
	Mode      string        `default:"deathmatch" enum:"${modes}" help:"The game mode: ${enum}."`
	Seed      uint64        `default:"1" help:"Decides the match, the bots and the links' luck."`
	Duration  time.Duration `placeholder:"D" help:"Stop after this much game time. Headless, the default is 10s."`
	Transport string        `default:"enet" enum:"enet,virtual" help:"enet is real UDP on loopback; virtual is repeatable, and headless as fast as it can be. Scenarios, sweeps and --reproduce use virtual unless told."`
	Sync      string        `default:"auto" enum:"auto,state" help:"auto sends the state to join and to repair; state sends it up to 20 times a second."`

	linkFlags
	Cheat []string `sep:"none" placeholder:"PLAYER=KIND[:VARIANT]" help:"Give a client's bot an aimbot, triggerbot, wallhack or speedhack, blatant or in a variant such as subtle. May be repeated."`
	Hands string   `placeholder:"FILE.csv" file:"in" help:"Have the clients' bots aim and click with people's recorded strokes."`
	FPS   int      `name:"fps" placeholder:"N" help:"The frame rate of those hands (default 60). Without --hands, their strokes are modelled."`
	Fault fault    `placeholder:"desync@TICK" help:"Flip a lasting bit in client 0's confirmed world, to prove that it is noticed and repaired."`

	recordFlags
	From      string  `placeholder:"FILE" file:"in" help:"Play on from a recording or a saved game, with its map, mode, tuning and bots."`
	At        *uint32 `placeholder:"TICK" help:"The tick of --from to play on from (by default its last)."`
	Reproduce bool    `help:"Play the recorded inputs of --from too, over the link that it shows. Without --at, from the start of its longest match."`
	Track     int     `placeholder:"N" help:"The client's track to reproduce, counted from 0 (default 0)."`

	Budget []string `sep:"none" placeholder:"KEY<=N" help:"Exit 1 if a figure of any client's report breaks this bound, such as 'late_inputs<=50'. May be repeated."`
	Report string   `placeholder:"FILE.html" file:"out .html" help:"Write the report as a page with plots."`
}

type labPlay struct{}

func (labPlay) Run(c *labCommand, e *env, parsed *kong.Context) error {
	options, err := c.options(e, parsed, c.Headless, c.Reproduce)
	if err == nil {
		err = checkInputs(parsed, options.Check)
	}
	switch {
	case err != nil:
		return err
	case c.Headless:
		return e.report(game.Lab(e.ctx, options))
	default:
		return e.report(game.LabInWindow(e.ctx, options, c.window(e)))
	}
}

type labSweep struct {
	Vary  []string `sep:"none" placeholder:"KEY=A,B,C" help:"Run with each value of clients, bots, skill, map, mode, duration, transport, sync, fps, preset or a link's setting, such as rtt=0ms,100ms or 0:loss=0%,5%. May be repeated."`
	Seeds int      `default:"1" help:"How many seeds to run each with, counting up from --seed."`
	CSV   string   `name:"csv" placeholder:"FILE" file:"out .csv" help:"Write a row for each client of each run."`
}

func (s *labSweep) Run(c *labCommand, e *env, parsed *kong.Context) error {
	if c.Record != "" {
		return usagef("a sweep records nothing: run the lab once with the settings and the seed that you want to keep")
	}
	run, err := c.options(e, parsed, true, true)
	options := game.SweepOptions{Lab: run, Vary: s.Vary, Seeds: s.Seeds, CSV: s.CSV}
	if err == nil {
		err = checkInputs(parsed, options.Check)
	}
	if err != nil {
		return err
	}
	return e.report(game.Sweep(e.ctx, options))
}

// checkInputs guards the files that settings and scenarios name, as the tags guard those of flags.
func checkInputs(parsed *kong.Context, check func() ([]string, error)) error {
	inputs, err := check()
	if err != nil {
		return usageError{err}
	}
	files := filesOf(parsed)
	for _, path := range inputs {
		files = append(files, file{path: path, namedBy: "a setting"})
	}
	return checkFiles(files)
}

// settings lays the flags that were typed over the scenario's, or takes all of them if there is none.
func (c *labCommand) settings(parsed *kong.Context, repeatable bool) (o game.LabOptions, err error) {
	if c.Scenario != "" {
		if o, err = game.LoadScenario(c.Scenario); err != nil {
			return o, err
		}
	}
	typed := func(name string) bool {
		return slices.ContainsFunc(parsed.Path, func(p *kong.Path) bool { return p.Flag != nil && p.Flag.Name == name })
	}
	for name, take := range map[string]func(){
		"clients": func() { o.Clients = c.Clients }, "bots": func() { o.Bots = c.Bots }, "skill": func() { o.Skill = c.Skill },
		"map": func() { o.Map = c.Map }, "mode": func() { o.Mode = c.Mode }, "seed": func() { o.Seed = c.Seed },
		"duration": func() { o.Duration = c.Duration }, "sync": func() { o.SyncState = c.Sync == "state" },
	} {
		if c.Scenario == "" || typed(name) {
			take()
		}
	}
	if typed("transport") {
		o.Transport = c.Transport
	} else if repeatable {
		o.Transport = cmp.Or(o.Transport, "virtual")
	}
	return o, nil
}

func (c *labCommand) options(e *env, parsed *kong.Context, headless, repeatable bool) (game.LabOptions, error) {
	options, err := c.settings(parsed, repeatable)
	switch {
	case err != nil:
		return options, err
	case options.Clients < 1 || options.Bots < 0 || options.Bots > game.MaxPlayers-options.Clients:
		return options, usagef("--clients must be at least 1, and with --bots at most %d", game.MaxPlayers)
	case c.Duration < 0:
		return options, usagef("--duration can't be negative")
	case c.Reproduce && c.From == "" || c.Track != 0 && !c.Reproduce:
		return options, usagef("--track needs --reproduce, which needs --from")
	case headless && options.Duration == 0 && !c.Reproduce:
		options.Duration = headlessLab
	}
	options.FaultAt, options.Record, options.Log = uint32(c.Fault), c.record(), e.log
	options.Hands, options.FPS = c.Hands, c.FPS
	options.Reproduce, options.Track, options.Budgets, options.Report = c.Reproduce, c.Track, c.Budget, c.Report
	if options.From, err = moment("--from", c.From, c.At); err != nil {
		return options, err
	}
	if err := c.apply(&options); err != nil {
		return options, usageError{err}
	}
	options.Cheats, err = c.cheats(options.Clients)
	return options, err
}

func (c *labCommand) cheats(clients int) (map[int]game.Cheat, error) {
	cheats := map[int]game.Cheat{}
	for _, text := range c.Cheat {
		index, cheat, err := game.ParseCheat(text)
		switch _, twice := cheats[index]; {
		case err != nil:
			return nil, usagef("--cheat: %v", err)
		case index >= clients:
			return nil, usagef("--cheat %s: only the %d clients, counted from 0, can cheat", text, clients)
		case twice:
			return nil, usagef("--cheat %s: player %d has a cheat already", text, index)
		}
		cheats[index] = cheat
	}
	return cheats, nil
}
