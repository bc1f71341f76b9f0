package editor

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/library"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/screens/editor/trial"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/saved"
)

// trials are the choices for playtests and runs of bots, which last until the editor is left.
type trials struct {
	trial.Options
	modeChosen bool
	fromCursor bool
	// runBots and minutes are for a run of bots alone.
	runBots, minutes int
}

func newTrials() trials {
	return trials{Options: trial.Options{Bots: 5, Skill: bot.Normal, Team: arena.Metropolis}, runBots: 10, minutes: 10}
}

// suggestMode takes the mode that the map has the objectives for, until the maker chooses one.
func (t *trials) suggestMode(m *arena.Map) {
	if t.modeChosen {
		return
	}
	for _, t.Mode = range []rules.Mode{rules.Bomb, rules.Raid, rules.Deathmatch} {
		if _, lacking := trial.Lacks(m, t.Mode); !lacking {
			return
		}
	}
}

// modeRow chooses the mode, and returns why the map can't be played in it, if it can't.
func (t *trials) modeRow(u *ui.UI, rows *ui.Rect, m *arena.Map) (problem string) {
	var titles []string
	for mode := range rules.ModeCount {
		titles = append(titles, mode.Info().Title)
	}
	if at := int(t.Mode); u.Choice(rows.Row(), "Mode", &at, titles...) {
		t.Mode, t.modeChosen = rules.Mode(at), true
	}
	if kind, lacking := trial.Lacks(m, t.Mode); lacking {
		return fmt.Sprintf("This mode can't be played: the map has no %s.", strings.ToLower(kind.String()))
	}
	return ""
}

func (t *trials) skillRow(u *ui.UI, rows *ui.Rect) {
	if at := int(t.Skill); u.Choice(rows.Row(), "Skill", &at, "Easy", "Normal", "Hard") {
		t.Skill = bot.Skill(at)
	}
}

// ifPlayable goes on with a copy of the map, unless a problem would break a match.
func (e *Editor) ifPlayable(f *window.Frame, then func(f *window.Frame, m *arena.Map)) {
	m := e.draft.Map
	e.work(f, "Checking the map", func() (action, error) {
		problems, err := arena.Check(m), m.Validate()
		if !arena.Playable(problems) {
			return func(*window.Frame) {
				e.showProblem(problems[0])
				e.notice("Not playable yet", problems[0].Text+".", "")
			}, nil
		}
		played := m.Clone()
		return func(f *window.Frame) {
			e.trials.suggestMode(played)
			then(f, played)
		}, err
	})
}

// askForPlaytest offers to start at the cursor or, if that is on a panel, in the middle of the view.
func (e *Editor) askForPlaytest(f *window.Frame) {
	start, label := e.camera.toWorld(cursor(f.In)), "Start at the cursor"
	if !e.camera.pointedAt(f.In) {
		start, label = e.camera.toWorld(e.camera.area.Centre()), "Start in the middle of the view"
	}
	e.ifPlayable(f, func(_ *window.Frame, m *arena.Map) {
		t := &e.trials
		e.modal("Playtest", 520, 390, func(f *window.Frame, body, buttons ui.Rect) {
			u, again := f.UI, f.In.Take("F5")
			problem := t.modeRow(u, &body, m)
			u.Disabled(t.Mode.Info().Solo, func() {
				if at := int(t.Team - arena.Metropolis); u.Choice(body.Row(), "Team", &at, arena.Metropolis.String(), arena.Resistance.String()) {
					t.Team = arena.Metropolis + arena.Team(at)
				}
			})
			u.Count(body.Row(), "Bots", &t.Bots, 0, settings.MaxBots)
			u.Disabled(t.Bots == 0, func() { t.skillRow(u, &body) })
			u.Toggle(body.Row(), label, &t.fromCursor)
			explain(u, &body, problem, "F5 starts, and F5 again comes back to the editor.")
			if e.confirmed(u, buttons, "Play", problem == "", again) {
				e.startPlaytest(f, m, start)
			}
		})
	})
}

func (e *Editor) startPlaytest(f *window.Frame, m *arena.Map, start fixed.Vec) {
	options, name := e.trials.Options, rules.NameOf(f.Settings.Name)
	if options.Seed = rand.Uint64(); e.trials.fromCursor {
		options.Start = &start
	}
	e.playtest(func(key [32]byte) (*saved.Game, error) {
		return trial.Playtest(m, options, rules.Profile{Name: name, Key: key})
	})
}

func (e *Editor) askForTraffic(f *window.Frame) {
	t := &e.trials
	t.suggestMode(e.draft.Map)
	f.UI.Focus("Run bots")
	e.modal("Traffic", 620, 360, func(f *window.Frame, body, buttons ui.Rect) {
		u := f.UI
		problem := t.modeRow(u, &body, e.draft.Map)
		u.Count(body.Row(), "Bots", &t.runBots, 2, settings.MaxBots)
		t.skillRow(u, &body)
		u.Count(body.Row(), "Minutes of play", &t.minutes, 1, 60)
		explain(u, &body, problem, "Shows where people walk and die, and who wins. Bots play ten minutes in a few seconds.")
		if u.Button(buttons.Centred(190, buttons.H), "From a recording") {
			e.browse(newBrowser(string(library.Default()), recording.Extension), "Traffic from a recording", "Open", func(f *window.Frame, path string) {
				e.survey(f, "Reading the recording", func(ctx context.Context) (*trial.Traffic, error) { return trial.ReadRecording(ctx, e.draft.Map, path) })
			})
		} else if e.confirmed(u, buttons, "Run bots", problem == "", false) {
			options, ticks := trial.Options{Mode: t.Mode, Bots: t.runBots, Skill: t.Skill, Seed: rand.Uint64()}, rules.Tick(t.minutes)*60*rules.Second
			e.ifPlayable(f, func(f *window.Frame, m *arena.Map) {
				e.survey(f, "Bots are playing", func(ctx context.Context) (*trial.Traffic, error) { return trial.RunBots(ctx, m, options, ticks) })
			})
		}
	})
}

func (e *Editor) survey(f *window.Frame, doing string, job func(context.Context) (*trial.Traffic, error)) {
	e.workLong(f, doing, func(ctx context.Context) (action, error) {
		traffic, err := job(ctx)
		return func(*window.Frame) {
			e.overlays.traffic.show(traffic)
			e.log.Debug("traffic", "ticks", traffic.Ticks, "deaths", len(traffic.Deaths))
		}, err
	})
}
