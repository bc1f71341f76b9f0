package saved

import (
	"bytes"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

func TestAnyMomentOfAMatchReadsBack(t *testing.T) {
	for seed := range uint64(4) {
		random := fixed.Rand(seed)
		m := *fight().Match
		m.Setup = must(rules.NewSetup(m.Setup.Map, []rules.Mode{rules.Deathmatch, rules.Raid}[seed%2], seed<<62|seed, m.Setup.Tuning))
		g := &Game{Match: &match.Match{Setup: m.Setup, MapFile: m.MapFile}, World: rules.NewWorld(m.Setup)}
		for range 15 {
			g.Skill = bot.Skill(random.Between(0, int32(bot.SkillCount)-1))
			got, err := Decode(bytes.NewReader(must(Encode(g))))
			if err != nil || !got.World.Equal(g.World.Cosmos) || got.Skill != g.Skill || got.Match.Setup.Seed != m.Setup.Seed || got.Match.Setup.Mode != m.Setup.Mode {
				t.Fatalf("seed %d, tick %d: it changed, or %v", seed, g.World.Tick(), err)
			}
			play(g.World, int(random.Between(1, 120)))
		}
	}
}
