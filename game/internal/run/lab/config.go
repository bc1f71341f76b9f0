package lab

import (
	"errors"
	"fmt"
	"log/slog"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/run/lab/cheat"
	"hypersomnia/game/internal/run/lab/hand"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

// Transport is what carries a lab's packets.
type Transport string

// The transports.
const (
	ENet    Transport = "enet"
	Virtual Transport = "virtual"
)

// Config describes a Lab. Match and Transport are required.
type Config struct {
	Match *match.Match
	// World, if set, is a state of that match to play on from.
	World     *rules.World
	Transport Transport
	// Seed decides which datagrams are lost or delayed, the keys and the match's ID.
	Seed uint64
	// Clients are players 0, 1 and so on, and Bots play on the server's side.
	Clients, Bots int
	Skill         bot.Skill
	SyncState     bool

	// Path is every client's link, unless Paths has one for it.
	Path  link.Path
	Paths map[int]link.Path
	// Cheats gives some clients' bots a cheat.
	Cheats map[int]cheat.Cheat
	// With People or FPS, the clients' bots aim as people do, at so many frames a second. With no People, they are modelled.
	People []*hand.Person
	FPS    int
	// FaultAt, unless zero, flips a lasting bit in client 0's confirmed world at that tick.
	FaultAt rules.Tick
	// Events are the timeline, in order of time.
	Events []Event
	// Scripts replace some clients' bots.
	Scripts map[int]Script
	// Hands, where it reports true, gives a client's input in place of its script or bot. The lab then keeps a Journal.
	Hands func(index int) (rules.Input, bool)
	// Budgets must hold for every client at the end. LeastPlayed is the played_share
	// below which a client counts as having hardly played.
	Budgets     []Budget
	LeastPlayed float64
	// Hold is for how many ticks the server lets clients connect before its first tick.
	Hold rules.Tick
	// Recorded is the trouble that the run is meant to reproduce, for the report.
	Recorded *Recorded
	// Ticks, unless zero, is how many pass before Run returns.
	Ticks rules.Tick
	// RealTime keeps the virtual transport to the wall clock, for people to play on.
	RealTime bool
	// Profile times the parts of each tick, and Explain finds the field of each correction.
	Profile, Explain bool

	// Identities, where given, replace the clients' keys, which otherwise follow from Seed.
	Identities map[int]secure.Identity
	// Server and Client may change each configuration before it is used: to add
	// observers, or to replace a client's name or its pilot, which is a bot.
	Server func(*server.Config)
	Client func(index int, config *client.Config)
	Log    *slog.Logger
}

// Symmetric returns a path with half the round trip each way. Jitter and loss apply to each direction.
func Symmetric(roundTrip, jitter time.Duration, loss float64) link.Path {
	return link.Both(link.Conditions{Delay: roundTrip / 2, Jitter: jitter, Loss: loss})
}

// ServerIdentity returns the key of the lab's server. Anybody who knows the seed can forge it.
func (c *Config) ServerIdentity() secure.Identity {
	return secure.IdentityFromSeed(c.derive("server", 0))
}

// ClientIdentity returns the key of a client.
func (c *Config) ClientIdentity(index int) secure.Identity {
	if identity, ok := c.Identities[index]; ok {
		return identity
	}
	return secure.IdentityFromSeed(c.derive("client", uint64(index)))
}

func (c *Config) derive(purpose string, n uint64) [32]byte {
	return seal.LabSecret(c.Seed, purpose, n)
}

func (c *Config) validate() error {
	switch {
	case c.Transport != ENet && c.Transport != Virtual:
		return fmt.Errorf("there is no transport %q: choose %s or %s", c.Transport, ENet, Virtual)
	case c.Clients < 0 || c.Bots < 0 || c.Clients+c.Bots > rules.MaxPlayers:
		return fmt.Errorf("%d clients and %d bots: a match has room for %d players", c.Clients, c.Bots, rules.MaxPlayers)
	case hand.CheckFPS(c.FPS) != nil:
		return hand.CheckFPS(c.FPS)
	case c.FaultAt != 0 && c.Clients == 0:
		return errors.New("a fault needs a client")
	}
	for index := range c.Cheats {
		if index < 0 || index >= c.Clients {
			return fmt.Errorf("there is no client %d to cheat among %d, counted from 0", index, c.Clients)
		}
	}
	for _, e := range c.Events {
		if e.Client >= c.Clients {
			return fmt.Errorf("there is no client %d among %d, counted from 0", e.Client, c.Clients)
		}
	}
	for index := range c.Paths {
		if index < 0 || index >= c.Clients {
			return fmt.Errorf("there is no client %d among %d, counted from 0", index, c.Clients)
		}
	}
	return nil
}
