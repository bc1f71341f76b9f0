package labview

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/present/overlay"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/labrecord"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/viewport"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

const (
	// labPanes is how many of a lab's clients are shown. Bots play any others.
	labPanes = 2
	// keptCorrections is how many the console can list, for each client.
	keptCorrections = 200
	// noticeable is the size from which a correction is written under its pane.
	noticeable = fixed.Metre / 10
)

// Run is a lab to play in the window.
type Run struct {
	Config lab.Config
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
	panes     []*labPane
	server    *viewport.Feed

	// These are shared with the lab's goroutine.
	played atomic.Int32 // the index of the client that the player is
	paused atomic.Bool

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
	path  link.Path
	// others is the other pane's player as this client last showed them. It belongs to the lab's goroutine.
	others []scene.Ghost

	historyMu   sync.Mutex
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
	for index := range min(config.Clients, labPanes) {
		s.panes = append(s.panes, &labPane{Feed: viewport.NewFeed(a, fmt.Sprint("Client ", index)), index: index})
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
		if index < len(s.panes) {
			s.configure(s.panes[index], own)
		}
	}
	var err error
	if s.recording, err = labrecord.Start(a.Wanted(run.Record), &config); err != nil {
		return nil, err
	}
	if s.lab, err = lab.New(config); err != nil {
		s.recording.Finish()
		return nil, err
	}
	for _, pane := range s.panes {
		pane.path = s.lab.Path(pane.index)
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

// configure shows a client in a pane, and lets the player take over from its bot.
func (s *labScreen) configure(pane *labPane, config *client.Config) {
	automatic := config.Pilot
	config.Pilot = func(m *match.Match, me rules.PlayerID) client.Pilot {
		bot := automatic(m, me)
		return client.PilotFunc(func(w *rules.World) rules.Input {
			if int(s.played.Load()) == pane.index {
				return s.player.Take(time.Now())
			}
			return bot.Input(w)
		})
	}
	other := s.other(pane)
	config.Observers = append(config.Observers, client.Observer{
		Corrected: pane.corrected,
		Frame: func(v *client.View) {
			pane.others = pane.others[:0]
			if v.Predicted != nil && other != pane {
				if ghost, ok := scene.GhostOf(v.Predicted, rules.PlayerID(other.index), fmt.Sprintf("as client %d sees you", pane.index)); ok {
					ghost.Remote = true
					pane.others = append(pane.others, ghost)
				}
			}
			var ghosts []scene.Ghost
			played := int(s.played.Load()) == pane.index
			if pane.Astral.Store(played); played {
				ghosts = slices.Clip(other.others)
			}
			pane.Show(v, s.lab.WallTime(v.At), ghosts...)
			s.paused.Store(s.lab.Paused())
		},
	})
}

func (s *labScreen) other(pane *labPane) *labPane { return s.panes[(pane.index+1)%len(s.panes)] }

func (s *labScreen) mine() *labPane { return s.panes[s.played.Load()] }

func (s *labScreen) captureServer(_ *match.Turn, w *rules.World, events []rules.Event) {
	times := s.lab.Server().Times()
	viewport.AddTimes(&s.server.Figures, &times)
	s.server.Viewport.Capture(scene.Take{World: w, Viewer: rules.PlayerID(s.played.Load()), Events: events, At: s.lab.WallTime(s.lab.Now())})
}

func (p *labPane) corrected(fix *client.Correction) {
	p.historyMu.Lock()
	defer p.historyMu.Unlock()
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
	for _, pane := range s.panes {
		pane.Viewport.Close()
	}
	s.recording.Finish()
}

// review opens the run so far in the viewer.
func (s *labScreen) review(a *app.App) (window.Screen, error) {
	s.recording.Flush()
	return s.Options.Replay(a, s.recording.Path)
}

func (s *labScreen) setPath(pane *labPane, path link.Path) {
	if s.lab.Post(func(l *lab.Lab) { l.SetPath(pane.index, path) }) {
		pane.path = path
	}
}

// unpausable says why time cannot be stopped, if it cannot.
func (s *labScreen) unpausable() error {
	if s.run.Config.Transport != lab.Virtual {
		return errors.New("real sockets cannot be paused: start the lab with --transport virtual")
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
	s.played.Store(int32(s.other(s.mine()).index))
	s.Log.Info("you now play", "client", s.played.Load())
}
