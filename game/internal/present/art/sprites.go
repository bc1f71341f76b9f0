package art

// ID names a sprite.
type ID uint16

// The sprites.
const (
	// People are assembled from parts, so that they can walk, recoil, reload and drive.
	TrooperTorso ID = iota
	TrooperHead
	TrooperArm // half a metre long, from the origin along +X
	TrooperLeg
	TrooperCorpse
	RebelTorso
	RebelHead
	RebelArm
	RebelLeg
	RebelCorpse
	Glove

	// Guns are in guns.go.
	Grenade
	Grenades
	Medkit
	Vest
	PickupPad

	Truck
	TruckDamage // laid over Truck
	TruckWreck
	Wheel

	Crate
	Barrel
	Block
	Core
	CoreRotor

	// Scenery that a map can resize is painted 2 m across.
	Pillar
	Boulder
	Broadleaf
	Conifer
	Trunk
	Lamp
	SpawnPad
	Extraction

	// Panels cover the square from (-1, -1) to (1, 1), and repeat without a seam.
	RoofPanel
	WallPanel
	BarrierPanel
	Facade

	RoofFan
	RoofVents
	Skylight
	SolarPanel
	WaterTank
	RoofSign

	// Litter is strewn over the ground, to no effect on play.
	Puddle
	Manhole
	Tuft
	Fern
	Blossoms
	Stones

	// Effects are white, 2 m across unless they say otherwise.
	Solid
	Glow
	Disc
	Ring
	Beam // across Y, a bright line in its halo; the same all along X
	Streak
	Flash // a muzzle's flame, from the origin along +X
	Burst
	Smoke
	Billow
	Scorch
	Splat
	Casing // at its true size
	Shard
	HitMark
	Chevron

	// Icons are white, and fit in a square metre.
	IconGrenade
	IconHealth
	IconArmour
	IconStamina
	IconSkull
	IconTruck
	IconCore
	IconExtraction
	IconMetropolis
	IconResistance

	firstGun
)

// recipe is how a sprite is painted, on a canvas of the given metres and pixels a metre.
type recipe struct {
	width, height, density float32
	paint                  func(*canvas)
}

func recipes() []recipe {
	const fine, coarse = Density, Density / 2
	return append([]recipe{
		TrooperTorso:  {1.5, 1.5, fine, trooperTorso},
		TrooperHead:   {0.8, 0.8, fine, trooperHead},
		TrooperArm:    {1.4, 0.5, fine, trooperArm},
		TrooperLeg:    {1.1, 0.5, fine, leg(gunmetal, steel)},
		TrooperCorpse: {2.5, 2, fine, trooperCorpse},
		RebelTorso:    {1.8, 1.5, fine, rebelTorso},
		RebelHead:     {0.9, 0.8, fine, rebelHead},
		RebelArm:      {1.4, 0.5, fine, rebelArm},
		RebelLeg:      {1.1, 0.5, fine, leg(olive, leather)},
		RebelCorpse:   {2.5, 2, fine, rebelCorpse},
		Glove:         {0.4, 0.4, fine, glove},

		Grenade:   {0.6, 0.6, fine, grenade},
		Grenades:  {1.2, 1, fine, grenades},
		Medkit:    {1.1, 1, fine, medkit},
		Vest:      {1.1, 1.1, fine, vest},
		PickupPad: {1.9, 1.9, fine, pickupPad},

		Truck:       {5.6, 3, fine, truck},
		TruckDamage: {5.2, 2.6, coarse, truckDamage},
		TruckWreck:  {5.6, 3.2, fine, truckWreck},
		Wheel:       {1.2, 0.6, fine, wheel},

		Crate:     {1.4, 1.4, fine, crate},
		Barrel:    {1.2, 1.2, fine, barrel},
		Block:     {2, 2, fine, block},
		Core:      {1.7, 1.7, fine, core},
		CoreRotor: {1.2, 1.2, fine, coreRotor},

		Pillar:     {2.2, 2.2, fine, pillar},
		Boulder:    {2.3, 2.3, fine, boulder},
		Broadleaf:  {2.3, 2.3, 1.25 * fine, broadleaf},
		Conifer:    {2.3, 2.3, 1.25 * fine, conifer},
		Trunk:      {2.8, 2.8, coarse / 2, trunk},
		Lamp:       {1, 1, fine, lamp},
		SpawnPad:   {2.3, 2.3, coarse, spawnPad},
		Extraction: {2.1, 2.1, 2 * fine, extraction},

		RoofPanel:    {2.3, 2.3, fine, roofPanel},
		WallPanel:    {2.6, 2.6, coarse, wallPanel},
		BarrierPanel: {2.6, 2.6, coarse, barrierPanel},
		Facade:       {2.6, 2.6, coarse, facade},

		RoofFan:    {2.3, 2.3, coarse, roofFan},
		RoofVents:  {2.3, 2.3, coarse, roofVents},
		Skylight:   {2.6, 2.3, coarse, skylight},
		SolarPanel: {2.3, 2.3, coarse, solarPanel},
		WaterTank:  {2.3, 2.3, coarse, waterTank},
		RoofSign:   {2.6, 2.6, fine, roofSign},

		Puddle:   {2.2, 2.2, coarse, puddle},
		Manhole:  {1.2, 1.2, fine, manhole},
		Tuft:     {1.2, 1.2, fine, tuft},
		Fern:     {1.8, 1.8, fine, fern},
		Blossoms: {1.8, 1.8, coarse, blossoms},
		Stones:   {1.4, 1.4, coarse, stones},

		Solid:   {2, 2, 16, func(c *canvas) { c.fill(box(0, 0, 4, 4, 0), white) }},
		Glow:    {2, 2, coarse, glow},
		Disc:    {2.1, 2.1, coarse, func(c *canvas) { c.fill(circle(0, 0, 1), white) }},
		Ring:    {2.3, 2.3, fine, ring},
		Beam:    {1, 2, coarse, beam},
		Streak:  {2, 2, coarse, streak},
		Flash:   {4, 2, coarse, flash},
		Burst:   {2, 2, coarse, burst},
		Smoke:   {2, 2, coarse, smoke},
		Billow:  {2, 2, coarse, billow},
		Scorch:  {2, 2, fine, scorch},
		Splat:   {2, 2, coarse, splat},
		Casing:  {0.3, 0.2, fine, casing},
		Shard:   {2, 2, 16, func(c *canvas) { c.fill(polygon(-0.9, -0.3, 0.2, -0.7, 0.9, 0.1, -0.3, 0.6), white) }},
		HitMark: {2, 2, coarse, hitMark},
		Chevron: {2, 2, coarse, chevron},

		IconGrenade:    icon(grenadeIcon()),
		IconHealth:     icon(cross(0.84, 0.3)),
		IconArmour:     icon(armourIcon()),
		IconStamina:    icon(polygon(0.16, -0.46, -0.3, 0.08, -0.04, 0.08, -0.16, 0.46, 0.3, -0.1, 0.04, -0.1)),
		IconSkull:      icon(skullIcon()),
		IconTruck:      icon(truckIcon()),
		IconCore:       icon(hexagon(0.4).outline(0.1).plus(circle(0, 0, 0.18))),
		IconExtraction: icon(circle(0, 0, 0.41).outline(0.09).plus(arrow(0.27).turned(-0.25))),
		IconMetropolis: icon(metropolisEmblem()),
		IconResistance: icon(resistanceEmblem()),
	}, gunRecipes()...)
}
