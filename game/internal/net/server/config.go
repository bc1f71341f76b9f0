package server

import (
	"log/slog"
	"net/netip"
	"time"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
	"hypersomnia/netproto/secure"
)

// Config describes a Server. Only Match is required.
type Config struct {
	// Match is the first match. If its ID is zero, a random one is drawn.
	Match *match.Match
	// World, if set, is a state of that match to play on from. The server takes it
	// over. Its bots play on, and its people have half a minute to come back.
	World *rules.World
	// SyncState sends every client the state up to 20 times a second, not only to repair it.
	SyncState bool
	// Bots is how many bots play, as far as people leave room.
	Bots  int
	Skill bot.Skill
	// RequireSignatures drops a client that leaves more than MaxUnsignedTicks of its play unsigned.
	RequireSignatures bool
	// Seats keeps the first slots, in order, for these keys.
	Seats []secure.PublicKey

	// Admit may refuse whoever says Hello. A refusal with CauseNone admits.
	Admit func(Applicant) wire.Refusal
	// Muted reports whether a key may not chat, and what to tell its owner.
	Muted func(secure.PublicKey) (text string, muted bool)
	// Command answers an admin request, from any key: it must check the right itself.
	// It calls reply once, at once or between later ticks.
	Command func(key secure.PublicKey, line string, reply func(wire.AdminReply))
	// Backup is given a clone of the world on the worker goroutine: every BackupTicks, and
	// a second after a change of match. Close calls it once more, with the last state.
	Backup      func(*match.Match, *rules.World) error
	BackupTicks rules.Tick
	Observers   []Observer

	// Rewrite may change each turn before it is applied, so that the lab can play a recorded one.
	Rewrite func(*match.Turn)
	// WorkerTicks, unless zero, makes a run repeatable: the worker's results are
	// taken exactly so many ticks after it was set to work, waiting if need be.
	WorkerTicks int
	// Stopwatch, if set, is the clock of the profiler.
	Stopwatch func() time.Time
	Log       *slog.Logger
}

// Applicant is somebody who asks to play.
type Applicant struct {
	Addr     netip.AddrPort
	Key      secure.PublicKey
	Binding  secure.Binding
	Name     string // cleaned
	Proof    secure.Proof
	HasProof bool
	// Returning says that a seat is waiting for this key.
	Returning bool
}

// Observer follows a server. Any function may be nil. They may call the server's
// methods, except Handle, Tick, Begin, ChangeMatch and Close, and must copy what they keep.
type Observer struct {
	// Preparing is for work that grows with a coming match's map. It is called by Prepare, on whatever
	// goroutine that runs, so it may not call the server.
	Preparing func(*match.Match)
	// Began is called with a match's opening state, before its first turn.
	Began func(*match.Match, *rules.World)
	// Applied is called after every step, with the turn that led to the world.
	Applied func(*match.Turn, *rules.World, []rules.Event)
	// Arrived is called just before Applied on every 60th tick, with each slot's figures for the past second.
	Arrived func(*[rules.MaxPlayers]Arrival)
	// Ended is called when the match is changed or the server closed, before the clients are told.
	Ended func()
	// Seated is called when a client gets a slot. It will learn every turn after the world's present tick.
	Seated func(rules.PlayerID)
	// Sealed is called with the server's signature of the segment that opened at a
	// tick: after Applied for the turn that closes it, or before Ended.
	Sealed func(rules.Tick, seal.Seal)
	// Endorsed is called with players' signatures of such a segment, once they are checked.
	Endorsed func(rules.Tick, []seal.Endorsement)
	// Reported passes on a player's accusation of another.
	Reported func(by, accused rules.PlayerID, reason string)
	// Said passes on a line of chat.
	Said func(*wire.Chat)
}

// Limits on each client.
const (
	// MaxMessageBytes is the largest message that a client may send.
	MaxMessageBytes = 600
	// MessageRate is how many messages a second a client may send, in bursts of twice
	// as many. The rest are dropped, and whoever keeps it up is cut off.
	MessageRate = 240
	// ChatBurst is how many lines, reports and team choices may come at once. One a second may follow.
	ChatBurst = 5
	// AdminRate is how many admin requests a second are answered.
	AdminRate = 30
	// DownstreamRate is what snapshots and states together may take, in bytes a
	// second on the wire. It leaves room under 256 kbit/s for chat and signatures.
	DownstreamRate = 30_500

	resendRate   = 48 << 10          // bytes a second
	silenceTicks = 10 * rules.Second // for a connection that is not playing, to say what it wants
	holdTicks    = 15                // that a missing input is replaced by the last one, before a neutral one
	rejoinTicks  = 300 * rules.Second
	// A seat waits so long for its person: after a resume or a lost connection, and after a change of match.
	orphanTicks, carriedTicks = 30 * rules.Second, 10 * rules.Second
	// renameTicks is the least time between one player's changes of name.
	renameTicks = 5 * rules.Second
)
