package game

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"

	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/cheat"
	"hypersomnia/game/internal/run/lab/labrecord"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/labview"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// MaxPlayers is the most people, bots and spectators in a match.
const MaxPlayers = rules.MaxPlayers

// LabOptions describes a lab: a server and its clients in one process.
type LabOptions struct {
	// Clients are players 0, 1 and so on, and Bots play on the server's side.
	Clients, Bots int
	// Map is a built-in map's name or a file. Empty, it is the one made for the mode.
	Map string
	// Mode is one of Modes, Skill "normal", "easy" or "hard", and Transport "enet" or "virtual". Empty, each is the first.
	Mode, Skill, Transport string
	Seed                   uint64
	// Duration is game time. Zero runs until the context ends.
	Duration time.Duration
	// SyncState sends the state up to 20 times a second, not only to repair it.
	SyncState bool
	// Link is every client's link, unless Links has one for it.
	Link  LabLink
	Links map[int]LabLink
	// Cheats gives some clients' bots a cheat, as ParseCheat returns it.
	Cheats map[int]Cheat
	// FaultAt, unless zero, flips a lasting bit in client 0's confirmed world at that tick.
	FaultAt uint32
	Record  Record
	// From replaces Map and Mode with those of a recording. Unless Bots is given, its bots play on.
	From Moment
	Log  *slog.Logger
}

// LabLink is the quality of a client's link. All but the round trip apply to each direction.
type LabLink struct {
	// A datagram takes half of RoundTrip, give or take up to Jitter.
	RoundTrip, Jitter time.Duration
	// Loss and Duplicate are chances for each datagram, from 0 to 1.
	Loss, Duplicate float64
}

// Cheat is a kind of cheat, blatant or subtle, with which a lab's client tries the detectors.
type Cheat struct{ cheat cheat.Cheat }

// ParseCheat reads PLAYER=KIND or PLAYER=KIND:subtle, where KIND is aimbot, triggerbot, wallhack or speedhack.
func ParseCheat(text string) (client int, c Cheat, err error) {
	player, parsed, err := cheat.Parse(text)
	return int(player), Cheat{parsed}, err
}

// Lab runs a lab with no window, with a bot at each client's controls.
// The report's Err is nil if the run reached its duration, and every client ended in step with the server.
func Lab(ctx context.Context, o LabOptions) (_ *Report, err error) {
	config, err := o.load(ctx)
	if err != nil {
		return nil, err
	}
	recording, err := labrecord.Start(o.Record.target(o.Log, &err), &config)
	if err != nil {
		return nil, err
	}
	defer recording.Finish()
	l, err := lab.New(config)
	if err != nil {
		return nil, err
	}
	defer l.Close()
	l.Run(ctx)
	report := l.Report()
	if ctx.Err() != nil && o.Duration != 0 && !l.Finished() {
		report.Problems = append(report.Problems, fmt.Sprintf("interrupted at tick %d", report.Ticks))
	}
	return judged(report), nil
}

// LabInWindow runs a lab with its first two clients side by side, and the player at the controls of either.
// They may stop it in the middle of an outage, so a client that is behind is no failure.
func LabInWindow(ctx context.Context, o LabOptions, w WindowOptions) (*Report, error) {
	config, err := o.load(ctx)
	if err != nil {
		return nil, err
	}
	var report lab.Report
	var unrecorded error
	err = openWindow(ctx, w, func(a *app.App) (window.Screen, error) {
		return labview.Open(a, labview.Run{Config: config, Record: o.Record.target(o.Log, &unrecorded), Finished: func(l *lab.Lab) { report = l.Report() }})
	})
	if err != nil {
		return nil, err
	}
	return &Report{body: report}, unrecorded
}

func (o *LabOptions) load(ctx context.Context) (lab.Config, error) {
	return await(ctx, "loading the map", func() (lab.Config, error) { return o.config(ctx) })
}

func (o *LabOptions) config(ctx context.Context) (config lab.Config, err error) {
	config = lab.Config{
		Transport: cmp.Or(lab.Transport(o.Transport), lab.ENet), Seed: o.Seed, Clients: o.Clients, Bots: o.Bots, SyncState: o.SyncState,
		Path: o.Link.path(), Paths: map[int]link.Path{}, FaultAt: rules.Tick(o.FaultAt), Ticks: match.Ticks(o.Duration),
		Cheats: map[int]cheat.Cheat{}, Explain: true, Log: o.Log,
	}
	for index, c := range o.Cheats {
		config.Cheats[index] = c.cheat
	}
	for index, own := range o.Links {
		config.Paths[index] = own.path()
	}
	if config.Skill, err = bot.ParseSkill(cmp.Or(o.Skill, "normal")); err != nil {
		return config, err
	}
	if o.From.File != "" {
		if config.Match, config.World, err = o.From.load(ctx); err == nil && o.Bots == 0 {
			config.Bots = min(config.World.Bots(), rules.MaxPlayers-o.Clients)
		}
		return config, err
	}
	mode, err := parseMode(o.Mode)
	if err != nil {
		return config, err
	}
	name := o.Map
	if name == "" {
		name = mode.Info().Map
		if mode == rules.Deathmatch && o.Clients+o.Bots <= smallMatch {
			name = "arena"
		}
	}
	config.Match, err = match.Load(name, mode, o.Seed)
	return config, err
}

// Modes lists the names that options take as a Mode.
func Modes() []string { return rules.ModeNames() }

func parseMode(name string) (rules.Mode, error) { return rules.ParseMode(cmp.Or(name, "deathmatch")) }

// smallMatch is the most players who are given the tight arena, and not the town.
const smallMatch = 8

func (l LabLink) path() link.Path {
	return link.Both(link.Conditions{Delay: l.RoundTrip / 2, Jitter: l.Jitter, Loss: l.Loss, Duplicate: l.Duplicate})
}
