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
	Setting
	Images []Image
}

// New returns a map of bare terrain, by day and in open country.
func New(name string, field *terrain.Field) *Map {
	return &Map{Name: name, Terrain: field, Setting: Setting{Time: Day, Backdrop: OpenLand}}
}

// Size returns the map's extent. It spans from (0, 0) to there.
func (m *Map) Size() fixed.Vec {
	return fixed.Vec{X: fixed.Metres(m.Terrain.Width()) * fixed.Metre, Y: fixed.Metres(m.Terrain.Height()) * fixed.Metre}
}

// Clone returns a copy that shares nothing that can be changed with m.
func (m *Map) Clone() *Map {
	return &Map{Name: m.Name, Terrain: m.Terrain.Clone(), Objects: slices.Clone(m.Objects), Setting: m.Setting, Images: slices.Clone(m.Images)}
}

// Equal reports whether two maps hold the same.
func (m *Map) Equal(other *Map) bool {
	return m.Name == other.Name && m.Setting == other.Setting && m.Terrain.Equal(other.Terrain) &&
		slices.Equal(m.Objects, other.Objects) && slices.Equal(m.Images, other.Images)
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
