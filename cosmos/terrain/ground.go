package terrain

import "fmt"

// Ground is what the surface is made of. It decides the texture and the grip.
type Ground uint8

// The kinds of ground. Their numbers are stored in map files.
const (
	Grass Ground = iota
	Sand
	Dirt
	Rock
	Asphalt
	Concrete
	Mud

	// GroundCount is the number of kinds of ground.
	GroundCount
)

// String returns the ground's name in lower case.
func (g Ground) String() string {
	if g >= GroundCount {
		return fmt.Sprintf("ground %d", uint8(g))
	}
	return [GroundCount]string{"grass", "sand", "dirt", "rock", "asphalt", "concrete", "mud"}[g]
}
