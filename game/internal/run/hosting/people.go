package hosting

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/hosting/admin"
	"hypersomnia/game/internal/run/hosting/bans"
	"hypersomnia/game/internal/run/hosting/vote"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

const (
	// removalLength is how long a player stays out after a vote or team kills.
	removalLength = 10 * time.Minute
	// The limits of wire.Rights.
	maxOfferedMaps, maxOfferedNameBytes = 128, 255
)

// acquaintance is what the server last made known of a slot.
type acquaintance struct {
	seated bool // since the last housekeeping
	name   string
}

func (h *hosting) admit(a server.Applicant) wire.Refusal {
	h.refreshBans()
	guests := h.game.Guests()
	refusal := h.gate.admit(a, guests, time.Now())
	if refusal.Cause != wire.CauseNone {
		h.refusals.note(a, refusal.Cause, time.Now())
		return refusal
	}
	h.console.Met(a.Key.Fingerprint(), a.Name, a.Addr.Addr())
	if !a.Returning {
		h.ungreeted[a.Key] = true
		// The bot leaves before its replacement is seated, so the match never has too many.
		h.game.SetBots(botsBeside(len(guests)+1, h.bots, h.config.MaxPlayers, h.config.BotsFill))
	}
	return refusal
}

func (h *hosting) muted(key secure.PublicKey) (string, bool) {
	mute, ok := h.book.Find(bans.Mute, key.Fingerprint(), time.Now())
	return "You are muted " + mute.Terms(), ok
}

// refreshBans takes in what was written by hand, or by another server in the same folder.
func (h *hosting) refreshBans() {
	if changed, err := h.book.Refresh(); err != nil {
		h.log.Error("the old bans stay", "error", err)
	} else if changed {
		h.Enforce()
	}
}

// Enforce implements admin.Server.
func (h *hosting) Enforce() {
	for _, guest := range h.game.Guests() {
		if refusal := h.gate.bars(guest.Key.Fingerprint(), guest.Addr.Addr(), time.Now()); refusal.Cause != wire.CauseNone {
			h.game.Kick(guest.Key, refusal)
		}
	}
}

// remove keeps a key out for a while, whether or not its player is still here.
func (h *hosting) remove(key secure.Fingerprint, name, by, reason string) {
	now := time.Now()
	ban := bans.Sanction{Kind: bans.Ban, Key: key, Name: name, Reason: reason, By: by, Until: bans.After(now, removalLength)}
	result := name + " was removed: " + reason
	var err error
	if _, banned := h.book.Find(bans.Ban, key, now); !banned { // that ban may be the longer
		err = h.book.Impose(ban, now)
	}
	if err != nil {
		result += ", but can come back: " + err.Error()
	}
	h.audit.Record(by, fmt.Sprint("ban ", key, " ", removalLength), result, err == nil)
	h.Kick(key, admin.Banned(ban))
	h.Enforce()
}

// people returns the players who are not bots.
func (h *hosting) people() []server.Player {
	return slices.DeleteFunc(h.game.Players(), func(p server.Player) bool { return p.Bot })
}

// lookAfter greets those who were just seated, and applies the limit on idling.
func (h *hosting) lookAfter(guests []server.Guest) {
	for _, p := range h.people() {
		known := &h.known[p.ID]
		if known.seated || known.name != p.Name {
			h.console.Met(p.Key.Fingerprint(), p.Name, p.Addr.Addr())
		}
		if known.seated {
			h.greet(p)
		}
		*known = acquaintance{name: p.Name}
		h.checkIdle(p)
	}
	maps.DeleteFunc(h.ungreeted, func(key secure.PublicKey, _ bool) bool {
		return !slices.ContainsFunc(guests, func(g server.Guest) bool { return g.Key == key })
	})
}

func (h *hosting) greet(p server.Player) {
	h.grant(p)
	h.polls.show(p)
	if h.ungreeted[p.Key] {
		delete(h.ungreeted, p.Key)
		for _, line := range h.config.Greeting() {
			h.game.Send(p.ID, &wire.Chat{Text: line})
		}
	}
}

// grant tells players what their menus may offer.
func (h *hosting) grant(to ...server.Player) {
	rights := wire.Rights{
		KickVotes: h.config.VotesOn(vote.Kick), MapVotes: h.config.VotesOn(vote.Map), Bots: uint8(h.bots), MaxPlayers: uint8(h.config.MaxPlayers),
	}
	for _, name := range h.Maps() {
		// A name that a client would clean could not be sent back.
		if len(rights.Maps) < maxOfferedMaps && name == sanitize.Line(name, maxOfferedNameBytes) {
			rights.Maps = append(rights.Maps, name)
		}
	}
	for _, p := range to {
		rights.Role = h.config.Role(p.Key.Fingerprint())
		h.game.Send(p.ID, &rights)
	}
}

func (h *hosting) checkIdle(p server.Player) {
	limit := h.config.IdleKick.Duration
	key := p.Key.Fingerprint()
	if limit == 0 || p.Spectator || h.config.Staff(key) {
		return
	}
	const warning = 15 * rules.Second
	switch left := int64(limit/match.TickPeriod) - int64(p.IdleTicks); {
	case left <= 0:
		h.audit.Record("server", "kick "+key.String(), p.Name+" was idle", true)
		h.game.Kick(p.Key, wire.Refusal{Cause: wire.CauseIdle, Text: fmt.Sprintf("You were removed after %v without playing.", limit)})
	case left <= int64(warning) && left > int64(warning-housekeepingTicks):
		h.game.Send(p.ID, &wire.Chat{Text: "Move or spectate within 15 seconds, or you will be removed as idle."})
	}
}

// judgeKills warns team killers, and in the end removes them. Bots walk into fire, so they don't count as victims.
func (h *hosting) judgeKills(_ *match.Turn, w *rules.World, events []rules.Event) {
	for i := range events {
		e, limit := &events[i], h.config.TeamKillLimit
		if e.Kind != rules.Kill || !e.Friendly || e.Player == rules.Nobody || limit == 0 || w.Match().Phase != rules.Playing || w.Profile(e.Player).Bot() || w.Profile(e.Victim).Bot() {
			continue
		}
		killer := w.Profile(e.Player)
		key, name := secure.PublicKey(killer.Key).Fingerprint(), killer.Name.String()
		switch count := h.teamKills.Add(key, time.Now()); {
		case count == 0:
		case h.config.Staff(key):
			h.game.Send(e.Player, &wire.Chat{Text: "You killed a team-mate."})
		case count < limit:
			h.game.Send(e.Player, &wire.Chat{Text: fmt.Sprintf("Warning: you killed a team-mate. %d more, and you will be removed.", limit-count)})
		default:
			h.remove(key, name, "server", "team killing")
			h.game.Say(name + " was removed for team killing.")
		}
	}
}
