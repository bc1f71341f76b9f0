package labview

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/present/overlay"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/labrecord"
	"hypersomnia/game/internal/run/lab/linkspec"
	"hypersomnia/game/internal/run/lab/scenario"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/viewport"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

const (
	// labPanes is how many of a lab's clients are shown at once.
	labPanes = 2
	// keptCorrections is how many the console can list, for each client.
	keptCorrections = 200
	// noticeable is the size from which a correction is written under its pane.
	noticeable = fixed.Metre / 10
)

// Run is a lab to play in the window.
type Run struct {
	Config lab.Config
	// Scenario, if it describes Config, lets the run be saved as one.
	Scenario *scenario.Scenario
	// Finished, if set, is called on the lab's goroutine when it has stopped, before it is closed.
	Finished func(*lab.Lab, *capture.Recording)
	// Record says where to record. It is automatic only if the settings allow it.
	Record capture.Target
}

// labScreen shows a lab's clients side by side, and lets the player be either.
type labScreen struct {
	*app.App
	run       Run
	lab       *lab.Lab
	recording *capture.Recording // nil if there is none
	running   *app.Task[struct{}]
	player    viewport.Player
	clients   []*labPane
	panes     []*labPane // those that are shown
	server    *viewport.Feed

	// These are shared with the lab's goroutine.
	played, watched atomic.Int32 // the indexes of the client that the player is, and of the other that is shown
	paused          atomic.Bool

	showServer bool
	watchMe    bool
	showLinks  bool
	pauseOn    float64 // metres; 0 is off
	leaving    bool
	// seenAt is where the other pane last showed the player alive.
	seenAt scene.Vec
}

// labPane is one client of the lab.
type labPane struct {
	*viewport.Feed
	index int
	state viewport.ClientState
	// These belong to the lab's goroutine. Others is the player as this client last showed them, and passing this tick's packets.
	others  []scene.Ghost
	passing []inspected

	mu          sync.Mutex
	path        link.Path
	packets     []inspected
	corrections []client.Correction
	noticed     client.Correction
	total       int
}

// Open starts a lab and returns its screen.
func Open(a *app.App, run Run) (window.Screen, error) {
	s := &labScreen{App: a, run: run, server: viewport.NewFeed(a, "Server"), showLinks: true, watchMe: true}
	config := run.Config
	if config.Clients < 1 {
		return nil, fmt.Errorf("the lab's window needs a client, and has %d", config.Clients)
	}
	for index := range config.Clients {
		s.clients = append(s.clients, &labPane{Feed: viewport.NewFeed(a, fmt.Sprint("Client ", index)), index: index})
	}
	s.panes = slices.Clone(s.clients[:min(config.Clients, labPanes)])
	s.play(0)
	config.Hands = func(index int) (rules.Input, bool) {
		if int(s.played.Load()) != index {
			return rules.Input{}, false
		}
		return s.player.Take(time.Now()), true
	}
	config.RealTime, config.Profile, config.Explain, config.Log = true, true, true, a.Log
	config.Server = func(own *server.Config) {
		if run.Config.Server != nil {
			run.Config.Server(own)
		}
		own.Observers = append(own.Observers, server.Observer{Applied: s.captureServer})
	}
	config.Client = func(index int, own *client.Config) {
		if run.Config.Client != nil {
			run.Config.Client(index, own)
		}
		s.configure(s.clients[index], own)
	}
	var err error
	if s.recording, err = labrecord.Start(a.Wanted(run.Record), &config); err != nil {
		return nil, err
	}
	if s.lab, err = lab.New(config); err != nil {
		s.recording.Finish()
		return nil, err
	}
	s.running = app.StartTask(a.Context, func(ctx context.Context) (struct{}, error) {
		defer s.lab.Close()
		s.lab.Run(ctx)
		if run.Finished != nil {
			run.Finished(s.lab, s.recording)
		}
		return struct{}{}, nil
	})
	return s, nil
}

// configure lets a pane show a client, and the player take over from its bot.
func (s *labScreen) configure(pane *labPane, config *client.Config) {
	tap := config.Hooks.Tap
	config.Hooks.Tap = func(p client.Packet) {
		if tap != nil {
			tap(p)
		}
		if s.shows(pane) && s.unpausable() == nil {
			pane.tap(p)
		}
	}
	config.Observers = append(config.Observers, client.Observer{
		Corrected: pane.corrected,
		Frame: func(v *client.View) {
			if s.shows(pane) {
				s.show(pane, v)
			}
		},
	})
}

func (s *labScreen) shows(pane *labPane) bool {
	return int(s.played.Load()) == pane.index || int(s.watched.Load()) == pane.index
}

func (s *labScreen) show(pane *labPane, v *client.View) {
	me := s.played.Load()
	played := int(me) == pane.index
	pane.others = pane.others[:0]
	if v.Predicted != nil && !played {
		if ghost, ok := scene.GhostOf(v.Predicted, rules.PlayerID(me), fmt.Sprintf("as client %d sees you", pane.index)); ok {
			ghost.Remote = true
			pane.others = append(pane.others, ghost)
		}
	}
	var ghosts []scene.Ghost
	if pane.Astral.Store(played); played {
		ghosts = slices.Clip(s.clients[s.watched.Load()].others)
	}
	pane.Show(v, s.lab.WallTime(v.At), ghosts...)
	s.paused.Store(s.lab.Paused())
	pane.mu.Lock()
	defer pane.mu.Unlock()
	pane.path, pane.packets, pane.passing = s.lab.Path(pane.index), pane.passing, nil
}

