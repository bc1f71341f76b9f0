package arena

// Quality is a set of the ways in which kinds differ, beside their role and form.
type Quality uint8

// The qualities.
const (
	// Linear kinds are laid from one end to the other, along X.
	Linear Quality = 1 << iota
	// OneWidth kinds can be made longer, but no wider.
	OneWidth
	// Trunked kinds collide by a trunk, a fifth as wide as their crown.
	Trunked
	// Trimmed kinds have neon in the object's colour, and Painted ones are of that colour.
	Trimmed
	Painted
	// Pictured kinds show one of the map's images.
	Pictured
	// Owned kinds can belong to a team.
	Owned
)

// traits is what is known of a kind. Lengths are in centimetres, and a kind
// that can't be resized has no least or most.
type traits struct {
	name          string
	role          Role
	form          Form
	length, width int
	least, most   int
	qualities     Quality
	about         string
}

var noKind = traits{role: Marker}

const (
	aboutTall   = "Stops people, vehicles, bullets and sight"
	aboutLow    = "Stops people and vehicles, but not bullets or sight"
	aboutTrunk  = "Only its trunk is in the way"
	aboutProp   = "Cover that can be pushed and blown about"
	aboutPickup = "A pickup, which comes back after a while"
	aboutFloor  = "A floor, which is only drawn"
	aboutDecal  = "A decal, which is only drawn"
)

