package play

import (
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/overlay"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/viewport"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// matchScreen is the screen of play, whoever runs the server.
type matchScreen struct {
	*app.App
	connection *connection
	viewport   *viewport.Viewport
	state      viewport.ClientState
	chat       chat
	rights     wire.Rights
	poll       poll

	// local marks a match against bots, which stands still beneath its menus.
	local, paused bool
	playtest      bool
	// trading says that the buy menu is open, which pauses nothing.
	trading        bool
	loadoutAskedAt rules.Tick
	// drill is set in the training course and on the firing range.
	drill *drill
	// resumed marks a saved game, which starts paused so that the player can get their bearings.
	resumed bool
	askTeam bool
	// invite is set while the player hosts.
	invite window.Screen
	// path, if set, says how the server is reached.
	path func() string
	// adminCommands are what the console completes after admin.
	adminCommands []string
	// saving outlives the menu that started it.
	saving     *app.Task[string]
	saveFailed bool
	// shown is how long the match has been played, for the hints at its start.
	shown time.Duration
	ended bool
}

func newMatch(a *app.App) *matchScreen {
	c := newConnection(a)
	return &matchScreen{App: a, connection: c, viewport: c.Viewport, chat: chat{muted: map[[32]byte]bool{}}}
}

func (*matchScreen) Name() string { return "match" }

// Close lets a save that is under way finish first.
func (m *matchScreen) Close() {
	if m.saving != nil {
		<-m.saving.Done
		if m.saving.Err != nil {
			m.Log.Warn("the match was not saved", "cause", m.saving.Err)
		}
	}
	m.connection.close()
}

func (m *matchScreen) Profiles() []*overlay.Profile {
	if m.local {
		return []*overlay.Profile{&m.connection.serverFigures, &m.connection.Figures}
	}
	return []*overlay.Profile{&m.connection.Figures}
}

// refresh takes in what the client has learnt since the last frame.
func (m *matchScreen) refresh(f *window.Frame) {
	m.connection.Astral.Store(f.Settings.Display.AstralBody)
	m.connection.deathReplay.Wanted.Store(f.Settings.Display.DeathReplay)
	state, said := m.connection.Read()
	if state.Seated && (!m.state.Seated || state.MapName != m.state.MapName) {
		m.Log.Debug("playing", "map", state.MapName)
	}
	m.state = state
	rights, open, answers := m.connection.requests.read(f.Now)
	if open.Question != m.poll.Question {
		m.Log.Debug("vote", "question", open.Question)
	}
	m.rights, m.poll = rights, open
	for _, answer := range answers {
		m.chat.add(chatLine{at: f.Now, text: answer, private: true})
	}
	for _, heard := range said {
		line := chatLine{at: f.Now, text: heard.Text}
		if heard.FromPlayer {
			status := m.viewport.HUD.Status()
			line.speaker, line.key, line.teamOnly = heard.Name, status.Member(rules.PlayerID(heard.Player)).Key, heard.TeamOnly
			line.colour = hud.TeamColour(m.Palette(), arena.Team(heard.Team))
		}
		m.chat.add(line)
		m.Log.Debug("chat", "name", line.speaker, "text", line.text, "muted", m.chat.muted[line.key])
	}
}

// everyFrame is what the match does in every frame, on top or not.
func (m *matchScreen) everyFrame(f *window.Frame, pause bool) {
	m.refresh(f)
	status := m.viewport.HUD.Status()
	m.keepLoadout(&status)
	// These lie below the kill feed and the minimap.
	f.LogArea.Y = 186
	f.ProfileArea.CutTop(180)
	f.ProfileArea.CutBottom(90)
	if pause != m.paused && (m.drill.setPaused(pause) || m.connection.postLocal(func(l *lab.Lab) { l.SetPaused(pause) })) {
		m.paused = pause
	}
	if saving := m.saving; saving.Finished() {
		if m.saving, m.saveFailed = nil, saving.Err != nil; m.saveFailed {
			m.Complain("Not saved", saving.Err)
		}
	}
	if running := m.connection.running; running.Finished() && !m.ended {
		m.ended = true
		f.Remove(m)
		if running.Err != nil {
			m.Complain("Disconnected", running.Err)
		}
	}
}

func (m *matchScreen) Covered(f *window.Frame) {
	m.everyFrame(f, !m.trading)
	m.connection.player.Rest(f)
}

func (m *matchScreen) Update(f *window.Frame) {
	u, player := f.UI, &m.connection.player
	m.everyFrame(f, false)
	u.PointerOnly()
	if !m.state.Seated && m.state.Status != client.Reconnecting {
		player.Rest(f)
		if title, share := joinProgress(&m.state, "Joining the next match"); app.DrawWaiting(f, title, "", share) {
			f.Remove(m)
		}
		return
	}

	m.connection.follow(f.Settings)
	m.promptVote(f)
	area := u.Bounds().Inset(14, 0)
	area.CutBottom(156)   // above the vital signs and the dashboard
	typing := m.chat.open // the last letters of a line may come in the frame that sends it
	if said := m.chat.update(f, ui.Rect{X: area.X, Y: area.H * 0.4, W: 420, H: area.H * 0.6}); said != "" {
		teamOnly := m.chat.teamOnly
		m.connection.post(func(c *client.Client) { c.Say(said, teamOnly) })
	}
	if typing || m.chat.open {
		f.CapturePointer = m.state.Team != arena.NoTeam // so that the aim is where it was afterwards
		player.Rest(f)
		return
	}
	switch {
	case f.In.Take("Escape", input.PadStart):
		f.Push(&pauseScreen{match: m})
	case m.state.Seated && f.In.Take(f.Settings.Keys.Armoury...):
		m.openArmoury(f.Now)
	case m.drill == nil && f.In.Take(f.Settings.Keys.Team...):
		f.Push(&teamScreen{m})
	case m.playtest && f.In.Take("F5"):
		f.Remove(m)
	}
	switch {
	case !m.state.Seated:
		player.Watch(f)
	case m.state.Watching:
		m.spectate(f)
	case m.connection.deathReplay.Playing():
		if f.In.Pressed(f.Settings.Keys.Dash...) {
			m.connection.deathReplay.Skip()
		}
		player.Play(f)
	case m.drill != nil:
		player.Play(f)
		m.coach(f)
	default:
		player.Play(f)
		m.showKeys(f)
	}
}

// showKeys shows the main keys for the first seconds of play.
func (m *matchScreen) showKeys(f *window.Frame) {
	const lesson = 15 * time.Second
	keys, label, r := &f.Settings.Keys, m.connection.player.KeyLabel, f.UI.Bounds().Inset(254, 12)
	hints := []ui.Hint{
		{Key: label(keys.Sprint), Does: "Sprint"}, {Key: label(keys.Dash), Does: "Dash"}, {Key: label(keys.Steady), Does: "Creep"},
		{Key: label(keys.Reload), Does: "Reload"}, {Key: label(keys.Grenade), Does: "Grenade"},
		{Key: label(keys.Scoreboard), Does: "Scores"}, {Key: label(keys.Map), Does: "Map"}, {Key: label(keys.Chat), Does: "Chat"},
	}
	if status := m.viewport.HUD.Status(); m.hasLoadout(&status) {
		hints = slices.Insert(hints, 0, ui.Hint{Key: label(keys.Armoury), Does: "Loadout"})
	}
	if m.shown += f.Elapsed; m.playtest {
		f.UI.Hints(r.CutBottom(28), ui.Hint{Key: "F5", Does: "Back to the editor"})
	} else if m.shown < lesson && !m.poll.Open {
		f.UI.Hints(r.CutBottom(28), hints...)
	}
}

// spectate lets the player choose whose eyes to look through.
func (m *matchScreen) spectate(f *window.Frame) {
	keys, player, status := &f.Settings.Keys, &m.connection.player, m.viewport.HUD.Status()
	player.Watch(f)
	if f.In.Pressed(keys.Right...) || f.In.Pressed(keys.Fire...) {
		m.connection.Watcher.Turn(1)
	}
	if f.In.Pressed(keys.Left...) || f.In.Pressed(keys.Sprint...) {
		m.connection.Watcher.Turn(-1)
	}
	title := "Spectating"
	hints := []ui.Hint{{Key: player.KeyLabel(keys.Sprint), Does: "Previous"}, {Key: player.KeyLabel(keys.Fire), Does: "Next"}}
	if m.state.Team == arena.NoTeam {
		hints = append(hints, ui.Hint{Key: player.KeyLabel(keys.Team), Does: "Join a team"})
	} else {
		title = "Back in the next round. Watching"
		f.CapturePointer, f.HideCursor = true, true
	}
	if m.poll.Open && !m.poll.yesOrNo() { // the ballot has this place
		return
	}
	r := f.UI.Bounds().Inset(254, 12)
	f.UI.Hints(r.CutBottom(28), hints...)
	f.UI.Label(r.CutBottom(34), strings.TrimSpace(title+" "+status.Member(status.Viewer).Name.String()), ui.Text(20, ui.White).Bold().Centred().Shadowed())
}

func (m *matchScreen) Draw(dst *ebiten.Image, f *window.Frame) {
	began, c := time.Now(), m.connection
	s := c.deathReplay.Draw(dst, f, m.viewport, hud.Frame{Keys: &f.Settings.Keys, KeyLabel: c.player.KeyLabel})
	if s == nil {
		h := hud.Frame{Pings: &m.state.Pings, Warning: m.state.Warning, Own: !m.state.Watching, Armoury: true}
		if next := c.nextMap.Load(); next != nil {
			h.NextMap = *next
		}
		m.drill.frame(&h)
		s = c.player.Draw(dst, f, m.viewport, f.HUD.Bounds(), h)
		c.Drew(s, began, m.state.Me)
	}
	if r := f.HUD.Bounds(); f.Settings.Display.NetGraph {
		c.Graph.Draw(f.HUD, r.CutBottom(viewport.NetGraphHeight+ui.Gap).Centred(min(560, r.W), viewport.NetGraphHeight))
	}
	if s != nil && !m.paused {
		m.Sound.Hear(s)
	}
}
