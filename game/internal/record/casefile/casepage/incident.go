package casepage

import (
	"fmt"
	"math"
	"strings"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/record/casefile"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// Picture is an incident seen from above, in metres of the map, for an SVG.
type Picture struct {
	ViewBox  string
	Scenery  []outline
	Paths    []outline // where the suspect and the enemy came from
	AimFan   []ray     // the suspect's aim in the ticks before, the newest last
	Sight    *ray
	Hidden   bool // the enemy was, from the suspect
	People   []figure
	ScaleBar ray
}

type outline struct{ Class, Points string }

type ray struct{ X1, Y1, X2, Y2, Opacity float64 }

type figure struct {
	Class, Name string
	Aim         ray
}

const (
	// leadUp is how much of the time before an incident its picture traces.
	leadUp recording.Tick = 90
	// fanTicks is how many ticks of aim it shows.
	fanTicks recording.Tick = 24
	// maxScenery bounds a picture's size on a map that is crammed with objects.
	maxScenery = 600
)

func rayOf(from, to fixed.Vec, opacity float64) ray {
	return ray{round(from.X.Float()), round(from.Y.Float()), round(to.X.Float()), round(to.Y.Float()), round(opacity)}
}

// round keeps the page small.
func round(v float64) float64 { return math.Round(100*v) / 100 }

func points(corners []fixed.Vec) string {
	var text strings.Builder
	for _, c := range corners {
		fmt.Fprintf(&text, "%.2f,%.2f ", c.X.Float(), c.Y.Float())
	}
	return text.String()
}

// Depict draws the server's world at a finding's most telling tick. It returns nil if that can't be read.
// Anonymous puts the two players' parts in place of their names.
func Depict(player *replay.Player, suspect rules.PlayerID, finding casefile.Finding, anonymous bool) *Picture {
	var (
		p     Picture
		paths [2][]fixed.Vec
		w     *rules.World
	)
	at := recording.Tick(finding.At)
	for tick := max(at, leadUp) - leadUp; tick <= at; tick++ {
		frame, err := player.Seek(tick)
		if w = nil; err != nil || frame.Truth == nil {
			continue
		}
		w = frame.Truth
		for i, id := range [...]rules.PlayerID{suspect, finding.Other} {
			pos, _ := w.Place(id)
			if !w.Player(id).Alive() {
				paths[i] = nil
			} else if tick%6 == at%6 {
				paths[i] = append(paths[i], pos)
			}
		}
		if pos, _ := w.Place(suspect); at-tick < fanTicks && w.Player(suspect).Alive() {
			fresh := 1 - float64(at-tick)/float64(fanTicks)
			reach := fixed.FromFloat(4 + 10*fresh)
			p.AimFan = append(p.AimFan, rayOf(pos, pos.Add(fixed.Polar(w.Player(suspect).Input.Aim.Angle(), reach)), 0.15+0.7*fresh*fresh))
		}
	}
	if w == nil {
		return nil
	}
	p.Paths = []outline{{"suspect", points(paths[0])}, {"enemy", points(paths[1])}}
	lo, hi := p.frame(w, suspect, finding.Other)
	p.addScenery(w, lo, hi)
	p.addPeople(w, suspect, finding.Other, anonymous)
	return &p
}

// frame centres the picture between the two, and widens it until both fit.
func (p *Picture) frame(w *rules.World, suspect, other rules.PlayerID) (lo, hi fixed.Vec) {
	const m = fixed.Metre
	me, _ := w.Place(suspect)
	them := me
	if w.Player(other).Status >= rules.Dead {
		them, _ = w.Place(other)
		sight := rayOf(me, them, 1)
		p.Sight, p.Hidden = &sight, !w.Sees(me, them)
	}
	apart := them.Sub(me)
	height := max(20*m, apart.Y.Abs()+8*m, (apart.X.Abs()+8*m)*9/16)
	half := fixed.Vec{X: height * 8 / 9, Y: height / 2}
	centre := me.Add(apart.MulDiv(1, 2))
	lo, hi = centre.Sub(half), centre.Add(half)
	p.ViewBox = fmt.Sprintf("%.2f %.2f %.2f %.2f", lo.X.Float(), lo.Y.Float(), 2*half.X.Float(), 2*half.Y.Float())
	p.ScaleBar = rayOf(fixed.Vec{X: lo.X + m, Y: hi.Y - m}, fixed.Vec{X: lo.X + 6*m, Y: hi.Y - m}, 1)
	return lo, hi
}

func (p *Picture) addScenery(w *rules.World, lo, hi fixed.Vec) {
	for _, o := range w.Setup.Map.Objects {
		from, to := o.Bounds()
		switch {
		case !o.Kind.Fixed() || to.X < lo.X || to.Y < lo.Y || from.X > hi.X || from.Y > hi.Y:
		case o.Kind.Role() == arena.Low:
			p.addObject("low", o)
		default:
			p.addObject("wall", o)
		}
	}
	kinds := map[uint16]arena.Kind{
		rules.CrateBody: arena.Crate, rules.BarrelBody: arena.Barrel, rules.BlockBody: arena.Block,
		rules.TruckBody: arena.Truck, rules.BuggyBody: arena.Buggy, rules.CoreBody: arena.Core,
	}
	for _, id := range w.Bodies.Near(nil, lo, hi) {
		body := w.Bodies.Get(id)
		if kind, ok := kinds[body.Kind]; ok {
			p.addObject("prop", arena.Object{Kind: kind, Pos: body.Pos, Angle: body.Angle, Size: kind.DefaultSize()})
		}
	}
}

func (p *Picture) addObject(class string, o arena.Object) {
	corners := o.Corners()
	for i := 0; o.Kind.Form() == arena.Round && i < 360; i += 30 {
		corners = append(corners, fixed.Polar(fixed.Degrees(i), o.Radius()))
	}
	for i, c := range corners {
		corners[i] = o.Pos.Add(c.Rotate(o.Angle))
	}
	if len(p.Scenery) < maxScenery {
		p.Scenery = append(p.Scenery, outline{class, points(corners)})
	}
}

func (p *Picture) addPeople(w *rules.World, suspect, other rules.PlayerID, anonymous bool) {
	for i, player := range w.Players() {
		id := rules.PlayerID(i)
		pos, _ := w.Place(id)
		f := figure{Class: "enemy", Aim: rayOf(pos, pos.Add(fixed.Polar(player.Input.Aim.Angle(), fixed.Metre)), 1)}
		switch {
		case id != suspect && id != other:
		case !anonymous:
			f.Name = sanitize.Line(w.Profile(id).Name.String(), sanitize.MaxBytes)
		case id == suspect:
			f.Name = "Suspect"
		default:
			f.Name = "Target"
		}
		if id == suspect {
			f.Class = "suspect"
		} else if player.Team == w.Player(suspect).Team && !w.Hostile(id, suspect) {
			f.Class = "friend"
		}
		if player.Alive() || f.Name != "" && player.Status == rules.Dead {
			p.People = append(p.People, f)
		}
	}
}
