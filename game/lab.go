package game

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/cheat"
	"hypersomnia/game/internal/run/lab/labrecord"
	"hypersomnia/game/internal/run/lab/labreport"
	"hypersomnia/game/internal/run/lab/scenario"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/labview"
	"hypersomnia/game/internal/sim/rules"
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
	// With Hands or FPS, the clients' bots aim and click as people do, at so many frames a second (60 if it is zero).
	// Hands is a CSV file of recorded strokes. Without one, the strokes are drawn from a model.
	Hands string
	FPS   int
	// FaultAt, unless zero, flips a lasting bit in client 0's confirmed world at that tick.
	FaultAt uint32
	Record  Record
	// From replaces Map and Mode with those of a recording. Unless Bots is given, its bots play on.
	From Moment
	// Reproduce plays From's recorded inputs too, with one client over the link that its client Track shows.
	Reproduce bool
	Track     int
	// Budgets are bounds on each client's report, such as "late_inputs<=50".
	Budgets []string
	// Report, unless empty, is a file for the run as a page of HTML.
	Report string
	Log    *slog.Logger

	loaded *scenario.Scenario
}

// LabLink is the quality of a client's link. All but the round trip apply to each direction.
type LabLink struct {
	// A datagram takes half of RoundTrip, give or take up to Jitter.
	RoundTrip, Jitter time.Duration
	// Loss and Duplicate are chances for each datagram, from 0 to 1.
	Loss, Duplicate float64
	// Settings are laid over those, in the words of the command line: "mobile,up=80ms,down_trace=FILE".
	// A client's own are laid over those of LabOptions.Link.
	Settings string
}

// Cheat is a kind of cheat, blatant or subtle, with which a lab's client tries the detectors.
type Cheat struct{ cheat cheat.Cheat }

// ParseCheat reads PLAYER=KIND or PLAYER=KIND:VARIANT, where KIND is aimbot, triggerbot, wallhack or speedhack.
// Each has the variant "subtle", and docs/detectors.md lists the others.
func ParseCheat(text string) (client int, c Cheat, err error) {
	player, parsed, err := cheat.Parse(text)
	return int(player), Cheat{parsed}, err
}

// Lab runs a lab with no window, with a bot at each client's controls.
// The report's Err is nil if the run reached its duration, and every client ended in step with the server.
func Lab(ctx context.Context, o LabOptions) (_ *Report, err error) {
	setup, err := o.load(ctx)
	if err != nil {
		return nil, err
	}
	writePage := o.page(&setup)
	recording, err := labrecord.Start(o.Record.target(o.Log, &err), &setup.config)
	if err != nil {
		return nil, err
	}
	defer recording.Finish()
	l, err := lab.New(setup.config)
	if err != nil {
		return nil, err
	}
	defer l.Close()
	l.Run(ctx)
	report := l.Report()
	if ctx.Err() != nil && setup.config.Ticks != 0 && !l.Finished() {
		report.Problems = append(report.Problems, fmt.Sprintf("interrupted at tick %d", report.Ticks))
		return judged(report), nil
	}
	return judged(report), writePage(report, recording)
}

// page listens in on a lab if Report asks for its page, and returns what writes that afterwards.
func (o *LabOptions) page(setup *labSetup) func(lab.Report, *capture.Recording) error {
	run := labreport.Run{Settings: setup.String()}
	if o.Report != "" {
		run.Traffic = labreport.Listen(&setup.config)
	}
	return func(report lab.Report, recording *capture.Recording) error {
		if run.Report = report; recording != nil {
			run.Recording = recording.Path
		}
		return writeIfNamed(o.Report, func(w io.Writer) error { return labreport.WriteRun(w, run) })
	}
}

// LabInWindow runs a lab with two of its clients side by side, and the player at the controls of either.
// They may stop it in the middle of an outage, so a client that is behind is no failure unless the run has budgets.
func LabInWindow(ctx context.Context, o LabOptions, w WindowOptions) (*Report, error) {
	setup, err := o.load(ctx)
	if err != nil {
		return nil, err
	}
	writePage := o.page(&setup)
	var report lab.Report
	var recorded *capture.Recording
	var unrecorded error
	err = openWindow(ctx, w, func(a *app.App) (window.Screen, error) {
		return labview.Open(a, labview.Run{
			Config: setup.config, Scenario: o.savable(setup), Record: o.Record.target(o.Log, &unrecorded),
			Finished: func(l *lab.Lab, r *capture.Recording) { report, recorded = l.Report(), r },
		})
	})
	if err != nil {
		return nil, err
	}
	if err = errors.Join(unrecorded, writePage(report, recorded)); len(setup.scenario.Expect) > 0 {
		return judged(report), err
	}
	return &Report{body: report}, err
}

// Modes lists the names that options take as a Mode.
func Modes() []string { return rules.ModeNames() }

func parseMode(name string) (rules.Mode, error) { return rules.ParseMode(cmp.Or(name, "deathmatch")) }
