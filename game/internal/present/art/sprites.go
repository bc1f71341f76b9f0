package art

import "slices"

// ID names a sprite.
type ID uint16

// The sprites.
const (
	// People are assembled from parts, so that they can walk, recoil, reload and drive.
	TrooperArm ID = iota // half a metre long, from the origin along +X
	TrooperLeg
	TrooperBack
	RebelArm
	RebelLeg
	RebelBack
	Hand
	Limb // white, and 0.45 m long

	// Guns, knives and grenades are in guns.go.
	Rocket
	Bomb
	BombSite
	Grenades
	Medkit
	Vest
	PickupPad

	Truck
	TruckDamage // laid over Truck
	TruckWreck
	GunTruck
	GunTruckWreck
	Buggy
	BuggyWreck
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
	Palm
	Bush
	Silo
	Helipad
	Rubble
	Arrow

	// These have one size, or are stretched from the usual one.
	CarWreck
	Generator
	Bench
	Table
	Chimney

	// Panels cover the square from (-1, -1) to (1, 1), and repeat without a seam.
	RoofPanel
	WallPanel
	BarrierPanel
	Facade
	ContainerPanel
	FencePanel
	SandbagPanel
	DoorPanel
	Shingles
	Planks
	Tiles
	Stripes

	RoofFan
	RoofVents
	Skylight
	SolarPanel
	WaterTank

	// Litter is strewn over the ground, to no effect on play.
	Puddle
	Manhole
	Tuft
	Fern
	Blossoms
	Stones
	Shrub
	Daisies
	Driftwood
	Shells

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
	Cloud
	Flame // in its own colours, as neon; so is Fireball
	Fireball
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
	IconGunTruck
	IconBuggy
	IconBomb
	IconDefuser
	IconSiteA
	IconSiteB

	// RoofSign is the first of the RoofSigns.
	RoofSign
)

// Sprites that come in series follow the named ones.
const (
	firstTrooper = RoofSign + RoofSigns
	firstRebel   = firstTrooper + torsos + heads
	firstGun     = firstRebel + torsos + heads
)

// recipe is how a sprite is painted, on a canvas of the given metres and pixels a metre.
type recipe struct {
	width, height, density float32
	paint                  func(*canvas)
}

