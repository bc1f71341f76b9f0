package main

import (
	"time"

	"hypersomnia/game"
)

// headlessDeterminism is how long a new match with no window is tested, unless told.
const headlessDeterminism = time.Minute

type determinismCommand struct {
	jsonFlag
	windowFlags
	Headless bool          `help:"Open no window: only bots play, as fast as they can."`
	Cosmoi   int           `default:"3" help:"How many cosmoi (copies of the world) to compare. The odd ones roll back constantly, and the even ones after 0 are rebuilt at intervals."`
	Bots     int           `default:"7" help:"How many bots play."`
	Map      string        `default:"town" placeholder:"NAME|FILE" file:"in" help:"arena, docks, town, island or a map file (default ${default})."`
	Mode     string        `default:"deathmatch" enum:"${modes}" help:"The game mode: ${enum}."`
	Seed     uint64        `default:"1" help:"Decides the match and the bots."`
	Duration time.Duration `placeholder:"D" help:"Stop after this much game time. For a headless new match, the default is 1m."`
	Replay   string        `type:"path" placeholder:"FILE" file:"in" help:"Take the matches and their inputs from a recording, with no window."`
	Fault    fault         `placeholder:"desync@TICK" help:"Flip a lasting bit in the last cosmos, to prove that it is noticed."`
	Out      string        `type:"path" placeholder:"FILE" file:"out .hsrec" help:"Where to save the reproduction of a divergence. By default, in the data folder."`
}

func (c *determinismCommand) Run(e *env) error {
	if err := c.check(); err != nil {
		return err
	}
	if c.Headless && c.Replay == "" && c.Duration == 0 {
		c.Duration = headlessDeterminism
	}
	return e.report(game.Determinism(e.ctx, game.DeterminismOptions{
		Cosmoi: c.Cosmoi, Replay: c.Replay, Map: c.Map, Mode: c.Mode, Seed: c.Seed, Bots: c.Bots,
		Headless: c.Headless, Window: c.window(e), Duration: c.Duration, FaultAt: uint32(c.Fault), Out: c.Out,
	}))
}

func (c *determinismCommand) check() error {
	mostBots := game.MaxPlayers
	if !c.Headless {
		mostBots--
	}
	switch {
	case c.Cosmoi < game.MinCosmoi || c.Cosmoi > game.MaxCosmoi:
		return usagef("--cosmoi must be from %d to %d, not %d", game.MinCosmoi, game.MaxCosmoi, c.Cosmoi)
	case c.Bots < 0 || c.Bots > mostBots:
		return usagef("--bots must be from 0 to %d, not %d", mostBots, c.Bots)
	case c.Duration < 0:
		return usagef("--duration can't be negative")
	}
	return nil
}
