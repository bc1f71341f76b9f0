package play

import (
	"context"
	"hash/fnv"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/present/overlay"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/viewport"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// connection is the player's client, on a goroutine of its own, so that a slow
// or blocked window never holds up the network.
type connection struct {
	*viewport.Feed
	player      viewport.Player
	requests    requests
	deathReplay viewport.DeathReplay
	// running ends with the cause of the connection's end.
	running *app.Task[struct{}]

	// One of these is set once the client exists: a match against bots runs in a lab.
	remote atomic.Pointer[client.Client]
	local  atomic.Pointer[lab.Lab]
	// nextMap is set once a match against bots has ended, until the next has begun.
	nextMap atomic.Pointer[string]
	// serverFigures profile the server of a match against bots.
	serverFigures overlay.Profile

	// The player's settings when the connection was made, since its goroutine may not read them later.
	name, party string
	// shownName and shownParty are the settings as the window last saw them.
	shownName, shownParty string
	renamed               bool // since then, the settings count and not a name from the command line
	console               *overlay.Log
	// session, unless nil, records the client.
	session *capture.Recording
	log     *slog.Logger
}

func newConnection(a *app.App) *connection {
	return &connection{
		Feed: viewport.NewFeed(a, "Client"), serverFigures: overlay.Profile{Title: "Server"},
		name: a.Settings.Name, party: a.Settings.Party, shownName: a.Settings.Name, shownParty: a.Settings.Party,
		console: a.Console.Log, session: a.Session, log: a.Log,
	}
}

// start runs play, which prepares a client and runs it until it ends or ctx does.
func (c *connection) start(ctx context.Context, play func(context.Context) error) {
	c.running = app.StartTask(ctx, func(ctx context.Context) (struct{}, error) { return struct{}{}, play(ctx) })
}

// configure puts the player at a client's controls and its views on the screen.
func (c *connection) configure(config *client.Config, wallTime func(time.Time) time.Time) {
	config.Name, config.Party, config.Stopwatch = c.name, partyNumber(c.party), time.Now
	config.Pilot = func(*match.Match, rules.PlayerID) client.Pilot {
		return client.PilotFunc(func(*rules.World) rules.Input { return c.player.Take(time.Now()) })
	}
	config.Observers = append(config.Observers, c.deathReplay.Observer(wallTime), c.requests.observer(), client.Observer{
		Frame: func(v *client.View) { c.Show(v, wallTime(v.At)) },
		Said:  c.Hear,
		Answered: func(reply *wire.AdminReply) {
			if reply.Text != "" {
				c.console.Print(reply.Text)
			}
			c.log.Debug("admin reply", "text", reply.Text)
		},
	})
	if c.session != nil {
		config.Observers = append(config.Observers, capture.Client(c.session.Writer))
	}
}

// follow tells the server when the player changes their name or party in the settings.
func (c *connection) follow(s *settings.Store) {
	if s.Name == c.shownName && s.Party == c.shownParty {
		return
	}
	name, party := c.name, partyNumber(s.Party)
	if c.renamed = c.renamed || s.Name != c.shownName; c.renamed {
		name = s.Name
	}
	c.shownName, c.shownParty = s.Name, s.Party
	c.post(func(c *client.Client) { c.Rename(name, party) })
}

func partyNumber(word string) uint32 {
	if word = strings.ToLower(strings.TrimSpace(word)); word == "" {
		return 0
	}
	hash := fnv.New32a()
	hash.Write([]byte(word))
	return hash.Sum32() | 1
}

// post has the client do something, on its own goroutine.
func (c *connection) post(do func(*client.Client)) {
	if remote := c.remote.Load(); remote != nil {
		remote.Post(do)
	}
	c.postLocal(func(l *lab.Lab) { do(l.Client(0)) })
}

// postLocal does something to a match against bots, and nothing to any other.
func (c *connection) postLocal(do func(*lab.Lab)) bool {
	local := c.local.Load()
	return local != nil && local.Post(do)
}

// close leaves the server, and waits until it has been told.
func (c *connection) close() {
	c.running.Abandon()
	<-c.running.Done
	c.Viewport.Close()
}
