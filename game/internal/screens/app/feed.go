package app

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
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/profile"
	"hypersomnia/game/internal/sim/rules"
)

// feed carries what one client has to show from its goroutine to the window's.
type feed struct {
	monitor *Monitor
	figures overlay.Profile
	log     *slog.Logger
	// astral asks for the astral body, and watched says whom to show while the player spectates.
	astral  atomic.Bool
	watched atomic.Uint32
	traced  time.Time

	mu    sync.Mutex
	state feedState
	said  []wire.Chat
}

// feedState is a client's last view, less its worlds.
type feedState struct {
	status   client.Status
	mapName  string
	progress float64
	// seated says that the server has confirmed the player's place in the match.
	seated    bool
	me        rules.PlayerID
	team      arena.Team
	mayChoose [3]bool
	pings     [rules.MaxPlayers]time.Duration
	warning   string
	figures   client.Figures
}

func (a *App) newFeed(title string) *feed {
	return &feed{monitor: a.NewMonitor(), figures: overlay.Profile{Title: title}, log: a.Log}
}

// show takes a client's view, whose tick fell due at a time on the wall clock.
func (f *feed) show(v *client.View, at time.Time, ghosts ...scene.Ghost) {
	state := feedState{
		status: v.Status, mapName: v.MapName, progress: v.Progress, me: v.Me, pings: v.Pings, warning: v.Warning, figures: v.Figures,
	}
	if v.Status == client.Reconnecting {
		state.warning = "Connection lost: trying to rejoin"
	}
	if w := v.Confirmed; w != nil && w.Player(v.Me).Status != rules.Absent {
		state.seated, state.team = true, w.Player(v.Me).Team
		state.mayChoose = [3]bool{arena.Metropolis: w.MayChoose(v.Me, arena.Metropolis), arena.Resistance: w.MayChoose(v.Me, arena.Resistance)}
		if ghost, ok := scene.GhostOf(w, v.Me, "server"); ok && f.astral.Load() {
			ghosts = append(ghosts, ghost)
		}
		f.monitor.Capture(scene.Take{World: v.Predicted, Confirmed: w, Viewer: f.viewer(w, v.Me), Events: v.Events, Ghosts: ghosts, At: at})
		f.profile(&v.Figures)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.state = state
}

// viewer is the player or, for a spectator, the watched player or the next one who plays.
func (f *feed) viewer(w *rules.World, me rules.PlayerID) rules.PlayerID {
	if w.Player(me).Status != rules.Spectating {
		return me
	}
	for i := range uint32(rules.MaxPlayers) {
		if id := rules.PlayerID((f.watched.Load() + i) % rules.MaxPlayers); w.Player(id).Team != arena.NoTeam {
			return id
		}
	}
	return rules.Nobody
}

func (f *feed) profile(figures *client.Figures) {
	p := &f.figures
	addTimes(p, &figures.Times, profile.Bots)
	p.Add("rollback depth", "ticks", float64(figures.RollbackTicks))
	p.Add("correction", "cm", 100*figures.CorrectionSize.Float())
	p.Add("round trip", "ms", figures.RoundTrip.Seconds()*1000)
	p.Add("prediction", "ticks", float64(figures.Lag))
	p.Add("loss", "%", 100*figures.Loss)
	p.Add("down", "kbit/s", figures.DownKbit)
	p.Add("up", "kbit/s", figures.UpKbit)
}

// addTimes adds a tick's total and its parts, but for those that cannot occur there.
func addTimes(p *overlay.Profile, times *profile.Times, except ...profile.Part) {
	p.AddTime("tick", times.Total())
	for part := range profile.PartCount {
		if !slices.Contains(except, part) {
			p.AddTime(part.String(), times[part])
		}
	}
}

func (f *feed) hear(line *wire.Chat) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.said = append(f.said[max(len(f.said)-maxChatLines+1, 0):], *line)
}

// read returns the last state, and what has been said since the last call.
func (f *feed) read() (feedState, []wire.Chat) {
	f.mu.Lock()
	defer f.mu.Unlock()
	said := f.said
	f.said = nil
	return f.state, said
}

// drew notes a frame's cost. As debugging detail, it logs where that frame showed a player.
func (f *feed) drew(s *scene.Scene, began time.Time, player rules.PlayerID) {
	const traceInterval = 100 * time.Millisecond
	if s == nil {
		return
	}
	f.figures.AddTime("draw", time.Since(began))
	f.figures.Add("draw calls", "", float64(f.monitor.Stats.DrawCalls))
	if p := s.Person(player); p != nil && began.Sub(f.traced) > traceInterval && f.log.Enabled(context.Background(), slog.LevelDebug) {
		f.traced = began
		f.log.Debug("drawn", "pane", f.figures.Title, "player", player, "x", p.Pos.X, "y", p.Pos.Y,
			"driving", p.Driving(), "shooting", p.SinceShot < 0.5, "round", f.monitor.HUD.Status().Match.Round)
	}
}