func recipes() []recipe {
	const fine, middling, coarse = Density, Density * 3 / 4, Density / 2
	return slices.Concat([]recipe{
		TrooperArm:  {1.3, 0.4, fine, trooperArm},
		TrooperLeg:  {1.1, 0.4, fine, leg(navy, rubber.times(1.5))},
		TrooperBack: {1.6, 0.9, fine, trooperBack},
		RebelArm:    {1.3, 0.4, fine, rebelArm},
		RebelLeg:    {1.1, 0.4, fine, leg(olive, leather)},
		RebelBack:   {1.9, 1.3, fine, rebelBack},
		Hand:        {0.3, 0.3, fine, hand},
		Limb:        {1.3, 0.4, fine, limb},

		Rocket:    {1.3, 0.5, fine, rocket},
		Bomb:      {1.1, 0.9, fine, bomb},
		BombSite:  {2.1, 2.1, 1.5 * fine, bombSite},
		Grenades:  {1.2, 1, fine, grenades},
		Medkit:    {1.1, 1, fine, medkit},
		Vest:      {1.1, 1.1, fine, vest},
		PickupPad: {1.9, 1.9, fine, pickupPad},

		Truck:         {5.6, 3, fine, truck},
		TruckDamage:   {5.2, 2.6, coarse, truckDamage},
		TruckWreck:    {5.6, 3.2, coarse, truckWreck},
		GunTruck:      {5.4, 2.6, middling, gunTruck},
		GunTruckWreck: {5.4, 2.6, coarse, wreckOf(gunTruck, 2.5, 1.2)},
		Buggy:         {3.4, 1.8, middling, buggy},
		BuggyWreck:    {3.4, 1.8, coarse, wreckOf(buggy, 1.6, 0.8)},
		Wheel:         {1.2, 0.6, fine, wheel},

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

		Palm:    {2.2, 2.2, fine, palm},
		Bush:    {2.4, 2.4, middling, bush},
		Silo:    {2.2, 2.2, fine, silo},
		Helipad: {2.1, 2.1, 1.25 * fine, helipad},
		Rubble:  {2.3, 2.3, coarse, rubble},
		Arrow:   {2.1, 2.1, coarse, func(c *canvas) { c.fill(symmetric(1, 0, 0.3, 1, 0.3, 0.3, -1, 0.3), white) }},

		CarWreck:  {4.4, 2.2, middling, carWreck},
		Generator: {2.6, 1.7, middling, generator},
		Bench:     {2, 0.9, middling, bench},
		Table:     {1.5, 1.5, middling, table},
		Chimney:   {1.5, 1.5, coarse, chimney},

		ContainerPanel: {2.4, 2.4, coarse, containerPanel},
		FencePanel:     {2.4, 2.4, coarse, fencePanel},
		SandbagPanel:   {2.4, 2.4, coarse, sandbagPanel},
		DoorPanel:      {2.4, 2.4, coarse, doorPanel},
		Shingles:       {2.4, 2.4, coarse, shingles},
		Planks:         {2.4, 2.4, middling, planks},
		Tiles:          {2.4, 2.4, coarse, tiles},
		Stripes:        {2.6, 2.6, coarse / 2, stripes},

		RoofPanel:    {2.3, 2.3, fine, roofPanel},
		WallPanel:    {2.6, 2.6, coarse, wallPanel},
		BarrierPanel: {2.6, 2.6, coarse, barrierPanel},
		Facade:       {2.6, 2.6, coarse, facade},

		RoofFan:    {2.3, 2.3, coarse, roofFan},
		RoofVents:  {2.3, 2.3, coarse, roofVents},
		Skylight:   {2.6, 2.3, coarse, skylight},
		SolarPanel: {2.3, 2.3, coarse, solarPanel},
		WaterTank:  {2.3, 2.3, coarse, waterTank},

		Puddle:    {2.2, 2.2, coarse, puddle},
		Manhole:   {1.2, 1.2, fine, manhole},
		Tuft:      {1.2, 1.2, fine, tuft},
		Fern:      {1.8, 1.8, fine, fern},
		Blossoms:  {1.8, 1.8, coarse, blossoms},
		Stones:    {1.4, 1.4, coarse, stones},
		Shrub:     {1.8, 1.8, coarse, shrub},
		Daisies:   {2, 2, coarse, daisies},
		Driftwood: {1.9, 1, coarse, driftwood},
		Shells:    {1.2, 1.2, coarse, shells},

		Solid:    {2, 2, 16, func(c *canvas) { c.fill(box(0, 0, 4, 4, 0), white) }},
		Glow:     {2, 2, coarse, glow},
		Disc:     {2.1, 2.1, coarse, func(c *canvas) { c.fill(circle(0, 0, 1), white) }},
		Ring:     {2.3, 2.3, fine, ring},
		Beam:     {1, 2, coarse, beam},
		Streak:   {2, 2, coarse, streak},
		Flash:    {4, 2, coarse, flash},
		Burst:    {2, 2, coarse, burst},
		Smoke:    {2, 2, coarse, smoke},
		Cloud:    {2, 2, coarse, cloud},
		Flame:    {2, 2, coarse / 2, flame},
		Fireball: {2, 2, coarse, fireball},
		Scorch:   {2, 2, fine, scorch},
		Splat:    {2, 2, coarse, splat},
		Casing:   {0.3, 0.2, fine, casing},
		Shard:    {2, 2, 16, func(c *canvas) { c.fill(polygon(-0.9, -0.3, 0.2, -0.7, 0.9, 0.1, -0.3, 0.6), white) }},
		HitMark:  {2, 2, coarse, hitMark},
		Chevron:  {2, 2, coarse, chevron},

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
		IconGunTruck:   icon(gunTruckIcon()),
		IconBuggy:      icon(buggyIcon()),
		IconBomb:       icon(bombIcon()),
		IconDefuser:    icon(defuserIcon()),
		IconSiteA:      icon(letterA()),
		IconSiteB:      icon(letterB()),
	}, signRecipes(), peopleRecipes(), gunRecipes())
}
