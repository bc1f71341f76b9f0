package protocol

import (
	"crypto/sha256"
	"fmt"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/physics"
)

// Welcome describes a match to a client.
func Welcome(m *match.Match, number uint16, syncsState bool) *wire.Welcome {
	return &wire.Welcome{
		Match: number, MatchID: m.ID, MapName: m.Setup.Map.Name, MapHash: sha256.Sum256(m.MapFile), MapBytes: uint32(len(m.MapFile)),
		Mode: uint8(m.Setup.Mode), Seed: m.Setup.Seed, Tuning: m.EncodedTuning(), Physics: physics.Build(), SyncsState: syncsState,
	}
}

// MatchOf is the reverse of Welcome, given the map's file. It trusts neither.
func MatchOf(welcome *wire.Welcome, mapFile []byte) (*match.Match, error) {
	if sha256.Sum256(mapFile) != welcome.MapHash {
		return nil, fmt.Errorf("map %q does not have the hash that the server announced", welcome.MapName)
	}
	m, err := match.Decode(welcome.MapName, mapFile, rules.Mode(welcome.Mode), welcome.Seed, welcome.Tuning)
	if err != nil {
		return nil, err
	}
	m.ID, m.Physics = welcome.MatchID, welcome.Physics
	return m, nil
}
