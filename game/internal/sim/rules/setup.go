package rules

import (
	"errors"
	"fmt"
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/physics"
)

// Limits of a match. A shot or a throw that finds its store full is spent
// without a projectile. There is always room for every player's body.
const (
	MaxTrucks   = arena.MaxTrucks
	MaxBullets  = 2048
	MaxGrenades = 256
)

// PersonRadius is the size of a person.
const PersonRadius = fixed.Metre * 2 / 5

// The layers of bodies, after the two that arena gives to walls.
const (
	LayerProp physics.Layers = 4 << iota
	LayerTruck
	LayerMetropolis
	LayerResistance
	layerGrenade

	// layersCover is what stops bullets and blasts.
	layersCover = arena.LayerTall | LayerProp | LayerTruck
)

// Setup is all that never changes in a match. Worlds share it, also across
// goroutines, and nothing may write to it or to its map.
type Setup struct {
	Map    *arena.Map
	Mode   Mode
	Seed   uint64
	Tuning Tuning
	Scene  *physics.Scene

	// The map's objects by role, in the map's order.
	Spawns, Trucks, Pickups []arena.Object
	Core, Extraction        arena.Object   // in a raid
	Sites                   []arena.Object // for the bomb
	Openings                []arena.Object // doors and panes of glass
	shelters                *physics.Scene // nil without bushes and sandbags
	vehicles                []Vehicle      // by TruckID
	props                   []int32        // indexes Map.Objects; prop i lives in body slot i

	info *ModeInfo
	mode modeRules
}

// NewSetup checks that a match can be played with these, and prepares it under the tuning's ruleset.
func NewSetup(m *arena.Map, mode Mode, seed uint64, tuning Tuning) (*Setup, error) {
	s := &Setup{Map: m, Mode: mode, Seed: seed}
	// Only what the ruleset stores is kept, so the server plays with the tuning that its clients and recordings get.
	if err := s.Tuning.UnmarshalBinary(tuning.Encode()); err != nil {
		return nil, err
	}
	if !slices.Contains(tuning.Ruleset.Modes(), mode) {
		return nil, fmt.Errorf("there is no %s in ruleset %d", mode, tuning.Ruleset)
	}
	s.info, s.mode = modes[mode], modes[mode].rules
	err := s.sortObjects()
	if err == nil {
		s.Scene, err = physics.NewScene(m.Size(), bodyKinds(&s.Tuning), s.walls())
	}
	if err == nil {
		err = s.indexShelters()
	}
	if err != nil {
		return nil, fmt.Errorf("map %q can't be played: %w", m.Name, err)
	}
	if s.info.Solo {
		s.spreadSpawns()
	}
	return s, nil
}

// spreadSpawns lets players spawn wherever the map has a pickup, since two bases are too few where nobody has a team.
func (s *Setup) spreadSpawns() {
	for _, o := range s.Map.Objects {
		if o.Kind.Pickup() && s.Scene.Free(o.Pos, PersonRadius) && !s.Map.Terrain.Sample(o.Pos).Cliff {
			s.Spawns = append(s.Spawns, arena.NewObject(arena.Spawn, o.Pos))
		}
	}
}

// offers reports whether the mode has a kind of pickup.
func (m *ModeInfo) offers(kind arena.Kind) bool {
	return !m.OneLife && (!m.issuesGuns || kind == arena.Health || kind == arena.Armour)
}

