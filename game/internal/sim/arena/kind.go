package arena

import (
	"fmt"

	"hypersomnia/cosmos/fixed"
)

// Kind says what an object is.
type Kind uint8

// The kinds of object. Their numbers are stored in map files: add new ones last.
const (
	Wall Kind = iota
	Building
	Pillar
	Boulder
	Tree    // Size is the crown; only the trunk collides
	Barrier // low: it stops bodies, not bullets or sight

	Crate
	Barrel
	Block

	Light

	Health
	Armour
	Rifle
	Shotgun
	Marksman
	Grenades

	Truck // the nose points along +X
	Spawn
	Core
	Extraction

	// These came with version 2 of the map file.
	GunTruck
	Buggy
	BombSite

	Roof
	Door
	Glass
	Fence
	Sandbags
	Bush

	Container
	Wreck // of a car; the nose points along +X
	Silo
	Generator
	Palm // Size is the crown, as of a tree
	Bench
	Planter
	Table

	Planks
	Tiles
	Texture // one of the map's images, repeated

	RoadLine // dashes along X
	Crossing // its bars lie along X
	Arrow    // it points along +X
	Stripes
	Manhole
	Helipad
	Puddle
	Rubble
	Flowers
	Picture // one of the map's images, stretched to Size

	// KindCount is the number of kinds.
	KindCount
)

// Form is the outline of a kind, seen from above.
type Form uint8

// The forms. A Round object's Size has its diameter in both X and Y.
const (
	Boxy Form = iota
	Round
	Faceted
)

// Role is what a kind does in a match.
type Role uint8

// The roles. Those up to Decal are scenery.
const (
	// Tall stops bodies, bullets and sight.
	Tall Role = iota
	// Low stops bodies alone.
	Low
	// Opening stands in a gap of a wall until it is opened or broken.
	Opening
	// Foliage hides, and stops nothing.
	Foliage
	// Overhead is drawn above people, and stops nothing.
	Overhead
	// Floor and Decal lie on the ground, decals uppermost. They are only drawn.
	Floor
	Decal

	Prop
	Lamp
	Item
	Ride
	// Marker is a place that the rules know: a spawn or an objective.
	Marker
)

func (k Kind) traits() *traits {
	if k >= KindCount {
		return &noKind
	}
	return &kinds[k]
}

// String returns the kind's name, as the editor shows it.
func (k Kind) String() string {
	if k >= KindCount {
		return fmt.Sprintf("kind %d", uint8(k))
	}
	return k.traits().name
}

// About says what the kind is for, in a line for a map's maker.
func (k Kind) About() string { return k.traits().about }

// Role returns what the kind does in a match.
func (k Kind) Role() Role { return k.traits().role }

// Form returns the kind's outline. A Block is a hexagon inside its round outline.
func (k Kind) Form() Form { return k.traits().form }

// DefaultSize returns the size of a new object, which is the only size of a kind that isn't Resizable.
func (k Kind) DefaultSize() fixed.Vec {
	t := k.traits()
	return fixed.Vec{X: fixed.Centimetres(t.length), Y: fixed.Centimetres(t.width)}
}

// Resizable reports whether objects of this kind can have other sizes than the default.
func (k Kind) Resizable() bool { return k.traits().most > 0 }

// Fit returns the size nearest to the given one that this kind can have.
func (k Kind) Fit(size fixed.Vec) fixed.Vec {
	t := k.traits()
	if t.most == 0 {
		return k.DefaultSize()
	}
	least, most := fixed.Centimetres(t.least), fixed.Centimetres(t.most)
	size = fixed.Vec{X: min(max(size.X, least), most), Y: min(max(size.Y, least), most)}
	switch {
	case t.form == Round:
		size.Y = size.X
	case k.Is(OneWidth):
		size.Y = k.DefaultSize().Y
	}
	return size
}

// Is reports whether the kind has any of the qualities.
func (k Kind) Is(q Quality) bool { return k.traits().qualities&q != 0 }

// Scenery reports whether the kind is part of the place, and stays where it is.
func (k Kind) Scenery() bool { return k.Role() <= Decal }

// Fixed reports whether the kind is an obstacle that never moves, opens or breaks.
func (k Kind) Fixed() bool { return k.Role() <= Low }

// Pushable reports whether the kind is a loose prop.
func (k Kind) Pushable() bool { return k.Role() == Prop }

// Pickup reports whether players can pick the kind up.
func (k Kind) Pickup() bool { return k.Role() == Item }

// Vehicle reports whether players can drive the kind.
func (k Kind) Vehicle() bool { return k.Role() == Ride }

// version returns the first version of the map file that has the kind.
func (k Kind) version() uint16 {
	if k >= GunTruck {
		return 2
	}
	return 1
}
