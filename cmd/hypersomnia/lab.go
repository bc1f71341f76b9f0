package main

import (
	"time"

	"hypersomnia/game"
)

// headlessLab is how long a lab with no window runs, unless told.
const headlessLab = 10 * time.Second

type labCommand struct {
	jsonFlag
	windowFlags
	Headless  bool          `help:"Open no window, and put a bot at each client's controls."`
	Clients   int           `default:"2" help:"How many clients connect. They are players 0, 1 and so on."`
	Bots      int           `placeholder:"N" help:"How many bots play on the server's side."`
	Skill     string        `default:"normal" enum:"easy,normal,hard" help:"How well bots play: ${enum}."`
	Map       string        `placeholder:"NAME|FILE" file:"in" help:"arena, town, island or a map file. By default, one that suits the mode and the players."`
	Mode      string        `default:"deathmatch" enum:"${modes}" help:"One of ${enum}."`
	Seed      uint64        `default:"1" help:"Decides the match, the bots and the links' luck."`
	Duration  time.Duration `placeholder:"D" help:"Stop after so much game time. Headless, the default is 10s."`
	Transport string        `default:"enet" enum:"enet,virtual" help:"enet is real UDP on loopback; virtual is repeatable, and headless as fast as it can be."`
	Sync      string        `default:"auto" enum:"auto,state" help:"auto sends the state to join and to repair; state sends it 20 times a second."`

	linkFlags
	Link  []string `sep:"none" placeholder:"CLIENT:rtt=D,loss=P" help:"Give one client its own rtt, jitter, loss or duplicate. May be repeated."`
	Cheat []string `sep:"none" placeholder:"PLAYER=KIND[:subtle]" help:"Give a client's bot an aimbot, triggerbot, wallhack or speedhack. May be repeated."`
	Fault fault    `placeholder:"desync@TICK" help:"Flip a lasting bit in client 0's confirmed world, to prove that it is noticed and repaired."`

	recordFlags
	From string  `placeholder:"FILE" file:"in" help:"Play on from a recording, with its map, mode, tuning and bots."`
	At   *uint32 `placeholder:"TICK" help:"The tick of --from to play on from (by default its last)."`
}

func (c *labCommand) Run(e *env) error {
	options, err := c.options(e)
	if err != nil {
		return err
	}
	if !c.Headless {
		return e.report(game.LabInWindow(e.ctx, options, c.window(e)))
	}
	if options.Duration == 0 {
		options.Duration = headlessLab
	}
	return e.report(game.Lab(e.ctx, options))
}

func (c *labCommand) options(e *env) (game.LabOptions, error) {
	options := game.LabOptions{
		Clients: c.Clients, Bots: c.Bots, Skill: c.Skill, Map: c.Map, Mode: c.Mode, Seed: c.Seed, Duration: c.Duration,
		Transport: c.Transport, SyncState: c.Sync == "state", FaultAt: uint32(c.Fault), Links: map[int]game.LabLink{}, Log: e.log,
	}
	switch {
	case c.Clients < 1 || c.Bots < 0 || c.Bots > game.MaxPlayers-c.Clients:
		return options, usagef("--clients must be at least 1, and with --bots at most %d", game.MaxPlayers)
	case c.Duration < 0:
		return options, usagef("--duration can't be negative")
	}
	var err error
	options.Record = c.record()
	if options.From, err = moment("--from", c.From, c.At); err != nil {
		return options, err
	}
	if options.Link, err = c.link(); err != nil {
		return options, usagef("%v", err)
	}
	for _, text := range c.Link {
		index, own, err := c.forClient(text, c.Clients)
		if err != nil {
			return options, usagef("--link %s: %v", text, err)
		}
		options.Links[index] = own
	}
	options.Cheats, err = c.cheats()
	return options, err
}

func (c *labCommand) cheats() (map[int]game.Cheat, error) {
	cheats := map[int]game.Cheat{}
	for _, text := range c.Cheat {
		index, cheat, err := game.ParseCheat(text)
		switch _, twice := cheats[index]; {
		case err != nil:
			return nil, usagef("--cheat: %v", err)
		case index >= c.Clients:
			return nil, usagef("--cheat %s: only the %d clients, counted from 0, can cheat", text, c.Clients)
		case twice:
			return nil, usagef("--cheat %s: player %d has a cheat already", text, index)
		}
		cheats[index] = cheat
	}
	return cheats, nil
}
