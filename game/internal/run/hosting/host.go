package hosting

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"net/netip"
	"strconv"
	"syscall"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/hosting/admin"
	"hypersomnia/game/internal/run/hosting/agones"
	"hypersomnia/game/internal/run/hosting/bans"
	"hypersomnia/game/internal/run/hosting/hostconfig"
	"hypersomnia/game/internal/run/hosting/teamkill"
	"hypersomnia/game/internal/run/hosting/web"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/rtc"
	"hypersomnia/netproto/secure"
)

const (
	// spareConnections are for admins' tools, for refusals, and for a player whose old connection lingers.
	spareConnections = 32
	// datagramRate leaves room for acknowledgements above server.MessageRate.
	datagramRate = 1000
)

// Options describe a Server. Only Config is required.
type Options struct {
	Config hostconfig.Config
	// Reload, if set, reads the settings again for the admin command.
	Reload func() (hostconfig.Config, error)
	// Ticks, unless zero, stops the server after so many.
	Ticks uint64
	// Record says where to record. It is automatic only if Config.Record allows it.
	Record capture.Target
	// Match and World, if set, replace the first match of the rotation.
	Match *match.Match
	World *rules.World
	// Site, if set, replaces the browser game's files.
	Site fs.FS
	// Goodbye is what players are told when the server stops.
	Goodbye string
	// MayRestart has players wait for the server when it stops before Ticks have passed,
	// and has it play on from a backup that they were in a moment ago.
	MayRestart bool
	// Agones follows the lifecycle of that sidecar.
	Agones bool
	Log    *slog.Logger
}

// Server is a running server. Its exported methods are safe for concurrent use.
type Server struct {
	web         *web.Server
	announcer   *lists.Announcer
	stop        context.CancelFunc
	done        chan struct{}
	addr        netip.AddrPort
	fingerprint secure.Fingerprint
	report      Report
}

// Start binds the port and serves until ctx ends, Options.Ticks have passed, Stop is called, or the server is drained.
func Start(ctx context.Context, o Options) (*Server, error) {
	h, err := open(o)
	if err != nil {
		return nil, err
	}
	return h.start(ctx), nil
}

func (h *hosting) start(ctx context.Context) *Server {
	ctx, stop := context.WithCancel(ctx)
	s := &Server{stop: stop, done: make(chan struct{}), addr: h.socket.Addr(), fingerprint: h.identity.Public().Fingerprint()}
	s.web, s.announcer = h.web, h.announcer
	go func() {
		defer close(s.done)
		defer stop()
		if h.sidecar != nil {
			h.sidecar.Start()
			defer h.sidecar.Shutdown()
		}
		if h.config.Scan {
			defer h.startScanning(ctx)()
		}
		h.serve(ctx)
		s.report = h.close()
	}()
	return s
}

// Addr returns the address that the server is bound to.
func (s *Server) Addr() netip.AddrPort { return s.addr }

// Fingerprint returns that of the server's key.
func (s *Server) Fingerprint() secure.Fingerprint { return s.fingerprint }

// Wait returns once the server has stopped.
func (s *Server) Wait() Report {
	<-s.done
	return s.report
}

// Stop tells the players, closes everything, and returns when that is done.
func (s *Server) Stop() Report {
	s.stop()
	return s.Wait()
}

// Identity returns the key of this machine's servers, making it on first use.
func Identity() (secure.Identity, error) { return secure.LoadIdentity(userfiles.Config("server.key")) }

// hosting is all that the serving goroutine owns.
type hosting struct {
	options  Options
	config   hostconfig.Config
	log      *slog.Logger
	identity secure.Identity
	started  time.Time

	browsers  *rtc.Server
	web       *web.Server // nil when off
	announcer *lists.Announcer

	socket *enet.Host
	secure *secure.Host
	game   *server.Server

	archive  *capture.Archive
	gate     *gate
	refusals refusalLog
	book     *bans.Book
	audit    *admin.Audit
	console  *admin.Console
	rotation *rotation
	loading  *loading // nil unless a map is on its way
	bots     int      // as last set by the settings or an admin
	instance discovery.Tag
	maps     []string // as of mapsAt
	mapsAt   time.Time
	backups  backups

	known     [rules.MaxPlayers]acquaintance
	ungreeted map[secure.PublicKey]bool // admitted, and owed the message of the day
	polls     polls
	teamKills teamkill.Tally

	sidecar   *agones.Sidecar // nil without Agones
	drainedAt time.Time       // when draining was asked for
	done      bool

	monitor *monitor
	timing  tickTimes
	played  match.Report // of finished matches
}

