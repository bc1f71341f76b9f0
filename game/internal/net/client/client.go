package client

import (
	"cmp"
	"fmt"
	"log/slog"
	"time"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/profile"
	"hypersomnia/netproto/link"
)

// Client is one player's end of a connection. It takes the player from dialling
// to playing, and back again when the link fails or the match changes.
type Client struct {
	*shared
	replica Replica
	seat    *seat // nil while the client holds no slot
	decoder wire.Decoder
	posted  chan func(*Client)

	status   Status
	err      error
	rejoin   rejoin
	nextIdle time.Time // of the next view while no match's clock runs
}

// shared is what all the parts of a client use.
type shared struct {
	connection
	log     *slog.Logger
	now     time.Time
	welcome wire.Welcome // of the present match

	throttles throttles
	tally     tally
	traffic   traffic
	meter     profile.Meter
	view      View
}

// New starts to connect through a host, which the caller still polls and closes.
func New(host protocol.Host, config Config) *Client {
	const postedCalls = 256
	c := &Client{
		shared: &shared{connection: newConnection(host, config), log: config.Log, meter: profile.Meter{Now: config.Stopwatch}},
		posted: make(chan func(*Client), postedCalls),
	}
	if c.log == nil {
		c.log = slog.New(slog.DiscardHandler)
	}
	most := cmp.Or(config.Rate, protocol.FullRate)
	c.throttles = throttles{newThrottle(most), newThrottle(most)}
	if config.NewReplica == nil {
		config.NewReplica = newSimulator
	}
	c.replica = config.NewReplica(c)
	c.dial()
	return c
}

// Status says how far the client has got.
func (c *Client) Status() Status { return c.status }

// Err says why the client has Ended: a *LostError, a *RefusedError, the error of
// Config.Trust, or what was wrong with the server's data. It is nil after Close.
func (c *Client) Err() error { return c.err }

// Poll handles every event that the host has ready, and then updates.
func (c *Client) Poll(now time.Time) {
	for event, ok := c.host.Poll(0); ok; event, ok = c.host.Poll(0) {
		c.Handle(now, event)
	}
	c.Update(now)
}

// Handle takes one event from the host.
func (c *Client) Handle(now time.Time, event link.Event) {
	c.now = now
	switch {
	case event.Peer != c.peer:
	case event.Kind == link.Connected:
		if err := c.greet(now, c.tally.Joins > 0); err != nil {
			c.end(link.Left, err)
		}
	case event.Kind == link.Disconnected:
		c.lose(event.Reason)
	default:
		m, err := c.decoder.DecodePacket(event.Data)
		if err == nil {
			c.tap(Packet{Message: m, Channel: event.Channel})
		}
		if err != nil || !c.dispatch(m, event.Channel) {
			c.tally.Malformed++
		}
	}
}

// Due returns when Update next has work, unless an event comes first.
func (c *Client) Due() time.Time {
	if c.status == Playing {
		return c.seat.Due()
	}
	return c.nextIdle
}

// Update does what is due: at most one tick's view, however long it has been.
func (c *Client) Update(now time.Time) {
	if c.now = now; c.tally.dialledAt.IsZero() {
		c.tally.dialledAt = now
	}
	if c.redial(); c.status == Playing {
		c.play()
	} else if !now.Before(c.nextIdle) {
		c.nextIdle = now.Add(match.TickPeriod)
		c.show(now)
	}
}

// play is one frame: confirm the server's turns, correct the prediction, act, send, and show the result.
func (c *Client) play() {
	s := c.seat
	due, ok := s.Take(c.now)
	if !ok {
		return
	}
	c.replica.confirm()
	stats := c.stats()
	if c.status != Playing || !s.Steer(c.now, stats.RoundTrip) {
		return
	}
	c.replica.predict()
	s.speak(stats.RoundTrip)
	c.host.Flush()
	c.traffic.measure(c.now, stats, &c.view.Figures)
	c.show(due)
}

// Close leaves the server.
func (c *Client) Close() {
	if c.status != Ended {
		c.end(link.Left, nil)
	}
}

// Reopen dials again after Close, as a player who comes back. The report goes on counting.
func (c *Client) Reopen() {
	if c.status == Ended {
		c.status, c.err, c.rejoin, c.tally.dialledAt = Connecting, nil, rejoin{}, time.Time{}
		c.dial()
	}
}

func (c *Client) dial() {
	var err error
	if c.peer, err = c.host.Connect(c.config.Server); err != nil {
		c.end(link.Left, fmt.Errorf("connecting to %s: %w", c.config.Server, err))
	}
}

// getReady asks for a seat.
func (c *Client) getReady() {
	c.status = Joining
	c.ask(c.now, &wire.Ready{Match: c.welcome.Match})
}

func (c *Client) startPlaying(m *match.Match) {
	c.seat.start(m)
	c.status, c.rejoin = Playing, rejoin{}
	if c.tally.Joins++; c.tally.Joins == 1 {
		c.tally.JoinMS = c.now.Sub(c.tally.dialledAt).Milliseconds()
	}
	c.traffic.resume(c.now, c.stats())
}

func (c *Client) leaveSeat() {
	if c.seat = nil; c.status == Playing {
		c.status = Joining
	}
	c.replica.leave()
}

// fail ends the connection because the server sent something unusable.
func (c *Client) fail(err error) {
	c.end(link.BadData, fmt.Errorf("the server sent bad data: %w", err))
}

func (c *Client) end(reason link.Reason, err error) {
	c.leaveSeat()
	c.hangUp(reason)
	c.status, c.err = Ended, err
}
