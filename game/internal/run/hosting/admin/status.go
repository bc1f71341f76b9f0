package admin

import (
	"encoding/json"
	"fmt"
	"net/netip"
	"time"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/netproto/secure"
)

// Status describes a running server.
type Status struct {
	Name          string   `json:"name"`
	Map           string   `json:"map"`
	Mode          string   `json:"mode"`
	Tick          uint32   `json:"tick"`
	Round         int      `json:"round"`
	UptimeSeconds int64    `json:"uptime_s"`
	MaxPlayers    int      `json:"max_players"`
	Draining      bool     `json:"draining"`
	Players       []Player `json:"players"`
}

// Player describes one person or bot.
type Player struct {
	Slot        int                `json:"player"`
	Name        string             `json:"name"`
	Team        string             `json:"team"`
	Kills       int                `json:"kills"`
	Deaths      int                `json:"deaths"`
	Bot         bool               `json:"bot"`
	PingMS      int64              `json:"ping_ms"`
	Fingerprint secure.Fingerprint `json:"fingerprint,omitzero"`
	Address     netip.AddrPort     `json:"address,omitzero"` // for admins alone
}

func (c *Console) status(use *call) (text string, err error) {
	s := c.server.Status()
	// The name goes last, where it can't pass for another column.
	rows := []string{"slot\tteam\tkills\tdeaths\tping\tfingerprint\taddress\tname"}
	for i, p := range s.Players {
		link, address := "bot\t\t", p.Address.String()
		if use.role != wire.RoleAdmin {
			s.Players[i].Address, address = netip.AddrPort{}, "hidden"
		}
		if !p.Bot {
			link = fmt.Sprintf("%d ms\t%s\t%s", p.PingMS, p.Fingerprint, address)
		}
		rows = append(rows, fmt.Sprintf("%d\t%s\t%d\t%d\t%s\t%s", p.Slot, p.Team, p.Kills, p.Deaths, link, p.Name))
	}
	text = fmt.Sprintf("%s: %s on %s, round %d, %d of %d players, up %v",
		s.Name, s.Mode, s.Map, s.Round, len(s.Players), s.MaxPlayers, time.Duration(s.UptimeSeconds)*time.Second)
	if s.Draining {
		text += ", draining"
	}
	if len(s.Players) > 0 {
		text += "\n" + table(rows)
	}
	use.data, err = json.Marshal(s)
	return text, err
}
