package match

import (
	"fmt"

	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// MaxStateBytes is the most that a state may take as a delta, wherever it is sent or stored.
const MaxStateBytes = 64 << 20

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

// Load prepares a match with the default tuning, on a built-in map or a map
// file. Its ID is left for the server to draw.
func Load(mapNameOrFile string, mode rules.Mode, seed uint64) (*Match, error) {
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

// Decode is for a match that was sent or stored. It trusts neither the map's file nor the tuning.
func Decode(mapName string, mapFile []byte, mode rules.Mode, seed uint64, encodedTuning []byte) (*Match, error) {
	m, err := arena.Decode(mapFile)
	if err != nil {
		return nil, fmt.Errorf("map %q: %w", mapName, err)
	}
	var tuning rules.Tuning
	if err := tuning.UnmarshalBinary(encodedTuning); err != nil {
		return nil, err
	}
	setup, err := rules.NewSetup(m, mode, seed, tuning)
	if err != nil {
		return nil, err
	}
	return &Match{Setup: setup, MapFile: mapFile}, nil
}

// EncodedTuning returns the tuning as it is sent, stored and signed.
func (m *Match) EncodedTuning() []byte { return m.Setup.Tuning.Encode() }

// HashText returns a state's hash as reports show it.
func HashText(hash uint64) string { return fmt.Sprintf("%016x", hash) }