func (s *labScreen) mine() *labPane { return s.clients[s.played.Load()] }

// theirs is the pane that is only watched, or mine if there is no other.
func (s *labScreen) theirs() *labPane { return s.clients[s.watched.Load()] }

// choose puts a client in a pane. One that is in the other pane changes places.
func (s *labScreen) choose(at, index int) {
	playedAt := slices.Index(s.panes, s.mine())
	if other := slices.Index(s.panes, s.clients[index]); other >= 0 {
		s.panes[other] = s.panes[at]
	}
	s.panes[at] = s.clients[index]
	s.play(playedAt)
}

// play hands the keyboard and mouse to the client in a pane.
func (s *labScreen) play(at int) {
	s.played.Store(int32(s.panes[at].index))
	s.watched.Store(int32(s.panes[(at+1)%len(s.panes)].index))
}

func (s *labScreen) captureServer(_ *match.Turn, w *rules.World, events []rules.Event) {
	times := s.lab.Server().Times()
	viewport.AddTimes(&s.server.Figures, &times)
	s.server.Viewport.Capture(scene.Take{World: w, Viewer: rules.PlayerID(s.played.Load()), Events: events, At: s.lab.WallTime(s.lab.Now())})
}

func (p *labPane) corrected(fix *client.Correction) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.total++
	p.corrections = append(p.corrections[max(len(p.corrections)-keptCorrections+1, 0):], *fix)
	if fix.Size >= noticeable || fix.Cause == guess.Desync {
		p.noticed = *fix
	}
}

func (*labScreen) Name() string { return "lab" }

func (*labScreen) Dense() {}

func (s *labScreen) Profiles() []*overlay.Profile {
	profiles := []*overlay.Profile{&s.server.Figures}
	for _, pane := range s.panes {
		profiles = append(profiles, &pane.Figures)
	}
	return profiles
}

func (s *labScreen) Close() {
	s.running.Abandon()
	<-s.running.Done
	s.server.Viewport.Close()
	for _, pane := range s.clients {
		pane.Viewport.Close()
	}
	s.recording.Finish()
}

// review opens the run so far in the viewer.
func (s *labScreen) review(a *app.App) (window.Screen, error) {
	s.recording.Flush()
	return s.Options.Replay(a, s.recording.Path)
}

// do makes something happen now, in a way that a saved scenario repeats.
func (s *labScreen) do(e lab.Event) {
	s.lab.Post(func(l *lab.Lab) {
		l.Do(e)
		for _, pane := range s.clients {
			pane.setLink(l.Path(pane.index))
		}
	})
}

func (p *labPane) link() link.Path {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.path
}

func (p *labPane) setLink(path link.Path) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.path = path
}

func (s *labScreen) changeLink(pane *labPane, from, to link.Path) {
	change, err := linkspec.Parse(linkspec.Between(from, to))
	if err != nil {
		s.Log.Warn(err.Error())
	} else if !change.IsZero() {
		pane.setLink(to)
		s.do(lab.Event{Client: pane.index, Link: change})
	}
}

// unsavable says why the run can't be saved as a scenario, if it can't.
func (s *labScreen) unsavable() error {
	if s.run.Scenario == nil {
		return errors.New("a scenario can't start from a recording, or have cheats, hands or --fault")
	}
	return nil
}

// save writes the run so far as a scenario. With no path, it goes in the data folder.
func (s *labScreen) save(path string) {
	path = cmp.Or(path, userfiles.Data("scenarios", time.Now().Format("2006-01-02-150405")+".toml"))
	s.lab.Post(func(l *lab.Lab) {
		played := s.run.Scenario.With(l.Journal())
		if err := played.Save(path); err != nil {
			s.Log.Warn("the scenario was not saved", "error", err)
			return
		}
		s.Log.Info("saved the scenario", "file", path, "tick", l.Server().World().Tick(), "hash", match.HashText(l.Server().World().Hash()))
	})
}

// unpausable says why time can't be stopped, if it can't.
func (s *labScreen) unpausable() error {
	if s.run.Config.Transport != lab.Virtual {
		return errors.New("real sockets can't be paused: start the lab with --transport virtual")
	}
	return nil
}

func (s *labScreen) setPaused(paused bool) {
	s.lab.Post(func(l *lab.Lab) {
		l.SetPaused(paused)
		s.paused.Store(l.Paused())
		s.Log.Debug("lab", "paused", l.Paused(), "tick", l.Server().World().Tick())
	})
}

// step runs one tick, pausing first if need be.
func (s *labScreen) step() {
	if !s.paused.Load() {
		s.setPaused(true)
	}
	s.lab.Post((*lab.Lab).SingleStep)
}

func (s *labScreen) setPauseOn(metres float64) {
	s.pauseOn = metres
	s.lab.Post(func(l *lab.Lab) { l.PauseOn(fixed.FromFloat(metres)) })
}

func (s *labScreen) handOver() {
	s.play(slices.Index(s.panes, s.theirs()))
	s.Log.Info("you now play", "client", s.played.Load())
}
