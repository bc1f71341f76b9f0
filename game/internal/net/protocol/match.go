package protocol

import (
	"crypto/sha256"
	"fmt"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
	"hypersomnia/physics"
)

// Match is everything that it takes to simulate a match from its turns.
type Match struct {
	// ID tells this match from all others, on any server.
	ID      [16]byte
	Setup   *rules.Setup
	MapFile []byte
	// Server is the key of the server that runs it, and Physics its physics.Build. A server sets both.
	Server  secure.PublicKey
	Physics uint32
}

// LoadMatch prepares a match with the default tuning, on a built-in map or a map
// file. Its ID is left for the server to draw.
func LoadMatch(mapNameOrFile string, mode rules.Mode, seed uint64) (*Match, error) {
	m, file, err := arena.Load(mapNameOrFile)
	if err != nil {
		return nil, err
	}
	setup, err := rules.NewSetup(m, mode, seed, rules.DefaultTuning())
	if err != nil {
		return nil, err
	}
	return &Match{Setup: setup, MapFile: file}, nil
}

// Welcome describes the match to a client.
func (m *Match) Welcome(number uint16, syncsState bool) *wire.Welcome {
	tuning, err := m.Setup.Tuning.AppendBinary(nil)
	if err != nil {
		panic(fmt.Sprintf("protocol: encoding the tuning: %v", err))
	}
	return &wire.Welcome{
		Match: number, MatchID: m.ID, MapName: m.Setup.Map.Name, MapHash: sha256.Sum256(m.MapFile), MapBytes: uint32(len(m.MapFile)),
		Mode: uint8(m.Setup.Mode), Seed: m.Setup.Seed, Tuning: tuning, Physics: physics.Build(), SyncsState: syncsState,
	}
}

// MatchOf is the reverse of Match.Welcome, given the map's file. It trusts neither.
func MatchOf(welcome *wire.Welcome, mapFile []byte) (*Match, error) {
	if sha256.Sum256(mapFile) != welcome.MapHash {
		return nil, fmt.Errorf("map %q does not have the hash that the server announced", welcome.MapName)
	}
	m, err := arena.Decode(mapFile)
	if err != nil {
		return nil, fmt.Errorf("map %q: %w", welcome.MapName, err)
	}
	var tuning rules.Tuning
	if err := tuning.UnmarshalBinary(welcome.Tuning); err != nil {
		return nil, err
	}
	setup, err := rules.NewSetup(m, rules.Mode(welcome.Mode), welcome.Seed, tuning)
	if err != nil {
		return nil, err
	}
	return &Match{ID: welcome.MatchID, Setup: setup, MapFile: mapFile, Physics: welcome.Physics}, nil
}
