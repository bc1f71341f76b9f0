package hosting

import (
	"fmt"
	"net/netip"
	"time"

	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/hosting/admin"
	"hypersomnia/game/internal/run/hosting/bans"
	"hypersomnia/game/internal/run/hosting/hostconfig"
	"hypersomnia/netproto/secure"
)

// An address that reaches a limit is turned away until the period is over.
const (
	limitPeriod = time.Minute
	maxGuesses  = 10
	// An address may join twice for each connection that it may have, and spareJoins times more.
	// A join costs every player a round of signatures, so nobody may come and go in a loop.
	spareJoins = 8
)

// gate decides who may play. It reads no clock, and knows the match only as a list of guests.
type gate struct {
	config    *hostconfig.Config
	book      *bans.Book
	serverKey secure.PublicKey
	password  *secure.Password // nil: none
	maxJoins  int              // 0: any number
	draining  bool

	guesses, joins map[netip.Addr]int // bounded by secure.MaxHandshakes a second
	countedSince   time.Time
}

func newGate(config *hostconfig.Config, book *bans.Book, serverKey secure.PublicKey, perAddress int) *gate {
	g := &gate{config: config, book: book, serverKey: serverKey, guesses: map[netip.Addr]int{}, joins: map[netip.Addr]int{}}
	if perAddress > 0 {
		g.maxJoins = 2*perAddress + spareJoins
	}
	g.setPassword(config.Password)
	return g
}

func (g *gate) setPassword(text string) {
	g.password = nil
	if text != "" {
		g.password = new(secure.NewPassword(text, g.serverKey))
	}
}

// admit returns why an applicant may not play, or a refusal with no cause.
func (g *gate) admit(a server.Applicant, guests []server.Guest, now time.Time) wire.Refusal {
	refusal := g.bars(a.Key.Fingerprint(), a.Addr.Addr(), now)
	if refusal.Cause == wire.CauseNone {
		refusal = g.challenge(a, now)
	}
	if refusal.Cause == wire.CauseNone && !a.Returning {
		refusal = g.room(a.Key.Fingerprint(), guests)
	}
	if refusal.Cause == wire.CauseNone {
		g.joins[a.Addr.Addr()]++
	}
	return refusal
}

// bars returns why someone may neither come nor stay. A ban of an address spares the staff, who could not lift it otherwise.
func (g *gate) bars(key secure.Fingerprint, addr netip.Addr, now time.Time) wire.Refusal {
	if ban, ok := g.book.Find(bans.Ban, key, now); ok {
		return admin.Banned(ban)
	}
	if ban, ok := g.book.FindAddress(addr, now); ok && !g.config.Staff(key) {
		return wire.Refusal{Cause: wire.CauseBanned, Text: "Your address is banned from this server " + ban.Terms()}
	}
	if !g.config.Allows(key) {
		return wire.Refusal{Cause: wire.CauseClosed, Text: fmt.Sprintf("This server is for invited players. Its owner can add your fingerprint, %s, to the allowlist.", key)}
	}
	return wire.Refusal{}
}

// challenge applies the password, and the limits on an address.
func (g *gate) challenge(a server.Applicant, now time.Time) wire.Refusal {
	if now.Sub(g.countedSince) >= limitPeriod {
		g.countedSince = now
		clear(g.guesses)
		clear(g.joins)
	}
	switch {
	case g.maxJoins > 0 && g.joins[a.Addr.Addr()] >= g.maxJoins:
		return wire.Refusal{Cause: wire.CauseFull, Text: "Too many joins came from your address. Wait a minute."}
	case g.password == nil:
	case !a.HasProof:
		return wire.Refusal{Cause: wire.CauseNeedPassword, Text: "This server needs a password."}
	case g.guesses[a.Addr.Addr()] >= maxGuesses:
		return wire.Refusal{Cause: wire.CauseWrongPassword, Text: "Too many wrong passwords came from your address. Wait a minute."}
	case !g.password.Check(a.Binding, a.Proof):
		g.guesses[a.Addr.Addr()]++
		return wire.Refusal{Cause: wire.CauseWrongPassword, Text: "Wrong password."}
	}
	return wire.Refusal{}
}

func (g *gate) room(key secure.Fingerprint, guests []server.Guest) wire.Refusal {
	switch {
	case g.draining:
		return wire.Refusal{Cause: wire.CauseClosed, Text: "This server stops after its present round, and lets nobody new in."}
	case len(guests) >= g.config.MaxPlayers:
		return wire.Refusal{Cause: wire.CauseFull, Text: fmt.Sprintf("The server is full (%d of %[1]d players).", g.config.MaxPlayers)}
	case g.openSlots(guests) == 0 && !g.config.HasReservation(key):
		return wire.Refusal{Cause: wire.CauseFull, Text: "The server is full, but for its reserved slots."}
	}
	return wire.Refusal{}
}

// openSlots returns how many more people without a reservation may join. Those with one fill the reserved slots first.
func (g *gate) openSlots(guests []server.Guest) int {
	reserved := g.config.ReservedSlots
	for _, guest := range guests {
		if reserved > 0 && g.config.HasReservation(guest.Key.Fingerprint()) {
			reserved--
		}
	}
	if g.draining {
		return 0
	}
	return max(g.config.MaxPlayers-reserved-len(guests), 0)
}
