package host

import (
	"fmt"
	"net/netip"
	"time"

	"hypersomnia/game/internal/admin"
	"hypersomnia/game/internal/sanction"
	"hypersomnia/game/internal/server"
	"hypersomnia/game/internal/wire"
	"hypersomnia/netproto/secure"
)

// An address that gives maxGuesses wrong passwords is not heard again until its guessPeriod is over.
const (
	maxGuesses  = 10
	guessPeriod = time.Minute
)

// gate decides who may play.
type gate struct {
	book      *sanction.Book
	serverKey secure.PublicKey
	password  *secure.Password // nil: none

	guesses      map[netip.Addr]int // bounded by secure.MaxHandshakes a second
	guessesSince time.Time
}

func newGate(book *sanction.Book, serverKey secure.PublicKey, password string) *gate {
	g := &gate{book: book, serverKey: serverKey, guesses: map[netip.Addr]int{}}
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
	if ban, ok := g.book.Find(sanction.Ban, a.Key.Fingerprint(), now); ok {
		return admin.Banned(ban)
	}
	if now.Sub(g.guessesSince) >= guessPeriod {
		g.guessesSince = now
		clear(g.guesses)
	}
	switch {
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

func (h *hosting) admit(a server.Applicant) wire.Refusal {
	refusal := h.gate.check(a, time.Now())
	if refusal.Cause == wire.CauseNone && h.game.People() >= h.config.MaxPlayers {
		refusal = wire.Refusal{Cause: wire.CauseFull, Text: fmt.Sprintf("The server is full (%d of %[1]d players).", h.config.MaxPlayers)}
	}
	if refusal.Cause != wire.CauseNone {
		h.log.Info("player is refused", "name", a.Name, "fingerprint", a.Key.Fingerprint(), "address", a.Addr, "why", refusal.Cause)
		return refusal
	}
	// The bot leaves before its replacement is seated, so the match never has too many.
	h.game.SetBots(botsBeside(h.game.People()+1, h.bots, h.config.MaxPlayers, h.config.BotsFill))
	return refusal
}

func (h *hosting) muted(key secure.PublicKey) (string, bool) {
	mute, ok := h.book.Find(sanction.Mute, key.Fingerprint(), time.Now())
	return "You are muted " + mute.Terms(), ok
}

// meet introduces the newly seated to the console, and stops whoever was banned while loading the map.
func (h *hosting) meet(p server.Player) {
	if p.Bot || !h.newcomers[p.ID] {
		return
	}
	h.newcomers[p.ID] = false
	h.console.Met(p.Key.Fingerprint(), p.Name)
	if ban, ok := h.book.Find(sanction.Ban, p.Key.Fingerprint(), time.Now()); ok {
		h.game.Kick(p.Key, admin.Banned(ban))
	}
}
