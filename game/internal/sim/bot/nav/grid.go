package nav

import (
	"slices"
	"sync"
	"sync/atomic"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// Room is how far a place is from every wall and cliff.
type Room uint8

// The amounts of room.
const (
	Blocked Room = iota
	Tight        // half a metre: two such cells side by side have no wall between them
	Ample        // a metre: the core gets through
	Lane         // a metre and a half: a truck gets through
	Road         // two and a half metres
	Field        // four metres: a truck fits whichever way it points
)

func (r Room) radius() fixed.Metres {
	return [...]fixed.Metres{0, 1, 2, 3, 5, 8}[r] * fixed.Metre / 2
}

const (
	tileSide = 32
	// flatCost is the cost of a metre of the best ground.
	flatCost = 10
	// glassCost is that of a metre with a pane in it, whole or not. A door costs nothing, since it opens by itself.
	glassCost = 25 * flatCost
)

// cell describes the middle of a square metre.
type cell struct {
	room Room
	cost uint8
}

type tile [tileSide * tileSide]cell

// spot is a cell's coordinates.
type spot struct{ x, y int32 }

func spotOf(p fixed.Vec) spot { return spot{int32(p.X >> 10), int32(p.Y >> 10)} }

func (s spot) centre() fixed.Vec {
	return fixed.Vec{X: fixed.Metres(s.x)*fixed.Metre + fixed.Metre/2, Y: fixed.Metres(s.y)*fixed.Metre + fixed.Metre/2}
}

// Grid is a map's survey: two bytes a square metre, 32 MB at the very most.
// Any number of goroutines may share one.
type Grid struct {
	setup         *rules.Setup
	width, height int32
	across        int32 // tiles
	tiles         []atomic.Pointer[tile]

	searching sync.Mutex
	search    *search
}

// NewGrid returns a grid of which nothing is surveyed yet.
func NewGrid(s *rules.Setup) *Grid {
	g := &Grid{setup: s, width: int32(s.Map.Terrain.Width()), height: int32(s.Map.Terrain.Height())}
	g.across = (g.width + tileSide - 1) / tileSide
	g.tiles = make([]atomic.Pointer[tile], g.across*((g.height+tileSide-1)/tileSide))
	return g
}

// Room returns the room in the middle of a place's square metre.
func (g *Grid) Room(p fixed.Vec) Room { return g.at(spotOf(p)).room }

// Easy reports whether a place can be stood on, and is not deep in water or mud.
func (g *Grid) Easy(p fixed.Vec) bool {
	c := g.at(spotOf(p))
	return c.room >= Ample && c.cost < 2*flatCost
}

// Straight reports whether the line between two places keeps the given room,
// apart from its first metre, so that a way out of a tight place counts.
func (g *Grid) Straight(from, to fixed.Vec, room Room) bool {
	line := to.Sub(from)
	steps := max(line.X.Abs(), line.Y.Abs())/(fixed.Metre/2) + 1
	stride := fixed.Vec{X: line.X / steps, Y: line.Y / steps}
	for i := fixed.Metres(2); i < steps; i++ {
		if g.Room(fixed.Vec{X: from.X + stride.X*i, Y: from.Y + stride.Y*i}) < room {
			return false
		}
	}
	return true
}

func (g *Grid) at(s spot) cell {
	if uint32(s.x) >= uint32(g.width) || uint32(s.y) >= uint32(g.height) {
		return cell{}
	}
	x, y := uint32(s.x), uint32(s.y)
	slot := &g.tiles[y/tileSide*uint32(g.across)+x/tileSide]
	t := slot.Load()
	if t == nil {
		t = g.survey(spot{s.x - s.x%tileSide, s.y - s.y%tileSide})
		slot.Store(t) // two goroutines that race here store equal tiles
	}
	return t[y%tileSide*tileSide+x%tileSide]
}

func (g *Grid) survey(corner spot) *tile {
	t := new(tile)
	var gates []uint16
	glass := func(gate uint16) bool { return g.setup.Openings[gate-1].Kind == arena.Glass }
	for i := range t {
		p := spot{corner.x + int32(i%tileSide), corner.y + int32(i/tileSide)}.centre()
		room := Field
		for room > Blocked && !g.setup.Scene.Free(p, room.radius()) {
			room--
		}
		t[i] = cell{room, g.costAt(p)}
		if gates = g.setup.Scene.GatesNear(gates[:0], p, Tight.radius()); slices.ContainsFunc(gates, glass) {
			t[i] = cell{min(room, Tight), glassCost}
		}
	}
	const margin = 4
	for y := int32(-margin); y < tileSide+margin; y++ {
		for x := int32(-margin); x < tileSide+margin; x++ {
			if g.setup.Map.Terrain.Rise(int(corner.x+x), int(corner.y+y)) > terrain.CliffRise {
				t.keepOff(spot{x, y}, margin)
			}
		}
	}
	return t
}

// keepOff takes room from the cells around a cliff: one level for each metre nearer.
func (t *tile) keepOff(cliff spot, margin int32) {
	for y := max(cliff.y-margin, 0); y < min(cliff.y+margin+1, tileSide); y++ {
		for x := max(cliff.x-margin, 0); x < min(cliff.x+margin+1, tileSide); x++ {
			c := &t[y*tileSide+x]
			c.room = min(c.room, Room(max(abs(x-cliff.x), abs(y-cliff.y))))
		}
	}
}

// costAt grows as the ground, water and slope slow a traveller down.
func (g *Grid) costAt(p fixed.Vec) uint8 {
	const wading = -30 // centimetres
	under, t := g.setup.Map.Terrain.Sample(p), &g.setup.Tuning
	pace := t.Grounds[under.Ground%terrain.GroundCount].Pace
	if under.Height < wading {
		pace = t.Water.Pace
	}
	slope := min(abs(under.SlopeX)+abs(under.SlopeY), 100)
	return uint8(flatCost*int32(fixed.One)/int32(max(pace, fixed.One/8)) + slope/16)
}

func abs(n int32) int32 { return max(n, -n) }
