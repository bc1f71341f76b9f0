package lab

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/run/lab/cheat"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/saved"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

const (
	// workerTicks is how long the server's worker takes on the virtual transport.
	workerTicks = 2
	// rejoin outlasts any outage that somebody would sit through.
	rejoin = 10 * time.Minute
	// largeCorrection is the size from which a correction is logged at the ordinary level.
	largeCorrection = fixed.Metre
)

// Lab is a server with its clients.
type Lab struct {
	config  Config
	log     *slog.Logger
	network *network
	host    *secure.Host
	server  *server.Server
	clients []*linkedClient

	elapsed time.Duration // on the lab's own clock
	ticks   rules.Tick    // likewise
	debt    rules.Tick    // ticks that the server has yet to run after a stall
	stalled rules.Tick    // until when the server is

	count    count
	timeline timeline
	problems []string   // of the expectations so far
	interval rules.Tick // of the clients' series

	posted  chan func(*Lab)
	paused  bool
	steps   int // owed while paused
	pauseOn fixed.Metres
	epoch   time.Time // the wall-clock time at which the lab's clock would have read zero
}

// linkedClient is one client with its link.
type linkedClient struct {
	*client.Client
	host *secure.Host
	link layers

	absent  bool
	stalled rules.Tick // until when
	fault   func(*rules.World) bool
	planted int // faults
	// shift turns a tick of the client's match into the run's. Sent is the tick of its last input.
	shift, sent rules.Tick
	match       [16]byte
	player      rules.PlayerID
	script      playback
	meter       meter
	fix         client.Correction // the last, as the run counts
}

// New sets up a lab. Its clock starts with the first Step or Run. Close it afterwards.
func New(config Config) (*Lab, error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	const postedCalls = 256
	l := &Lab{config: config, log: config.Log, posted: make(chan func(*Lab), postedCalls), interval: firstInterval}
	if l.log == nil {
		l.log = slog.New(slog.DiscardHandler)
	}
	var err error
	if l.network, err = newNetwork(config.Transport, config.Seed); err != nil {
		return nil, err
	}
	l.host = protocol.Secure(l.network.server, config.ServerIdentity(), l.Now)
	l.server = server.New(l.host, l.serverConfig())
	for range config.Clients {
		if _, err := l.AddClient(); err != nil {
			l.Close()
			return nil, err
		}
	}
	l.begin()
	return l, nil
}

func (l *Lab) serverConfig() server.Config {
	c := &l.config
	match := *c.Match
	config := server.Config{
		Match: &match, World: c.World, SyncState: c.SyncState, Bots: c.Bots, Skill: c.Skill,
		Stopwatch: l.stopwatch(), Log: l.log,
	}
	if c.Transport == Virtual {
		config.WorkerTicks = workerTicks
	}
	if match.ID == [16]byte{} {
		match.ID = l.matchID(match.Setup)
	}
	for index := range c.Clients {
		config.Seats = append(config.Seats, c.ClientIdentity(index).Public())
	}
	if c.Server != nil {
		c.Server(&config)
	}
	config.Observers = append(config.Observers, server.Observer{Began: l.count.begin, Applied: l.applied})
	return config
}

// matchID returns zero, for the server to draw one, unless the run must be repeatable.
func (l *Lab) matchID(setup *rules.Setup) (id [16]byte) {
	if l.config.Transport == Virtual && !l.config.RealTime {
		secret := l.config.derive("match", setup.Seed)
		copy(id[:], secret[:])
	}
	return id
}

