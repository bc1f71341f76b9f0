package client

import (
	"crypto/sha256"
	"log/slog"
	"net/netip"
	"time"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
	"hypersomnia/prediction"
)

// Config describes a Client. Only Server is required.
type Config struct {
	Server netip.AddrPort
	Name   string
	// Party is the same for friends who want to stay in one team; 0 is none.
	Party    uint32
	Password string
	// Trust may refuse the server's key, before anything is told to it.
	Trust func(secure.PublicKey) error

	// Pilot returns the controls for a match, each time the client is seated. Without it the player stands still.
	Pilot func(m *match.Match, me rules.PlayerID) Pilot

	// LoadMap returns a cached map's file, or nil. A damaged one is downloaded again.
	LoadMap func(hash [sha256.Size]byte) []byte
	// StoreMap caches a downloaded map's file, once it has been checked.
	StoreMap func(hash [sha256.Size]byte, file []byte) error

	// Rate, unless zero, is the most packets a second each way: one of the protocol's steady rates.
	Rate int
	// Rejoin is how long to keep dialling after the connection is lost in play.
	Rejoin time.Duration
	// Insist applies Rejoin to the first connection too, which otherwise fails within seconds.
	Insist bool
	// Explain finds the entity and field of each correction, for the price of a step.
	Explain bool
	// NewReplica, unless nil, replaces the simulation. See Drone.
	NewReplica func(*Client) Replica
	Hooks      Hooks

	Observers []Observer
	// Stopwatch, if set, is the clock of the profiler.
	Stopwatch func() time.Time
	Log       *slog.Logger
}

// Hooks let the lab and tests listen in, and make a client misbehave. Any function may be nil.
type Hooks struct {
	// NewPacer replaces the input clock.
	NewPacer func(period time.Duration, first prediction.Tick, now time.Time) prediction.Pacer
	// Alter may change the confirmed world after each step, before it is hashed. It reports whether it did.
	Alter func(confirmed *rules.World) bool
	// Drop reports whether to withhold a message from the server.
	Drop func(wire.Message) bool
	// Tap sees each message that is sent or received. It must copy what it keeps.
	Tap func(Packet)
}

// Packet is one message on its way.
type Packet struct {
	Up      bool // to the server
	Channel link.Channel
	Message wire.Message
}

// Pilot is the source of a player's inputs: the keyboard, or a bot.
type Pilot interface {
	// Input returns what is held during the predicted world's next step. It is called once a tick.
	Input(predicted *rules.World) rules.Input
}

// PilotFunc makes a Pilot of a function.
type PilotFunc func(predicted *rules.World) rules.Input

// Input calls f.
func (f PilotFunc) Input(predicted *rules.World) rules.Input { return f(predicted) }

// Observer follows a client. Any function may be nil. They may call the client's
// methods, except Handle, Update and Close, and must copy what they keep.
type Observer struct {
	// Frame is called once a tick, whatever the status, with what there is to show.
	Frame func(*View)
	// Said is called with each line of chat.
	Said func(*wire.Chat)
	// Answered is called with the reply to each Admin, in order.
	Answered func(*wire.AdminReply)
	// Polled is called when a vote opens, changes or closes, and Granted with what the player may ask of the server.
	Polled  func(*wire.Poll)
	Granted func(*wire.Rights)
	// Corrected is called after each rollback.
	Corrected func(*Correction)

	// Began is called with the first confirmed state, each time the client is seated.
	Began func(m *match.Match, me rules.PlayerID, confirmed *rules.World)
	// Applied is then called for every later turn, in order and with no gaps,
	// with the confirmed world that it led to.
	Applied func(*match.Turn, *rules.World, []rules.Event)
	// Desynced says that the confirmed world is wrong, since some tick after agreed.
	// The turns go on, and are right.
	Desynced func(agreed rules.Tick)
	// Repaired says that the confirmed world was replaced by the true one of the same tick.
	Repaired func(confirmed *rules.World)
	// Sent is called with the player's own input for each tick, in order. Ticks
	// that the server confirms before the clock reaches them are left out.
	Sent func(rules.Tick, match.Control)
	// Ended closes what Began opened: the match has changed, or the connection is gone.
	Ended func()

	// Rebased is called when the prediction has been made anew from the confirmed world.
	Rebased func(confirmed *rules.World)
	// Predicted is called after each Sent, with what was made of it.
	Predicted func(*Prediction)
	// Accused is called when the player reports another.
	Accused func(accused rules.PlayerID, reason string)

	// Sealed is called with the server's signature of the segment that opened at a tick,
	// if that is the segment that this client saw. Endorsed then has the players', checked.
	Sealed   func(rules.Tick, seal.Seal)
	Endorsed func(rules.Tick, []seal.Endorsement)
}

// Prediction is what a client made of one input.
type Prediction struct {
	Me    rules.PlayerID
	Tick  rules.Tick // the input's
	Input rules.Input
	// World is the confirmed world of tick Basis, stepped with guesses.
	World, Confirmed *rules.World
	Basis            rules.Tick
	// Stale says that a rollback is owed, so World was not stepped from Confirmed as it is now.
	Stale bool
}
