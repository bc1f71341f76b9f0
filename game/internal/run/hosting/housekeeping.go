package hosting

import (
	"fmt"
	"time"

	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// housekeep applies the policies that need no more than a few looks a second.
func (h *hosting) housekeep() {
	h.game.SetBots(botsBeside(h.game.People(), h.bots, h.config.MaxPlayers, h.config.BotsFill))
	for _, p := range h.game.Players() {
		h.meet(p)
		h.checkIdle(p)
	}
	if h.rotation.due(h.game.World().Match()) {
		if err := h.Next(); err != nil {
			h.log.Error("the map stays", "error", err)
		}
	}
	h.refusals.turnOver(time.Now())
	h.publish()
}

// botsBeside returns how many of the wanted bots play beside so many people.
func botsBeside(people, wanted, maxPlayers int, fill bool) int {
	if fill {
		wanted -= people
	}
	return max(min(wanted, maxPlayers-people), 0)
}

func (h *hosting) checkIdle(p server.Player) {
	limit := h.config.IdleKick.Duration
	key := p.Key.Fingerprint()
	if limit == 0 || p.Bot || p.Spectator || h.IsAdmin(key) {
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

// publish brings up to date what outsiders see: the answer to status queries, and the metrics.
func (h *hosting) publish() {
	setup := h.game.Match().Setup
	advert := discovery.Status{
		Protocol: discovery.Protocol(), Instance: h.instance, Name: h.config.Title(),
		Map: setup.Map.Name, Mode: setup.Mode.String(),
		People: uint8(h.game.People()), MaxPlayers: uint8(h.config.MaxPlayers), Password: h.config.Password != "",
	}
	for _, p := range h.game.Players() {
		if p.Bot {
			advert.Bots++
		}
	}
	if err := h.socket.SetStatus(advert.Bytes()); err != nil {
		h.log.Error("the status can't be published", "error", err)
	}
	h.monitor.publish(figures{
		people: int(advert.People), bots: int(advert.Bots), connections: h.game.Connections(), overruns: h.timing.overruns,
		awake: len(h.game.World().Bodies.Awake(nil)),
		game:  h.game.Stats(), socket: h.socket.Counts(), secure: h.secure.Drops(), browsers: h.publishToBrowsers(),
	})
}
