package settings

import (
	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/sim/rules"
)

// Limits of the settings for hosting. A server accepts whatever is within them.
const (
	MaxServerNameBytes = 64
	MaxRotation        = 64
	MaxRoundsPerMap    = 10

	maxScoreLimit, maxRoundMinutes = 10000, 360
)

// Hosting is the options of a server that is started from the menu.
type Hosting struct {
	Name         string   `toml:"name" comment:"Empty: named after you."`
	MOTD         string   `toml:"motd" comment:"A line for each player who joins."`
	MaxPlayers   int      `toml:"max_players"`
	Rotation     []string `toml:"rotation" comment:"The maps that follow the one under [match]."`
	RoundsPerMap int      `toml:"rounds_per_map"`
	ScoreLimit   int      `toml:"score_limit" comment:"With 0, this and round_minutes are as the mode has them."`
	RoundMinutes int      `toml:"round_minutes"`
	FriendlyFire bool     `toml:"friendly_fire"`
}

func defaultHosting() Hosting {
	return Hosting{MaxPlayers: rules.MaxPlayers, Rotation: []string{}, RoundsPerMap: 2}
}

func (h *Hosting) problems() []*problem {
	return []*problem{
		atMost("host.name", len(h.Name), MaxServerNameBytes, "bytes"),
		atMost("motd", len(h.MOTD), sanitize.MaxChatBytes, "bytes"),
		within("max_players", h.MaxPlayers, 1, rules.MaxPlayers),
		atMost("rotation", len(h.Rotation), MaxRotation, "maps"),
		within("rounds_per_map", h.RoundsPerMap, 1, MaxRoundsPerMap),
		within("score_limit", h.ScoreLimit, 0, maxScoreLimit),
		within("round_minutes", h.RoundMinutes, 0, maxRoundMinutes),
	}
}