var kinds = [KindCount]traits{
	Wall:      {"Wall", Tall, Boxy, 600, 60, 50, 25600, Linear | Trimmed, aboutTall},
	Building:  {"Building", Tall, Boxy, 1000, 800, 200, 25600, Trimmed, "A solid block, which can't be entered"},
	Pillar:    {"Pillar", Tall, Round, 150, 150, 50, 3200, Trimmed, aboutTall},
	Boulder:   {"Boulder", Tall, Faceted, 300, 240, 100, 3200, 0, aboutTall},
	Tree:      {"Tree", Tall, Round, 400, 400, 200, 1200, Trunked, aboutTrunk},
	Palm:      {"Palm", Tall, Round, 450, 450, 300, 800, Trunked, aboutTrunk},
	Container: {"Container", Tall, Boxy, 620, 250, 200, 1600, Painted, aboutTall},
	Wreck:     {"Wreck", Tall, Boxy, 420, 190, 0, 0, Painted, "A burnt-out car. " + aboutTall},
	Silo:      {"Silo", Tall, Round, 500, 500, 200, 1600, Painted, "A round tank. " + aboutTall},
	Generator: {"Generator", Tall, Boxy, 240, 150, 100, 800, Trimmed, "A machine. " + aboutTall},

	Barrier:  {"Barrier", Low, Boxy, 300, 60, 50, 25600, Linear | Trimmed, aboutLow},
	Fence:    {"Fence", Low, Boxy, 600, 30, 50, 25600, Linear | OneWidth, aboutLow},
	Sandbags: {"Sandbags", Low, Boxy, 300, 80, 100, 6400, Linear | OneWidth, "A low wall. It takes half of each hit for whoever stands within 2 m behind it"},
	Bench:    {"Bench", Low, Boxy, 180, 60, 0, 0, 0, aboutLow},
	Planter:  {"Planter", Low, Boxy, 240, 100, 60, 1600, 0, "A bed of plants. " + aboutLow},
	Table:    {"Table", Low, Round, 120, 120, 0, 0, Painted, aboutLow},

	Door:  {"Door", Opening, Boxy, 200, 30, 100, 600, Linear | OneWidth | Trimmed, "Fills a gap in a wall, and slides open when somebody comes near"},
	Glass: {"Glass", Opening, Boxy, 200, 30, 50, 800, Linear | OneWidth, "A window: stops people, but not sight, until it is shot or broken"},
	Bush:  {"Bush", Foliage, Round, 260, 260, 150, 600, 0, "Hides whoever stands or creeps in it, until they fire. It stops nothing"},
	Roof:  {"Roof", Overhead, Boxy, 1000, 800, 200, 6400, Painted, "Covers a house, and fades for whoever is under it"},

	Planks:  {"Planks", Floor, Boxy, 600, 400, 50, 25600, 0, "A wooden floor, which is only drawn"},
	Tiles:   {"Tiles", Floor, Boxy, 600, 400, 50, 25600, Painted, aboutFloor},
	Texture: {"Texture", Floor, Boxy, 800, 800, 50, 25600, Pictured, "A floor that repeats an image of your own"},

	RoadLine: {"Road line", Decal, Boxy, 900, 20, 100, 25600, Linear | OneWidth | Painted, aboutDecal},
	Crossing: {"Crossing", Decal, Boxy, 300, 700, 100, 3200, Painted, aboutDecal},
	Arrow:    {"Arrow", Decal, Boxy, 300, 150, 50, 1600, Painted, aboutDecal},
	Stripes:  {"Stripes", Decal, Boxy, 400, 60, 30, 6400, Linear | Painted, "Hazard stripes. " + aboutDecal},
	Manhole:  {"Manhole", Decal, Round, 100, 100, 0, 0, 0, aboutDecal},
	Helipad:  {"Helipad", Decal, Round, 800, 800, 300, 2400, Painted, aboutDecal},
	Puddle:   {"Puddle", Decal, Boxy, 300, 200, 50, 1600, 0, aboutDecal},
	Rubble:   {"Rubble", Decal, Round, 250, 250, 100, 800, 0, aboutDecal},
	Flowers:  {"Flowers", Decal, Round, 200, 200, 100, 800, Painted, aboutDecal},
	Picture:  {"Picture", Decal, Boxy, 400, 400, 25, 12800, Pictured, "A decal that shows an image of your own"},

	Crate:  {"Crate", Prop, Boxy, 100, 100, 0, 0, 0, aboutProp},
	Barrel: {"Barrel", Prop, Round, 80, 80, 0, 0, 0, aboutProp},
	Block:  {"Block", Prop, Round, 160, 160, 0, 0, 0, aboutProp},
	Light:  {"Light", Lamp, Round, 1600, 1600, 200, 6400, 0, "A coloured light, which shows best at night"},

	Health:   {"Health", Item, Round, 100, 100, 0, 0, 0, aboutPickup},
	Armour:   {"Armour", Item, Round, 100, 100, 0, 0, 0, aboutPickup},
	Rifle:    {"Rifle", Item, Round, 100, 100, 0, 0, 0, aboutPickup},
	Shotgun:  {"Shotgun", Item, Round, 100, 100, 0, 0, 0, aboutPickup},
	Marksman: {"Marksman", Item, Round, 100, 100, 0, 0, 0, aboutPickup},
	Grenades: {"Grenades", Item, Round, 100, 100, 0, 0, 0, aboutPickup},

	Truck:    {"Truck", Ride, Boxy, 500, 240, 0, 0, Owned, "Seats four, and comes back here when it is wrecked"},
	GunTruck: {"Gun truck", Ride, Boxy, 500, 240, 0, 0, Owned, "A truck with a turret"},
	Buggy:    {"Buggy", Ride, Boxy, 320, 180, 0, 0, Owned, "A light, fast car"},

	Spawn:      {"Spawn", Marker, Round, 80, 80, 0, 0, Owned, "Where players appear. Each team needs one, and a full match wants 16."},
	Core:       {"Core", Marker, Round, 120, 120, 0, 0, 0, "What the Resistance steals in a raid. Put it in Metropolis's base."},
	Extraction: {"Extraction", Marker, Round, 1000, 1000, 400, 6400, 0, "Where the Resistance must bring the core"},
	BombSite:   {"Bomb site", Marker, Round, 1000, 1000, 400, 6400, 0, "Where the Resistance plants the bomb. Two play best."},
}
