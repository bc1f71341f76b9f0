package arena

import (
	"fmt"
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
)

// Map is everything that a match starts from. A match never changes it.
type Map struct {
	Name    string
	Terrain *terrain.Field
	Objects []Object
}

// Size returns the map's extent. It spans from (0, 0) to there.
func (m *Map) Size() fixed.Vec {
	return fixed.Vec{X: fixed.Metres(m.Terrain.Width()) * fixed.Metre, Y: fixed.Metres(m.Terrain.Height()) * fixed.Metre}
}

// Clone returns a copy that shares nothing with m.
func (m *Map) Clone() *Map {
	return &Map{Name: m.Name, Terrain: m.Terrain.Clone(), Objects: slices.Clone(m.Objects)}
}

// Team is a faction.
type Team uint8

// The teams. Their numbers are stored in map files.
const (
	NoTeam Team = iota
	Metropolis
	Resistance
)

// String returns the team's name.
func (t Team) String() string {
	switch t {
	case NoTeam:
		return "No team"
	case Metropolis:
		return "Metropolis"
	case Resistance:
		return "Resistance"
	}
	return fmt.Sprintf("team %d", uint8(t))
}

// Opponent returns the other faction, and NoTeam for NoTeam.
func (t Team) Opponent() Team {
	switch t {
	case Metropolis:
		return Resistance
	case Resistance:
		return Metropolis
	default:
		return NoTeam
	}
}
