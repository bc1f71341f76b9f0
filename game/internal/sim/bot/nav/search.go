package nav

import (
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

const (
	// MaxNodes bounds one pass of a search, and so its time and memory. A
	// request makes at most two passes.
	MaxNodes = 24_000

	// Away from both of its ends, the first pass takes long strides, which
	// miss narrow doors but cover sixteen times the ground.
	longStride = 4
	fineReach  = 14

	// greed is what the estimate charges for a metre. Above flatCost it gives
	// up the very best way for a search that is many times smaller.
	greed = 15

	anyWall = arena.LayerTall | arena.LayerLow
)

// Request asks for a way.
type Request struct {
	From, To fixed.Vec
	// Reach is how near to To the way must end, with no wall in between.
	Reach fixed.Metres
	// Need is the least room on the way. Less than Like costs extra.
	Need, Like Room
	// Avoid lists things near From that the map doesn't know, such as parked trucks.
	Avoid []Circle
	// Taste makes some districts dearer, so that travellers spread over several ways.
	Taste uint32
}

// Circle is a round area.
type Circle struct {
	Centre fixed.Vec
	Radius fixed.Metres
}

type node struct {
	spot
	cost          int32
	parent, chain int32 // indexes of nodes, or -1
	closed        bool
}

// search is the memory of an A* search, reused from one to the next.
type search struct {
	*Request
	grid       *Grid
	start, end spot
	striding   bool
	nodes      []node
	open       queue
	// buckets holds the head of a chain of nodes. It is never cleared: find sees that an entry is stale.
	buckets [1 << 16]int32
}

// Find appends to dst a way from r.From, in points at most a metre and a half
// apart. If there is none, or it is too far to find, Find reports false and
// gives the way to the nearest place that it did find.
func (g *Grid) Find(dst []fixed.Vec, r *Request) (way []fixed.Vec, whole bool) {
	g.searching.Lock()
	defer g.searching.Unlock()
	if g.search == nil {
		g.search = &search{grid: g}
	}
	s := g.search
	s.Request, s.start, s.end = r, spotOf(r.From), spotOf(r.To)
	s.striding = apart(s.start, s.end) > 3*fineReach
	last, whole := s.run()
	// A pass that ran out of nodes has found a good start. One that ran out of places may have missed a door.
	if !whole && s.striding && len(s.nodes) < MaxNodes {
		s.striding = false
		last, whole = s.run()
	}
	return s.trace(dst, last), whole
}

func apart(a, b spot) int32 { return max(abs(a.x-b.x), abs(a.y-b.y)) }

// run returns the node that reached the end, or else the nearest to it.
func (s *search) run() (last int32, whole bool) {
	s.nodes, s.open = s.nodes[:0], s.open[:0]
	s.seed()
	last, nearest := -1, int32(1<<30)
	for len(s.open) > 0 && len(s.nodes) < MaxNodes {
		i := s.open.pop()
		n := &s.nodes[i]
		if n.closed {
			continue
		}
		n.closed = true
		if p := n.centre(); p.Within(s.To, max(s.Reach, fixed.Metre)) && s.grid.setup.Scene.Clear(p, s.To, anyWall) {
			return i, true
		}
		if left := s.estimate(n.spot); left < nearest {
			last, nearest = i, left
		}
		s.expand(i)
	}
	return last, false
}

// seed starts from the cells around From, whose own may be too tight.
func (s *search) seed() {
	reach := int32(s.Need)
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			at := spot{s.start.x + x, s.start.y + y}
			if s.grid.at(at).room >= s.Need && s.grid.setup.Scene.Clear(s.From, at.centre(), anyWall) &&
				s.grid.Straight(s.From, at.centre(), Tight) {
				s.offer(at, -1, 8*flatCost*(abs(x)+abs(y)))
			}
		}
	}
}

