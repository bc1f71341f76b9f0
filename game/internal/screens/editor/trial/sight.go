package trial

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// SightReach is as far as any screen shows without a scope.
const SightReach = rules.ScreenLongest/2 + rules.ScreenLean

// Sight returns the game's own test of whether a person at eye sees one at a target, at the start of a
// match. The map need not be playable: only its terrain and the scenery within SightReach count.
func Sight(m *arena.Map, eye fixed.Vec) (sees func(target fixed.Vec) bool, err error) {
	near := &arena.Map{Terrain: m.Terrain, Objects: []arena.Object{arena.NewObject(arena.Spawn, fixed.Vec{})}}
	for _, o := range m.Objects {
		if o.Kind.Role() <= arena.Foliage && o.Pos.Within(eye, SightReach+(o.Size.X+o.Size.Y)/2) {
			near.Objects = append(near.Objects, o)
		}
	}
	setup, err := rules.NewSetup(near, rules.Deathmatch, 0, rules.DefaultTuning())
	if err != nil {
		return nil, err
	}
	w := rules.NewWorld(setup)
	return func(target fixed.Vec) bool { return w.Sees(eye, target) }, nil
}
