package hosting

import (
	"errors"
	"time"

	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/run/hosting/admin"
)

// housekeep applies the policies that need no more than a few looks a second.
func (h *hosting) housekeep() {
	now := time.Now()
	h.refreshBans()
	guests := h.game.Guests()
	h.game.SetBots(botsBeside(len(guests), h.bots, h.config.MaxPlayers, h.config.BotsFill))
	h.lookAfter(guests)
	h.polls.run(now)
	if h.checkDone(len(guests), now); !h.done && h.rotation.due(h.game.World()) {
		h.polls.closeNextMap()
		h.attempt(func() {
			if err := h.Next(); err != nil && !errors.Is(err, admin.ErrLater) {
				h.log.Error("the map stays", "error", err)
			}
		})
	}
	if h.options.MayRestart && h.sidecar == nil {
		h.backups.note.Store(h.rotation.note())
	}
	h.archive.Tidy(now)
	h.refusals.turnOver(now)
	h.publish()
}

// botsBeside returns how many of the wanted bots play beside so many people.
func botsBeside(people, wanted, maxPlayers int, fill bool) int {
	if fill {
		wanted -= people
	}
	return max(min(wanted, maxPlayers-people), 0)
}

// publish brings up to date what outsiders see: the answer to status queries, and the metrics.
func (h *hosting) publish() {
	setup := h.game.Match().Setup
	advert := discovery.Status{
		Protocol: discovery.Protocol(), Instance: h.instance, Name: h.config.Title(),
		Map: setup.Map.Name, Mode: setup.Mode.String(),
		People: uint8(h.game.People()), MaxPlayers: uint8(h.game.People() + h.gate.openSlots(h.game.Guests())),
		Password: h.config.Password != "" || len(h.config.Allowlist) > 0,
	}
	for _, p := range h.game.Players() {
		if p.Bot {
			advert.Bots++
		}
	}
	status := advert.Bytes()
	h.announcer.SetStatus(status)
	if err := h.socket.SetStatus(status); err != nil {
		h.log.Error("the status can't be published", "error", err)
	}
	h.monitor.publish(figures{
		people: int(advert.People), bots: int(advert.Bots), connections: h.game.Connections(), overruns: h.timing.overruns,
		awake: len(h.game.World().Bodies.Awake(nil)),
		game:  h.game.Stats(), socket: h.socket.Counts(), secure: h.secure.Drops(), browsers: h.publishToBrowsers(),
	})
}
