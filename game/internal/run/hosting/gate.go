package hosting

import (
	"fmt"
	"net/netip"
	"time"

	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/hosting/admin"
	"hypersomnia/game/internal/run/hosting/bans"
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

// gate decides who may play.
type gate struct {
	book      *bans.Book
	serverKey secure.PublicKey
	password  *secure.Password // nil: none
	maxJoins  int              // 0: any number

	guesses, joins map[netip.Addr]int // bounded by secure.MaxHandshakes a second
	countedSince   time.Time
}

func newGate(book *bans.Book, serverKey secure.PublicKey, password string, perAddress int) *gate {
	g := &gate{book: book, serverKey: serverKey, guesses: map[netip.Addr]int{}, joins: map[netip.Addr]int{}}
	if perAddress > 0 {
		g.maxJoins = 2*perAddress + spareJoins
	}
	g.setPassword(password)
	return g
}

func (g *gate) setPassword(text string) {
	g.password = nil
	if text != "" {
		g.password = new(secure.NewPassword(text, g.serverKey))
	}
}

// check returns why an applicant may not play, or a refusal with no cause.
func (g *gate) check(a server.Applicant, now time.Time) wire.Refusal {
	if ban, ok := g.book.Find(bans.Ban, a.Key.Fingerprint(), now); ok {
		return admin.Banned(ban)
	}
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

// count notes that an applicant was let in.
func (g *gate) count(a server.Applicant) { g.joins[a.Addr.Addr()]++ }

func (h *hosting) admit(a server.Applicant) wire.Refusal {
	refusal := h.gate.check(a, time.Now())
	if refusal.Cause == wire.CauseNone && h.game.People() >= h.config.MaxPlayers {
		refusal = wire.Refusal{Cause: wire.CauseFull, Text: fmt.Sprintf("The server is full (%d of %[1]d players).", h.config.MaxPlayers)}
	}
	if refusal.Cause != wire.CauseNone {
		h.refusals.note(a, refusal.Cause, time.Now())
		return refusal
	}
	h.gate.count(a)
	// The bot leaves before its replacement is seated, so the match never has too many.
	h.game.SetBots(botsBeside(h.game.People()+1, h.bots, h.config.MaxPlayers, h.config.BotsFill))
	return refusal
}

func (h *hosting) muted(key secure.PublicKey) (string, bool) {
	mute, ok := h.book.Find(bans.Mute, key.Fingerprint(), time.Now())
	return "You are muted " + mute.Terms(), ok
}

// meet introduces the newly seated or renamed to the console, and stops whoever was banned while loading the map.
func (h *hosting) meet(p server.Player) {
	if p.Bot || !h.newcomers[p.ID] && h.names[p.ID] == p.Name {
		return
	}
	h.newcomers[p.ID], h.names[p.ID] = false, p.Name
	h.console.Met(p.Key.Fingerprint(), p.Name)
	if ban, ok := h.book.Find(bans.Ban, p.Key.Fingerprint(), time.Now()); ok {
		h.game.Kick(p.Key, admin.Banned(ban))
	}
}
