package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/bot/nav"
	"hypersomnia/game/internal/sim/rules"
)

// route is the way to the errand's place, and how far along it the bot is.
type route struct {
	way    []fixed.Vec
	next   int
	to     fixed.Vec
	whole  bool
	valid  bool
	notTil rules.Tick // searches are rationed
	taste  uint32
	avoid  []nav.Circle
	// snag is where the bot last got stuck on something that the atlas doesn't know, such as a crate in a doorway.
	snag      fixed.Vec
	snagUntil rules.Tick
}

// gait is the room that a way needs, and the room that it is better with.
type gait struct{ need, like nav.Room }

// follow returns a point up to some metres along the way that can be made for
// in a straight line. It reports false if no way is known.
func (b *Bot) follow(g gait, metres int) (fixed.Vec, bool) {
	r := &b.route
	// A place that moves needs a new way only once it has moved by a fair share of its distance.
	moved := !r.to.Within(b.errand.place, max(distance(b.pos, r.to)/4, metre))
	if (!r.valid || moved) && b.now >= r.notTil {
		b.search(g)
	}
	if len(r.way) == 0 {
		return b.pos, false
	}
	last := len(r.way) - 1
	for i, end := r.next+1, min(r.next+metres, last); i <= end; i++ {
		if b.pos.Within(r.way[i], distance(b.pos, r.way[r.next])) && b.shortCut(r.way[i]) {
			r.next = i
		}
	}
	if r.next == last || !b.pos.Within(r.way[r.next], 5*metre) {
		r.valid = false
	}
	for i := min(r.next+metres, last); i > r.next; i -= 1 + (i-r.next)/4 {
		if b.atlas.grid.Straight(b.pos, r.way[i], g.need) && b.shortCut(r.way[i]) && !r.crosses(b.pos, i) {
			return r.way[i], true
		}
	}
	r.valid = r.valid && b.w.Setup.Scene.Clear(b.pos, r.way[r.next], anyWalls)
	return r.way[min(r.next+1, last)], true
}

// crosses reports whether a short cut to a point of the way leads through what the way goes round.
func (r *route) crosses(from fixed.Vec, point int) bool {
	middle := from.Add(r.way[point]).MulDiv(1, 2)
	for _, c := range r.avoid {
		if point > r.next+3 && middle.Within(c.Centre, c.Radius) {
			return true
		}
	}
	return false
}

func (b *Bot) search(g gait) {
	r := &b.route
	if r.taste == 0 {
		r.taste = uint32(b.dice.Uint64()) | 1
	}
	if r.avoid = r.avoid[:0]; b.now < r.snagUntil {
		r.avoid = append(r.avoid, nav.Circle{Centre: r.snag, Radius: 2 * metre})
	}
	for i := range b.w.Trucks() {
		body := b.w.TruckBody(rules.TruckID(i))
		if b.inTheWay(rules.TruckID(i)) && body.Vel.Within(fixed.Vec{}, 2*metre) && !body.Pos.Within(b.errand.place, metre) {
			v := b.w.Setup.Vehicle(rules.TruckID(i))
			axle, radius := fixed.Polar(body.Angle, v.HalfLength-v.HalfWidth), v.HalfWidth+fixed.Metres(g.need+1)*metre*2/5
			r.avoid = append(r.avoid, nav.Circle{Centre: body.Pos.Add(axle), Radius: radius}, nav.Circle{Centre: body.Pos.Sub(axle), Radius: radius})
		}
	}
	request := nav.Request{From: b.pos, To: b.errand.place, Reach: b.errand.reach * 3 / 4, Need: g.need, Like: g.like, Avoid: r.avoid, Taste: r.taste}
	if b.status == rules.Riding {
		request.From, request.Taste = b.noseRoom(), 0
	}
	r.way, r.whole = b.atlas.grid.Find(r.way[:0], &request)
	r.next, r.to, r.valid, r.notTil = 0, b.errand.place, true, b.now+2*rules.Second/3
	if !r.whole {
		r.notTil = b.now + 3*rules.Second
	}
}

// hopeless reports whether the last search led nowhere near the errand's place, nor far towards it.
func (b *Bot) hopeless() bool {
	r := &b.route
	return !r.whole && r.to == b.errand.place && len(r.way)-r.next < 4
}
