package hosting

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/hosting/admin"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/netproto/secure"
)

// The methods of this file are admin.Server.

func (h *hosting) command(key secure.PublicKey, line string, reply func(wire.AdminReply)) {
	h.attempt(func() { h.console.Run(key.Fingerprint(), line, reply) })
}

func (h *hosting) Role(key secure.Fingerprint) wire.Role { return h.config.Role(key) }

func (h *hosting) Status() admin.Status {
	setup, match := h.game.Match().Setup, h.game.World().Match()
	status := admin.Status{
		Name: h.config.Title(), Map: setup.Map.Name, Mode: setup.Mode.String(), Tick: uint32(match.Tick), Round: int(match.Round),
		UptimeSeconds: int64(time.Since(h.started).Seconds()), MaxPlayers: h.config.MaxPlayers, Draining: h.gate.draining, Players: []admin.Player{},
	}
	for _, p := range h.game.Players() {
		row := admin.Player{Slot: int(p.ID), Name: p.Name, Team: p.Team.String(), Kills: int(p.Score.Kills), Deaths: int(p.Score.Deaths), Bot: p.Bot}
		if !p.Bot {
			row.Fingerprint, row.Address, row.PingMS = p.Key.Fingerprint(), p.Addr, p.RoundTrip.Milliseconds()
		}
		status.Players = append(status.Players, row)
	}
	return status
}

func (h *hosting) Kick(key secure.Fingerprint, refusal wire.Refusal) {
	for _, guest := range h.game.Guests() {
		if guest.Key.Fingerprint() == key {
			h.game.Kick(guest.Key, refusal)
		}
	}
}

func (h *hosting) Move(key secure.Fingerprint, team arena.Team) {
	for _, p := range h.people() {
		if p.Key.Fingerprint() == key {
			h.game.Move(p.ID, team)
		}
	}
}

func (h *hosting) Evidence() admin.Evidence { return h.archive }

func (h *hosting) Say(text string) { h.game.Say(text) }

func (h *hosting) Votes() admin.Votes { return &h.polls }

// Maps reads the folder at most once a second, since any player can cause a call.
func (h *hosting) Maps() []string {
	if time.Since(h.mapsAt) >= time.Second {
		h.maps, h.mapsAt = h.rotation.names(), time.Now()
	}
	return h.maps
}

func (h *hosting) SetBots(n int) error {
	if n < 0 || n > h.config.MaxPlayers {
		return fmt.Errorf("%d is not between 0 and %d", n, h.config.MaxPlayers)
	}
	h.bots = n
	h.grant(h.people()...)
	return nil
}

func (h *hosting) Reload() ([]string, error) {
	if h.options.Reload == nil {
		return nil, errors.New("this server has no settings file")
	}
	config, err := h.options.Reload()
	if err != nil {
		return nil, err
	}
	rotation := newRotation(&config)
	if added := rotation.besides(h.rotation.stages); len(added) > 0 {
		l, err := h.load(func(l *loading) { l.passed = tryStages(added) })
		if err != nil {
			return nil, err
		} else if l.passed != nil {
			return nil, l.passed
		}
	}
	rotation.current = h.rotation.current
	rotation.next = (slices.Index(rotation.stages, rotation.current) + 1) % len(rotation.stages)
	if config.Bots != h.config.Bots {
		h.bots = config.Bots
	}
	if config.Password != h.config.Password {
		h.gate.setPassword(config.Password)
	}
	h.config, h.rotation, h.mapsAt = config, rotation, time.Time{}
	h.grant(h.people()...)
	return config.NeedRestart(&h.options.Config), nil
}
