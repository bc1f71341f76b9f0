package client

import (
	"cmp"
	"time"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/netproto/link"
)

const (
	// restartPatience is how long a server that has said goodbye may take to come back. It may never,
	// so this is shorter than Config.Rejoin usually is.
	restartPatience = 20 * time.Second
	// redialPause keeps a client from hammering a server that turns it away at once.
	redialPause = 500 * time.Millisecond
)

// rejoin is the state of a client that has lost its connection, and is zero otherwise.
type rejoin struct {
	until, dialAt time.Time
	goodbye       *RefusedError // set if the server said that it was restarting
}

// refused takes the server's word on why it is hanging up.
func (c *Client) refused(why *RefusedError) {
	if why.Cause != wire.CauseRestart {
		c.end(link.Left, why)
		return
	}
	c.hangUp(link.Left)
	c.rejoin.goodbye = &RefusedError{wire.CauseShutdown, why.Text}
	c.lose(link.Restarting)
}

// lose dials again if the link or the server failed a player who was in a match.
func (c *Client) lose(reason link.Reason) {
	c.peer, c.connected = 0, false
	r := &c.rejoin
	// The server's own refusal may never be read: ENet drops unread messages once the server has hung up.
	shutDown := &RefusedError{wire.CauseShutdown, "The server has shut down."}
	patience := c.config.Rejoin
	if reason == link.Restarting {
		r.goodbye, patience = cmp.Or(r.goodbye, shutDown), min(patience, restartPatience)
	}
	if r.until.IsZero() && (c.tally.Joins > 0 || c.config.Insist) {
		r.until = c.now.Add(patience)
	}
	switch {
	case reason == link.Shutdown:
		c.end(reason, shutDown)
	case temporary(reason) && c.now.Before(r.until):
		c.log.Warn("reconnecting", "why", reason)
		c.leaveSeat()
		c.status, r.dialAt = Reconnecting, c.now.Add(redialPause)
	case temporary(reason) && r.goodbye != nil:
		c.end(reason, r.goodbye)
	default:
		c.end(reason, &LostError{reason})
	}
}

// temporary includes what a server answers while it is closing, or while all its players are coming back at once.
func temporary(reason link.Reason) bool {
	switch reason {
	case link.TimedOut, link.NoAnswer, link.TooSlow, link.Restarting, link.Full, link.Busy, link.TooManyConnections:
		return true
	default:
		return false
	}
}

func (c *Client) redial() {
	if c.status == Reconnecting && c.peer == 0 && !c.now.Before(c.rejoin.dialAt) {
		c.dial()
	}
}