// open does all that can fail. Files come before sockets, so a mistake in one leaves nothing to undo.
func open(o Options) (h *hosting, err error) {
	h = &hosting{options: o, config: o.Config, log: cmp.Or(o.Log, slog.New(slog.DiscardHandler)), started: time.Now(), bots: o.Config.Bots}
	if err := h.config.Check(); err != nil {
		return nil, err
	}
	if o.Agones {
		if h.sidecar, err = agones.New(h.log); err != nil {
			return nil, err
		}
	}
	if h.identity, err = Identity(); err != nil {
		return nil, err
	}
	if h.book, err = bans.Open(userfiles.Data("bans.toml")); err != nil {
		return nil, err
	}
	h.rotation = newRotation(&h.config)
	if err := tryStages(h.rotation.besides(h.rotation.stages[:1])); err != nil { // the first is loaded next
		return nil, err
	}
	first := loadFirst(h.rotation.ahead(), h.rotation.limits, nil)
	if first.passed != nil {
		return nil, first.passed
	}
	h.rotation.enter(first.stage, first.tried)
	if err := h.listen(); err != nil {
		return nil, err
	}

	o.Record.Automatic, o.Record.Log = o.Record.Automatic && h.config.Record, h.log
	o.Record.Label = strconv.Itoa(int(h.socket.Addr().Port()))
	if h.archive, err = capture.OpenArchive(o.Record, h.identity); err != nil {
		h.secure.Close()
		h.closeBrowsers()
		h.monitor.close()
		return nil, err
	}

	h.instance = discovery.Tag(rand.Uint64())
	h.gate = newGate(&h.config, h.book, h.identity.Public(), h.perAddress())
	h.refusals.log, h.polls.hosting, h.ungreeted = h.log, h, map[secure.PublicKey]bool{}
	h.audit = admin.NewAudit(userfiles.Data("audit.log"), h.log, time.Now)
	h.console = admin.New(h, h.book, h.audit, time.Now)
	skill, _ := bot.ParseSkill(h.config.BotSkill) // checked above
	h.backups.path, h.backups.skill = backupPath(h.socket.Addr()), skill
	if o.MayRestart && !o.Agones && o.Match == nil {
		o.Match, o.World = h.resume()
	}
	h.game = server.New(h.secure, server.Config{
		Match: cmp.Or(o.Match, first.match), World: o.World, RequireSignatures: h.config.RequireSignatures,
		SyncState: h.config.Sync == "state", Skill: skill, Log: h.log,
		BackupTicks: backupTicks, Backup: h.backups.write,
		Admit: h.admit, Muted: h.muted, Command: h.command,
		Observers: []server.Observer{h.archive.Observer(), {
			Preparing: h.warnOfPiles, Began: func(*match.Match, *rules.World) { h.polls.mapChanged() },
			Applied: h.judgeKills, Ended: h.countMatch,
			Seated: func(id rules.PlayerID) { h.known[id].seated = true },
		}},
	})
	h.announcer = h.announce()
	h.housekeep()
	return h, nil
}

// perAddress returns the limit on connections from one address. On loopback, where all share one, there is none.
func (h *hosting) perAddress() int {
	if addr, _ := discovery.ParseListen(h.config.Listen); addr.Addr().IsLoopback() {
		return 0
	}
	return h.config.ConnectionsPerAddress
}

const addressInUseOnWindows = syscall.Errno(10048) // WSAEADDRINUSE

func (h *hosting) listen() (err error) {
	addr, _ := discovery.ParseListen(h.config.Listen) // checked by open
	limits := enet.Config{Addr: addr, Accept: rules.MaxPlayers + spareConnections, PerAddress: h.perAddress(), DatagramRate: datagramRate}
	if h.socket, err = enet.Listen(limits); errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, addressInUseOnWindows) {
		return fmt.Errorf("UDP port %d is taken, perhaps by another server; choose another: %w", addr.Port(), err)
	} else if err != nil {
		return err
	}
	if h.monitor, err = newMonitor(h.config.Metrics, h.log); err != nil {
		h.socket.Close()
		return err
	}
	if err := h.welcomeBrowsers(limits); err != nil {
		h.socket.Close()
		h.monitor.close()
		return err
	}
	h.secure = protocol.Secure(h.socket, h.identity, time.Now)
	protocol.TellFirstRelease(h.secure)
	h.log.Info("listening", "address", h.socket.Addr(), "fingerprint", h.identity.Public().Fingerprint(), "name", h.config.Title())
	if len(h.config.Lists) == 0 { // otherwise there will be an invite
		for _, line := range discovery.Invite(h.socket.Addr()).Lines() {
			h.log.Info(line)
		}
	}
	h.logLink()
	return nil
}

func (h *hosting) close() Report {
	h.sayGoodbye()
	h.archive.Close()
	h.announcer.Close()
	h.secure.Close()
	h.closeBrowsers()
	h.monitor.close()
	h.refusals.flush()
	h.log.Info("stopped", "ticks", h.game.Stats().Ticks)
	return h.summary()
}

func (h *hosting) warnOfPiles(m *match.Match) {
	if piles := m.Setup.Map.Piles(); len(piles) > 0 {
		h.log.Warn("the map may slow the server", "map", m.Setup.Map.Name, "piles", len(piles), "first", piles[0].Text)
	}
}
