package server

import (
	"testing"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/protocol/protocoltest"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func identity(n byte) secure.Identity { return secure.IdentityFromSeed([32]byte{n}) }

func builtin(name string) *match.Match { return must(match.Load(name, rules.Deathmatch, 1)) }

// rig is a server on a virtual network, with real clients and with peers that send whatever a test likes.
type rig struct {
	*Server
	t       testing.TB
	network *link.Network
	plain   *protocoltest.Plain // if set, it makes the hosts
	players []*player
	raws    []*raw
}

type player struct {
	*client.Client
	host    protocol.Host
	frozen  bool
	input   rules.Input
	asked   int // for an input
	view    client.View
	chat    []wire.Chat
	replies []wire.AdminReply
}

type raw struct {
	protocol.Sender
	peer   link.Peer
	reason link.Reason
	gone   bool
	heard  []wire.Message
}

func start(t testing.TB, config Config) *rig {
	r := &rig{t: t, network: link.NewNetwork(1)}
	r.network.SetDefaultPath(link.Both(link.Conditions{Delay: 20 * time.Millisecond}))
	return r.serve(config)
}

func (r *rig) serve(config Config) *rig {
	if config.Match == nil {
		config.Match = builtin("arena")
	}
	config.WorkerTicks = 2
	r.Server = New(r.newHost(0), config)
	return r
}

func (r *rig) newHost(key byte) protocol.Host {
	if r.plain != nil {
		return r.plain.Host(key)
	}
	return r.secure(r.network.NewHost(), key)
}

func (r *rig) secure(host link.Host, key byte) *secure.Host {
	return protocol.Secure(host, identity(key), r.network.Now)
}

func (r *rig) dial(key byte, config client.Config) *player {
	p := &player{host: r.newHost(key)}
	config.Server = r.host.Addr()
	config.Pilot = func(*match.Match, rules.PlayerID) client.Pilot {
		return client.PilotFunc(func(*rules.World) rules.Input { p.asked++; return p.input })
	}
	config.Observers = append(config.Observers, client.Observer{
		Frame:    func(v *client.View) { p.view = *v },
		Said:     func(line *wire.Chat) { p.chat = append(p.chat, *line) },
		Answered: func(reply *wire.AdminReply) { p.replies = append(p.replies, *reply) },
	})
	p.Client = client.New(p.host, config)
	r.players = append(r.players, p)
	return p
}

func (r *rig) join(key byte, config client.Config) *player {
	r.t.Helper()
	p := r.dial(key, config)
	r.until("joining", func() bool { return p.view.Status == client.Playing })
	return p
}

func (r *rig) connect(key byte) *raw {
	p := &raw{Sender: protocol.Sender{Host: r.newHost(key)}}
	p.peer = must(p.Host.Connect(r.host.Addr()))
	r.raws = append(r.raws, p)
	r.run(20)
	return p
}

// seatRaw takes a slot for a peer that runs no client.
func (r *rig) seatRaw(key byte) (*raw, rules.PlayerID) {
	p := r.connect(key)
	p.say(&wire.Hello{Name: "Raw"})
	p.say(&wire.Ready{Match: r.MatchNumber()})
	r.run(10)
	return p, rules.PlayerID(lastHeard[*wire.Seat](p).Player)
}

func (p *raw) say(m wire.Message) { _ = p.Send(p.peer, link.Reliable, m) }

func lastHeard[M wire.Message](p *raw) (last M) {
	for _, m := range p.heard {
		if typed, ok := m.(M); ok {
			last = typed
		}
	}
	return last
}

func (r *rig) run(ticks rules.Tick) {
	for range ticks {
		r.network.Advance(match.TickPeriod)
		for _, p := range r.players {
			if !p.frozen {
				p.Poll(r.network.Now())
			}
		}
		for _, p := range r.raws {
			for event, ok := p.Host.Poll(0); ok; event, ok = p.Host.Poll(0) {
				if event.Kind == link.Received {
					p.heard = append(p.heard, must(new(wire.Decoder).DecodePacket(event.Data)))
				}
				p.gone, p.reason = event.Kind == link.Disconnected, event.Reason
			}
		}
		r.Poll()
		r.Tick()
	}
}

func (r *rig) until(what string, done func() bool) {
	r.t.Helper()
	for start := r.now; !done(); r.run(1) {
		if r.now-start > 60*rules.Second {
			r.t.Fatalf("a minute passed without %s", what)
		}
	}
}

func (r *rig) mustBeInStep(p *player) {
	r.t.Helper()
	report := p.Report()
	hash, _ := r.HashAt(report.ConfirmedTick)
	if p.Status() != client.Playing || report.ConfirmedHash != match.HashText(hash) || report.ConfirmedTick+20 < r.World().Tick() || report.Desyncs > 0 {
		r.t.Fatalf("at tick %d the client is %v (%v): %v", r.World().Tick(), p.Status(), p.Err(), report)
	}
}
