package render

import (
	"image"
	"math"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

type vec = scene.Vec

func xy(x, y float64) vec { return vec{X: x, Y: y} }

func vecOfPoint(p image.Point) vec { return xy(float64(p.X), float64(p.Y)) }

// Camera maps the world to a rectangle of the screen.
type Camera struct {
	// Centre is the place in the world, in metres, at the middle of Rect.
	Centre scene.Vec
	// Zoom is in pixels a metre.
	Zoom float64
	Rect image.Rectangle
}

func (c Camera) middle() vec { return vecOfPoint(c.Rect.Min.Add(c.Rect.Max)).Scale(0.5) }

// ToScreen returns the pixel that shows a place in the world.
func (c Camera) ToScreen(world scene.Vec) scene.Vec {
	return world.Sub(c.Centre).Scale(c.Zoom).Add(c.middle())
}

// ToWorld returns the place that a pixel shows.
func (c Camera) ToWorld(screen scene.Vec) scene.Vec {
	return screen.Sub(c.middle()).Scale(1 / c.Zoom).Add(c.Centre)
}

// Shows returns the part of the world that is in view.
func (c Camera) Shows() scene.Box {
	return scene.Box{Min: c.ToWorld(vecOfPoint(c.Rect.Min)), Max: c.ToWorld(vecOfPoint(c.Rect.Max))}
}

// Fit returns a camera that shows the whole of a map.
func Fit(m *arena.Map, rect image.Rectangle) Camera {
	size := scene.VecOf(m.Size())
	return Camera{size.Scale(0.5), min(float64(rect.Dx())/size.X, float64(rect.Dy())/size.Y), rect}
}

// PlayZoom returns the zoom at which a rectangle shows as much as a player sees: see rules.ScreenWidth.
func PlayZoom(rect image.Rectangle) float64 {
	size, width := vecOfPoint(rect.Size()), rules.ScreenWidth.Float()
	return max(math.Sqrt(size.X*size.Y/(width*width*9/16)), max(size.X, size.Y)/rules.ScreenLongest.Float(), 1)
}

// Follow is the camera of play. It stays with the scene's eye, leans where the player looks, pulls back in a fast
// truck or for a scope, stops at the map's edge, and is jolted by blasts. The zero value is ready.
type Follow struct {
	lead        vec
	wide, scope float64
	time        float64
}

// Camera returns the camera for a frame. lean is the cursor's or the stick's offset, from -1 to 1 along each axis.
// Stopping at the edge shows more of the map, but must not show more enemies, so it confines the scene.
func (f *Follow) Camera(s *scene.Scene, rect image.Rectangle, lean scene.Vec) Camera {
	const leadSeconds, widest = 0.22, 0.25
	lead, wide := lean.Scale(rules.ScreenLean.Float()/max(lean.Len(), 1)), 0.0
	if me := s.Person(s.Viewer); me != nil && me.Truck != rules.NoTruck {
		lead, wide = lead.Add(me.Vel.Scale(leadSeconds)), widest*clamp(me.Vel.Len()/22)
	}
	elapsed := math.Abs(s.Time - f.time)
	f.time = s.Time
	f.lead = lead.Towards(f.lead, math.Exp(-elapsed/0.14))
	f.wide = wide + (f.wide-wide)*math.Exp(-elapsed/0.7)
	scope := max(s.Zoom-1, 0)
	f.scope = scope + (f.scope-scope)*math.Exp(-elapsed/0.1)
	c := Camera{s.Eye.Add(f.lead.Scale(1 + f.scope)), PlayZoom(rect) / (1 + max(f.wide, f.scope)), rect}
	own := c.Shows()
	if c.Centre = c.within(scene.Box{Max: scene.VecOf(s.Setup.Map.Size())}.Grown(edgeMargin)); c.Shows() != own {
		s.Confine(own.Grown(rules.PersonRadius.Float()))
	}
	c.Centre = c.Centre.Add(jolt(s))
	return c
}

// edgeMargin is how many metres beyond the map's edge the camera of play shows, which keeps a player clear of the HUD.
const edgeMargin = 5

// within returns the nearest centre from which the camera shows nothing outside an area, or as little as can be.
func (c Camera) within(area scene.Box) vec {
	half := vecOfPoint(c.Rect.Size()).Scale(0.5 / c.Zoom)
	hold := func(at, lo, hi float64) float64 { return min(max(at, min(lo, (lo+hi)/2)), max(hi, (lo+hi)/2)) }
	return xy(hold(c.Centre.X, area.Min.X+half.X, area.Max.X-half.X), hold(c.Centre.Y, area.Min.Y+half.Y, area.Max.Y-half.Y))
}

// jolt returns how far nearby blasts and crashes have thrown the camera.
func jolt(s *scene.Scene) (offset vec) {
	const lasts = 0.45
	for i := range s.Effects {
		e, metres := &s.Effects[i], 0.0
		if e.Age < 0 || e.Age > lasts {
			continue
		}
		away := e.Pos.Sub(s.Eye).Len()
		switch {
		case e.Kind == rules.Explosion:
			metres = 0.07 * fixed.Metres(e.Amount).Float() * clamp(1-away/(3.6*fixed.Metres(e.Amount).Float()+1))
		case e.Kind == rules.Crash:
			metres = 0.25 * clamp(1-away/6) * clamp(crashSpeed(e)/20-0.2)
		case e.Kind == rules.Shot && e.Player == s.Viewer:
			offset = offset.Sub(scene.Polar(e.Angle, art.GunOf(e.Weapon).Kick*0.5*math.Exp(-e.Age*22)))
		}
		left := 1 - e.Age/lasts
		offset = offset.Add(xy(math.Sin(e.Age*71), math.Sin(e.Age*53)).Scale(metres * left * left))
	}
	return offset
}
