package viewport

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/present/overlay"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/profile"
	"hypersomnia/game/internal/sim/rules"
)

// MaxChatLines is how many lines of chat are kept.
const MaxChatLines = 100

// Feed carries what one client has to show from its goroutine to the window's.
type Feed struct {
	Viewport *Viewport
	Figures  overlay.Profile
	Graph    NetGraph
	log      *slog.Logger
	// Astral asks for the astral body.
	Astral  atomic.Bool
	Watcher Watcher
	traced  time.Time

	mu    sync.Mutex
	state ClientState
	said  []wire.Chat
}

// ClientState is a client's last view, less its worlds.
type ClientState struct {
	Status   client.Status
	MapName  string
	Progress float64
	// Seated says that the server has confirmed the player's place in the match.
	Seated bool
	Me     rules.PlayerID
	// Watching says that the screen shows somebody else, or nobody.
	Watching  bool
	Team      arena.Team
	MayChoose [3]bool
	Pings     [rules.MaxPlayers]time.Duration
	Warning   string
	Figures   client.Figures
}

// NewFeed returns a feed whose figures have a title in the profiler. Close its viewport when done.
func NewFeed(a *app.App, title string) *Feed {
	return &Feed{Viewport: New(a), Figures: overlay.Profile{Title: title}, log: a.Log}
}

// Show takes a client's view, whose tick fell due at a time on the wall clock.
func (f *Feed) Show(v *client.View, at time.Time, ghosts ...scene.Ghost) {
	state := ClientState{
		Status: v.Status, MapName: v.MapName, Progress: v.Progress, Me: v.Me, Pings: v.Pings, Warning: v.Warning, Figures: v.Figures,
	}
	if w := v.Confirmed; w != nil && w.Player(v.Me).Status != rules.Absent {
		state.Seated, state.Team = true, w.Player(v.Me).Team
		state.MayChoose = [3]bool{arena.Metropolis: w.MayChoose(v.Me, arena.Metropolis), arena.Resistance: w.MayChoose(v.Me, arena.Resistance)}
		if ghost, ok := scene.GhostOf(w, v.Me, "server"); ok && f.Astral.Load() {
			ghosts = append(ghosts, ghost)
		}
		viewer := f.Watcher.viewer(w, v.Me)
		state.Watching = viewer != v.Me
		f.Viewport.Capture(scene.Take{World: v.Predicted, Confirmed: w, Viewer: viewer, Events: v.Events, Ghosts: ghosts, At: at})
		f.profile(&v.Figures)
		f.Graph.add(&v.Figures)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.state = state
}

func (f *Feed) profile(figures *client.Figures) {
	p := &f.Figures
	AddTimes(p, &figures.Times, profile.Bots)
	p.Add("rollback depth", "ticks", float64(figures.RollbackTicks))
	p.Add("correction", "cm", 100*figures.CorrectionSize.Float())
	p.Add("round trip", "ms", figures.RoundTrip.Seconds()*1000)
	p.Add("prediction", "ticks", float64(figures.Lag))
	p.Add("loss", "%", 100*figures.Loss)
	p.Add("down", "kbit/s", figures.DownKbit)
	p.Add("up", "kbit/s", figures.UpKbit)
}

// AddTimes adds a tick's total and its parts, but for those that can't occur there.
func AddTimes(p *overlay.Profile, times *profile.Times, except ...profile.Part) {
	p.AddTime("tick", times.Total())
	for part := range profile.PartCount {
		if !slices.Contains(except, part) {
			p.AddTime(part.String(), times[part])
		}
	}
}

// Hear takes a line of chat.
func (f *Feed) Hear(line *wire.Chat) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.said = append(f.said[max(len(f.said)-MaxChatLines+1, 0):], *line)
}

// Read returns the last state, and what has been said since the last call.
func (f *Feed) Read() (ClientState, []wire.Chat) {
	f.mu.Lock()
	defer f.mu.Unlock()
	said := f.said
	f.said = nil
	return f.state, said
}

// Drew notes a frame's cost. As debugging detail, it logs where that frame showed a player.
func (f *Feed) Drew(s *scene.Scene, began time.Time, player rules.PlayerID) {
	const traceInterval = 100 * time.Millisecond
	if s == nil {
		return
	}
	f.Figures.AddTime("draw", time.Since(began))
	f.Figures.Add("draw calls", "", float64(f.Viewport.Stats.DrawCalls))
	if p := s.Person(player); p != nil && began.Sub(f.traced) > traceInterval && f.log.Enabled(context.Background(), slog.LevelDebug) {
		f.traced = began
		f.log.Debug("drawn", "pane", f.Figures.Title, "player", player, "tick", f.Viewport.HUD.Status().Tick, "x", p.Pos.X, "y", p.Pos.Y,
			"driving", p.Driving(), "shooting", p.SinceShot < 0.5, "round", f.Viewport.HUD.Status().Match.Round)
	}
}
