// Package design makes maps from code: the built-in ones, and islands
// from a seed. It uses integers alone, so a seed gives the same map on every
// CPU. "go generate ./game/internal/sim/arena" writes the built-in maps' files.
package design

import "hypersomnia/game/internal/sim/arena"

// Builtin returns the built-in maps, in the order of arena.BuiltinNames.
func Builtin() ([]*arena.Map, error) {
	const islandSeed, islandSide = 7, 320
	tight, err := tightArena()
	if err != nil {
		return nil, err
	}
	harbour, err := docks()
	if err != nil {
		return nil, err
	}
	streets, err := town()
	if err != nil {
		return nil, err
	}
	island, err := Island(islandSeed, islandSide)
	if err != nil {
		return nil, err
	}
	island.Name = "island"
	return []*arena.Map{tight, harbour, streets, island}, nil
}
