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

// traits is what is known of a kind. Lengths are in centimetres, and a kind
// that can't be resized has no least or most.
type traits struct {
	name          string
	form          Form
	length, width int
	least, most   int
}

func (k Kind) traits() traits {
	switch k {
	case Wall:
		return traits{"Wall", Boxy, 600, 60, 50, 25600}
	case Building:
		return traits{"Building", Boxy, 1000, 800, 200, 25600}
	case Pillar:
		return traits{"Pillar", Round, 150, 150, 50, 3200}
	case Boulder:
		return traits{"Boulder", Faceted, 300, 240, 100, 3200}
	case Tree:
		return traits{"Tree", Round, 400, 400, 200, 1200}
	case Barrier:
		return traits{"Barrier", Boxy, 300, 60, 50, 25600}
	case Crate:
		return traits{"Crate", Boxy, 100, 100, 0, 0}
	case Barrel:
		return traits{"Barrel", Round, 80, 80, 0, 0}
	case Block:
		return traits{"Block", Round, 160, 160, 0, 0}
	case Light:
		return traits{"Light", Round, 1600, 1600, 200, 6400}
	case Health:
		return traits{"Health", Round, 100, 100, 0, 0}
	case Armour:
		return traits{"Armour", Round, 100, 100, 0, 0}
	case Rifle:
		return traits{"Rifle", Round, 100, 100, 0, 0}
	case Shotgun:
		return traits{"Shotgun", Round, 100, 100, 0, 0}
	case Marksman:
		return traits{"Marksman", Round, 100, 100, 0, 0}
	case Grenades:
		return traits{"Grenades", Round, 100, 100, 0, 0}
	case Truck:
		return traits{"Truck", Boxy, 500, 240, 0, 0}
	case Spawn:
		return traits{"Spawn", Round, 80, 80, 0, 0}
	case Core:
		return traits{"Core", Round, 120, 120, 0, 0}
	case Extraction:
		return traits{"Extraction", Round, 1000, 1000, 400, 6400}
	case GunTruck:
		return traits{"Gun truck", Boxy, 500, 240, 0, 0}
	case Buggy:
		return traits{"Buggy", Boxy, 320, 180, 0, 0}
	case BombSite:
		return traits{"Bomb site", Round, 1000, 1000, 400, 6400}
	default:
		return traits{}
	}
}

// String returns the kind's name, as the editor shows it.
func (k Kind) String() string {
	if k >= KindCount {
		return fmt.Sprintf("kind %d", uint8(k))
	}
	return k.traits().name
}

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
	if t.form == Round {
		size.Y = size.X
	}
	least, most := fixed.Centimetres(t.least), fixed.Centimetres(t.most)
	return fixed.Vec{X: min(max(size.X, least), most), Y: min(max(size.Y, least), most)}
}

// Fixed reports whether the kind is an obstacle that never moves.
func (k Kind) Fixed() bool { return k <= Barrier }

// Pushable reports whether the kind is a loose prop.
func (k Kind) Pushable() bool { return k >= Crate && k <= Block }

// Pickup reports whether players can pick the kind up.
func (k Kind) Pickup() bool { return k >= Health && k <= Grenades }

// Vehicle reports whether players can drive the kind.
func (k Kind) Vehicle() bool { return k == Truck || k == GunTruck || k == Buggy }

// version returns the first version of the map file that has the kind.
func (k Kind) version() uint16 {
	if k >= GunTruck {
		return 2
	}
	return 1
}