func (s *Setup) sortObjects() error {
	if excess, found := s.Map.FirstExcess(); found {
		return errors.New(excess.Text)
	}
	var spawnsFor [3]int
	for i, o := range s.Map.Objects {
		switch {
		case o.Kind.Pushable():
			s.props = append(s.props, int32(i))
		case o.Kind.Pickup() && s.info.offers(o.Kind):
			s.Pickups = append(s.Pickups, o)
		case o.Kind.Role() == arena.Opening && s.Has(Buildings):
			s.Openings = append(s.Openings, o)
		case o.Kind.Vehicle():
			s.addVehicle(o)
		case o.Kind == arena.BombSite && s.info.OneLife:
			s.Sites = append(s.Sites, o)
		case o.Kind == arena.Spawn && int(o.Team) < len(spawnsFor):
			s.Spawns = append(s.Spawns, o)
			spawnsFor[o.Team]++
		case o.Kind == arena.Core:
			s.Core = o
		case o.Kind == arena.Extraction:
			s.Extraction = o
		}
	}
	if spawnsFor[arena.NoTeam]+min(spawnsFor[arena.Metropolis], spawnsFor[arena.Resistance]) == 0 {
		return errors.New("each team needs a spawn")
	}
	for _, kind := range s.info.Needs {
		if !slices.ContainsFunc(s.Map.Objects, func(o arena.Object) bool { return o.Kind == kind }) {
			return errors.New(s.info.unplayable)
		}
	}
	return nil
}

// Masses stay within about 20 to 1 of a truck's, or the solver squeezes bodies
// into walls. That is why a grenade is so heavy, and meets no people.
const (
	personKilograms  = 80
	grenadeKilograms = 20
)

func bodyKinds(t *Tuning) []physics.Kind {
	const m, everything = fixed.Metre, ^physics.Layers(0)
	percent := fixed.Percent
	solid := func(shape physics.Shape, kilograms int32, drag fixed.Metres, layer physics.Layers) physics.Kind {
		return physics.Kind{
			Shape: shape, Kilograms: kilograms, Friction: percent(50), Restitution: percent(25),
			Drag: drag, Layer: layer, Hits: everything,
		}
	}
	person := func(layer physics.Layers) physics.Kind {
		return physics.Kind{Shape: physics.Circle(PersonRadius), Kilograms: personKilograms, Upright: true, Layer: layer, Hits: everything}
	}
	round := func(kind arena.Kind) physics.Shape { return physics.Circle(kind.DefaultSize().X / 2) }
	box := func(kind arena.Kind) physics.Shape { return physics.Box(kind.DefaultSize().X, kind.DefaultSize().Y) }
	var hexagon [6]fixed.Vec
	for i := range hexagon {
		hexagon[i] = fixed.Polar(fixed.Degrees(60*i), arena.Block.DefaultSize().X/2)
	}
	vehicle := func(kind arena.Kind, kilograms int32) physics.Kind {
		body := solid(box(kind), kilograms, 0, LayerTruck)
		body.Friction = percent(20) // so that it scrapes along a wall and doesn't stick
		return body
	}
	kinds := []physics.Kind{
		CrateBody:      solid(box(arena.Crate), 80, 9*m, LayerProp),
		BarrelBody:     solid(round(arena.Barrel), 70, 5*m, LayerProp),
		BlockBody:      solid(physics.Polygon(hexagon[:]...), 220, 10*m, LayerProp),
		MetropolisBody: person(LayerMetropolis),
		ResistanceBody: person(LayerResistance),
		TruckBody:      vehicle(arena.Truck, 1600),
		CoreBody:       solid(round(arena.Core), 400, 12*m, LayerProp),
		GrenadeBody: {
			Shape: physics.Circle(m / 6), Kilograms: grenadeKilograms, Friction: percent(30), Restitution: percent(55),
			Drag: t.Grenade.Drag, Layer: layerGrenade, Hits: LayerProp | LayerTruck,
		},
		BuggyBody: vehicle(arena.Buggy, 600),
	}
	if !t.Ruleset.Has(Vehicles) {
		return kinds[:BuggyBody]
	}
	return kinds
}

// random returns a generator that depends on its arguments alone. With one
// shared generator, any misprediction would scramble every later shot.
func (s *Setup) random(player PlayerID, serial uint32) fixed.Rand {
	r := fixed.Rand(s.Seed)
	r = fixed.Rand(r.Uint64() ^ uint64(player)<<32 ^ uint64(serial))
	return fixed.Rand(r.Uint64())
}
