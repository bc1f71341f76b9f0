package client

import (
	"fmt"
	"log/slog"
	"time"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/profile"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

// Client is one player's end of a connection.
type Client struct {
	config  Config
	host    *secure.Host
	sender  protocol.Sender
	decoder wire.Decoder
	log     *slog.Logger
	posted  chan func(*Client)

	now      time.Time
	nextIdle time.Time // of the next view while no match's clock runs
	status   Status
	err      error

	peer      link.Peer // zero when there is none
	connected bool
	serverKey secure.PublicKey
	visit     [8]byte   // from the first connection's binding
	lostAt    time.Time // zero unless rejoining
	askedAt   time.Time // when the last request of the join was sent
	roundTrip time.Duration

	welcome  wire.Welcome
	mapName  string
	download []byte
	match    *match.Match
	seat     *seat
	witness  witness

	tally   tally
	traffic traffic
	meter   profile.Meter
	view    View
}

// New starts to connect through a host, which the caller still polls and closes.
func New(host *secure.Host, config Config) *Client {
	const postedCalls = 256
	c := &Client{
		config: config, host: host, sender: protocol.Sender{Host: host}, log: config.Log,
		posted: make(chan func(*Client), postedCalls), meter: profile.Meter{Now: config.Stopwatch},
	}
	if c.log == nil {
		c.log = slog.New(slog.DiscardHandler)
	}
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
	for {
		event, ok := c.host.Poll(0)
		if !ok {
			break
		}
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
		c.greet()
	case event.Kind == link.Disconnected:
		c.lose(event.Reason)
	default:
		if m, err := c.decoder.DecodePacket(event.Data); err != nil || !c.dispatch(m, event.Channel) {
			c.tally.malformed++
		}
	}
}

// Due returns when Update next has work, unless an event comes first.
func (c *Client) Due() time.Time {
	if c.status == Playing {
		return c.seat.clock.Due()
	}
	return c.nextIdle
}

// Update does what is due: at most one tick's view, however long it has been.
func (c *Client) Update(now time.Time) {
	c.now = now
	if c.status == Playing {
		c.play()
	} else if !now.Before(c.nextIdle) {
		c.nextIdle = now.Add(match.TickPeriod)
		c.show(now)
	}
}

// Close leaves the server.
func (c *Client) Close() {
	if c.status != Ended {
		c.end(link.Left, nil)
	}
}

func (c *Client) dial() {
	var err error
	if c.peer, err = c.host.Connect(c.config.Server); err != nil {
		c.end(link.Left, fmt.Errorf("connecting to %s: %w", c.config.Server, err))
	}
}

// lose dials again if the link failed a player who was in a match.
func (c *Client) lose(reason link.Reason) {
	c.peer, c.connected = 0, false
	if reason == link.Shutdown {
		// A server doesn't wait for a busy client, and ENet drops its unread goodbye on hearing it hang up.
		c.end(reason, &RefusedError{wire.CauseShutdown, "The server has shut down."})
		return
	}
	if c.lostAt.IsZero() && (c.tally.seatings > 0 || c.config.Insist) {
		c.lostAt = c.now
	}
	passing := reason == link.TimedOut || reason == link.NoAnswer || reason == link.TooSlow
	if !passing || c.lostAt.IsZero() || c.now.Sub(c.lostAt) >= c.config.Rejoin {
		c.end(reason, &LostError{reason})
		return
	}
	c.log.Warn("reconnecting", "why", reason)
	c.leaveSeat()
	c.status = Reconnecting
	c.dial()
}

// fail ends the connection because the server sent something unusable.
func (c *Client) fail(err error) {
	c.end(link.BadData, fmt.Errorf("the server sent bad data: %w", err))
}

func (c *Client) end(reason link.Reason, err error) {
	c.leaveSeat()
	if c.peer != 0 {
		c.host.Disconnect(c.peer, reason)
		c.host.Flush()
	}
	c.peer, c.connected, c.download = 0, false, nil
	c.status, c.err = Ended, err
}

// send drops a message when there is no connection; its end is reported as an event.
func (c *Client) send(channel link.Channel, m wire.Message) {
	if c.connected {
		_ = c.sender.Send(c.peer, channel, m)
	}
}