// AddClient connects one more client, and returns its index. One that comes after
// New joins in mid-match, and takes any free slot.
func (l *Lab) AddClient() (index int, err error) {
	inner, err := l.network.newHost()
	if err != nil {
		return 0, err
	}
	c := &l.config
	index = len(l.clients)
	log := l.log.With("client", index)
	b := &linkedClient{host: protocol.Secure(inner, c.ClientIdentity(index), l.Now), script: playback{moves: c.Scripts[index]}}
	config := client.Config{
		Server: l.network.address, Name: fmt.Sprintf("Client %d", index), Rejoin: rejoin, Insist: true,
		LoadMap:   func([sha256.Size]byte) []byte { return l.server.Match().MapFile },
		Explain:   c.Explain,
		Observers: []client.Observer{l.observe(b, log)},
		Hooks:     client.Hooks{Alter: func(w *rules.World) bool { return b.fault != nil && b.fault(w) }},
		Stopwatch: l.stopwatch(), Log: log,
	}
	if index == 0 && c.FaultAt != 0 {
		b.fault, b.planted = cheat.FaultAt(c.FaultAt), 1
	}
	c.player(index).Seat(&config)
	if c.Client != nil {
		c.Client(index, &config)
	}
	if c.Hands != nil || len(b.script.moves) > 0 {
		config.Pilot = l.steer(index, b, config.Pilot)
	}
	l.clients = append(l.clients, b)
	path, own := c.Paths[index]
	if !own {
		path = c.Path
	}
	l.SetPath(index, path)
	b.Client = client.New(b.host, config)
	return index, nil
}

// BotPilot returns a client.Config.Pilot that puts a bot at the controls. It sees only that client's predicted world.
func BotPilot(skill bot.Skill) func(*match.Match, rules.PlayerID) client.Pilot {
	return func(m *match.Match, me rules.PlayerID) client.Pilot {
		return bot.New(bot.NewAtlas(m.Setup), me, skill, m.Setup.Seed)
	}
}

func (l *Lab) stopwatch() func() time.Time {
	if l.config.Profile {
		return time.Now
	}
	return nil
}

func (l *Lab) observe(b *linkedClient, log *slog.Logger) client.Observer {
	return client.Observer{
		Began: func(m *match.Match, me rules.PlayerID, _ *rules.World) {
			b.match, b.player, b.shift, b.sent = m.ID, me, l.count.shifts[m.ID], 0
		},
		Sent: func(tick rules.Tick, _ match.Control) {
			if b.sent = tick; b.match == l.server.Match().ID {
				l.count.reach(tick + b.shift)
			}
		},
		Frame: func(v *client.View) { b.meter.frame(v, b.shift, l.ticks) },
		Corrected: func(fix *client.Correction) {
			b.fix = fix.Shifted(b.shift)
			b.meter.corrected(&b.fix, l.ticks)
			l.corrected(log, &b.fix)
		},
	}
}

func (l *Lab) corrected(log *slog.Logger, fix *client.Correction) {
	level := slog.LevelDebug
	if fix.Size >= largeCorrection || fix.Cause == guess.Desync {
		level = slog.LevelInfo
	}
	if log.Enabled(context.Background(), level) {
		log.Log(context.Background(), level, "correction at "+fix.String())
	}
	if l.pauseOn > 0 && (fix.Size >= l.pauseOn || fix.Cause == guess.Desync) {
		l.SetPaused(true)
	}
}

// Server returns the lab's server.
func (l *Lab) Server() *server.Server { return l.server }

// Client returns one of the clients.
func (l *Lab) Client(index int) *client.Client { return l.clients[index].Client }

// Path returns the conditions of a client's link.
func (l *Lab) Path(index int) link.Path { return l.clients[index].link.now }

// Shift returns what turns a tick of a client's match into one of the run, as its recording counts them.
func (l *Lab) Shift(index int) rules.Tick { return l.clients[index].shift }

// SetPath changes the conditions of a client's link, and ends the events that were changing them.
func (l *Lab) SetPath(index int, path link.Path) {
	b := l.clients[index]
	b.link = layers{base: path, now: path}
	l.network.SetPath(b.host.Addr(), path)
}

// Save returns the server's match as it stands, sharing nothing that changes.
func (l *Lab) Save() *saved.Game {
	match := *l.server.Match()
	match.ID = [16]byte{}
	return &saved.Game{Match: &match, World: l.server.World().Clone(), Skill: l.config.Skill}
}

// Close ends the match for the observers, and frees the hosts. The server's world can still be read.
func (l *Lab) Close() {
	l.server.Close("The lab has closed.")
	for _, b := range l.clients {
		b.Close()
	}
	if l.network.relay == nil {
		return
	}
	// Each socket waits a moment for its goodbyes to be heard, so they close together.
	var closing sync.WaitGroup
	closing.Go(l.host.Close)
	for _, b := range l.clients {
		closing.Go(b.host.Close)
	}
	closing.Wait()
	l.network.relay.Close()
}
