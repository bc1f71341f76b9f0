package hosting

import (
	"fmt"
	"net/netip"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/saved"
)

const backupTicks = 60 * rules.Second

// backupPath has the port in it, so that servers that share a home keep a backup each.
func backupPath(addr netip.AddrPort) string {
	return userfiles.Data("backups", fmt.Sprintf("server-%d%s", addr.Port(), saved.Extension))
}

func backUpTo(path string, skill bot.Skill) func(*match.Match, *rules.World) error {
	return func(m *match.Match, world *rules.World) error {
		return saved.Save(path, &saved.Game{Match: m, World: world, Skill: skill})
	}
}