func (s *search) expand(i int32) {
	from := s.nodes[i].spot
	fine := !s.striding || min(apart(from, s.start), apart(from, s.end)) < fineReach
	long := s.striding && from.x%longStride == 0 && from.y%longStride == 0
	for _, d := range [...]spot{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		if fine {
			s.step(i, d, 1)
		}
		if long {
			s.step(i, d, longStride)
		}
	}
}

// step tries some cells in one direction. A diagonal never cuts a corner.
func (s *search) step(from int32, d spot, cells int32) {
	at, cost := s.nodes[from].spot, int32(0)
	if i := s.find(spot{at.x + d.x*cells, at.y + d.y*cells}); i >= 0 && s.nodes[i].closed {
		return
	}
	diagonal := d.x != 0 && d.y != 0
	for range cells {
		c := s.grid.at(spot{at.x + d.x, at.y + d.y})
		if c.room < s.Need || diagonal && min(s.grid.at(spot{at.x + d.x, at.y}).room, s.grid.at(spot{at.x, at.y + d.y}).room) < s.Need {
			return
		}
		at = spot{at.x + d.x, at.y + d.y}
		cost += int32(c.cost) + s.surcharge(at, c.room)
	}
	if diagonal {
		cost = cost * 181 / 128
	}
	s.offer(at, from, s.nodes[from].cost+cost)
}

func (s *search) surcharge(at spot, room Room) int32 {
	const district = 4 // 16 m
	extra := int32((uint32(at.x>>district)*0x9e3779b1 ^ uint32(at.y>>district)*0x85ebca6b) * s.Taste >> 30 * 2)
	if room < s.Like {
		short := int32(s.Like - room)
		extra += short * short * flatCost / 2
	}
	for _, c := range s.Avoid {
		if at.centre().Within(c.Centre, c.Radius) {
			return extra + 12*flatCost
		}
	}
	return extra
}

func (s *search) estimate(from spot) int32 {
	x, y := abs(from.x-s.end.x), abs(from.y-s.end.y)
	return greed*max(x, y) + greed*min(x, y)*53/128
}

func bucketOf(at spot) uint16 { return uint16(at.x+at.y>>8*37)&0xff | uint16(at.y+at.x>>8*101)<<8 }

func (s *search) head(bucket uint16) int32 {
	if i := s.buckets[bucket]; int(i) < len(s.nodes) && bucketOf(s.nodes[i].spot) == bucket {
		return i
	}
	return -1
}

func (s *search) find(at spot) int32 {
	i := s.head(bucketOf(at))
	for i >= 0 && s.nodes[i].spot != at {
		i = s.nodes[i].chain
	}
	return i
}

// offer notes a way to a cell, unless a cheaper one is known.
func (s *search) offer(at spot, parent, cost int32) {
	i := s.find(at)
	switch {
	case i < 0:
		bucket := bucketOf(at)
		i = int32(len(s.nodes))
		s.nodes = append(s.nodes, node{spot: at, cost: cost, parent: parent, chain: s.head(bucket)})
		s.buckets[bucket] = i
	case cost < s.nodes[i].cost:
		s.nodes[i].cost, s.nodes[i].parent = cost, parent
	default:
		return
	}
	s.open.push(cost+s.estimate(at), i)
}

// trace appends the way that ends at a node, with long strides filled in.
func (s *search) trace(dst []fixed.Vec, last int32) []fixed.Vec {
	first := len(dst)
	for i := last; i >= 0; i = s.nodes[i].parent {
		n := &s.nodes[i]
		dst = append(dst, n.centre())
		if n.parent < 0 {
			break
		}
		to := s.nodes[n.parent].spot
		for k, cells := int32(1), apart(n.spot, to); k < cells; k++ {
			dst = append(dst, spot{n.x + (to.x-n.x)*k/cells, n.y + (to.y-n.y)*k/cells}.centre())
		}
	}
	slices.Reverse(dst[first:])
	return dst
}
