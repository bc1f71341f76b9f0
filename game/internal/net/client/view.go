package client

import (
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/profile"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// Status says how far a client has got.
type Status uint8

// The statuses.
const (
	Connecting  Status = iota
	Downloading        // the map
	Joining            // waiting for a seat and the state
	Playing
	Reconnecting // after the connection was lost in play
	Ended        // for good; see Client.Err
)

// String returns the status as a word.
func (s Status) String() string {
	return [...]string{"connecting", "downloading", "joining", "playing", "reconnecting", "ended"}[s]
}

// View is what a client has to show at one tick. It and its worlds are for
// reading, on the client's goroutine, until the observer returns.
type View struct {
	Status Status
	Err    error // why it has Ended
	// At is when the tick fell due.
	At time.Time
	// MapName is known from Downloading on, and Progress is the share of that map that has come.
	MapName  string
	Progress float64

	// The rest is set while Playing.
	Match *match.Match
	Me    rules.PlayerID
	// Predicted is the world to draw. Deaths, scores and rounds are read from Confirmed.
	Predicted, Confirmed *rules.World
	// Basis is the confirmed tick from which Predicted was stepped. See guess.Frame.
	Basis rules.Tick
	// Events are those to show since the last view. Each comes once.
	Events []rules.Event
	// Pings are the players' round trips as the server measures them.
	Pings [rules.MaxPlayers]time.Duration
	// Warning, unless empty, is a sentence about the link for the player.
	Warning string

	Figures Figures
}

// Figures is one tick's entry in the profiler.
type Figures struct {
	Times          profile.Times // needs Config.Stopwatch
	RollbackTicks  int
	CorrectionSize fixed.Metres
	OwnCorrection  fixed.Metres // the part that moved the player
	LateInputs     int          // learnt of in this tick
	Silence        rules.Tick   // since a turn was last confirmed
	Lag            rules.Tick   // from the confirmed tick to the newest input's
	RoundTrip      time.Duration
	// DownRate and UpRate are packets a second. They drop when the link queues.
	DownRate, UpRate int
	// These cover the last second.
	Loss             float64 // of snapshots, from 0 to 1
	DownKbit, UpKbit float64
}

// LostError is the end of a connection that the server did not explain.
type LostError struct{ Reason link.Reason }

func (e *LostError) Error() string { return e.Reason.String() }

// RefusedError is the server's reason for hanging up.
type RefusedError struct {
	Cause wire.Cause
	Text  string
}

func (e *RefusedError) Error() string {
	if e.Text == "" {
		return "the server refused the connection: " + e.Cause.String()
	}
	return e.Text
}

// show gives the observers this tick's view.
func (c *Client) show(at time.Time) {
	v := &c.view
	v.Status, v.Err, v.At, v.Progress = c.status, c.err, at, 1
	v.Match, v.Me, v.Predicted, v.Confirmed, v.Basis, v.Events, v.Warning = nil, rules.Nobody, nil, nil, 0, nil, ""
	if c.status == Ended {
		c.tally.silence = silence{tick: c.tally.ConfirmedTick}
	}
	v.Figures.Times, v.Figures.Silence = c.meter.Take(), c.tally.measureSilence(c.now)
	if c.status == Reconnecting {
		if v.Warning = "Connection lost: trying to rejoin"; c.rejoin.goodbye != nil {
			v.Warning = "The server has stopped: waiting for it to come back"
		}
	}
	if s := c.seat; c.status == Playing {
		v.Me, v.Warning, v.Figures.Lag = s.me, s.warning(), s.lag()
	}
	c.replica.fill(v)
	for _, o := range c.config.Observers {
		if o.Frame != nil {
			o.Frame(v)
		}
	}
	v.Figures.RollbackTicks, v.Figures.CorrectionSize, v.Figures.OwnCorrection, v.Figures.LateInputs = 0, 0, 0, 0
}

func (s *seat) warning() string {
	const silence, slow = 500 * time.Millisecond, 2 * rules.Second / 3
	switch {
	case s.Silence(s.now) > silence:
		return "Connection interrupted"
	case s.lag() > slow:
		return "Very high latency"
	case s.checker.Desync() != 0:
		return "Resynchronising"
	default:
		return ""
	}
}
