package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/physics"
)

const (
	// BushSight is how near one must be to see somebody who hides in a bush.
	BushSight = 3 * fixed.Metre
	// SandbagReach is how close behind sandbags one must stand for them to take half of each blow.
	SandbagReach = 2 * fixed.Metre
	// rustleTime is how long a person shows in a bush after their weapon is ready again.
	rustleTime = Second
)

// The layers of Setup.shelters.
const (
	layerBush physics.Layers = 1 << iota
	layerSandbags
)

// indexShelters puts the bushes and sandbags in a scene of their own, which no body enters. It serves only to find them.
func (s *Setup) indexShelters() (err error) {
	var shapes []physics.Wall
	for _, o := range s.Map.Objects {
		switch o.Kind {
		case arena.Bush:
			shapes = append(shapes, physics.Wall{Shape: physics.Circle(o.Radius()), Pos: o.Pos, Layer: layerBush})
		case arena.Sandbags:
			shapes = append(shapes, physics.Wall{Shape: physics.Polygon(o.Corners()...), Pos: o.Pos, Angle: o.Angle, Layer: layerSandbags})
		}
	}
	if len(shapes) > 0 && s.Has(Buildings) {
		s.shelters, err = physics.NewScene(s.Map.Size(), nil, shapes)
	}
	return err
}

// InBush reports whether a place is in a bush.
func (s *Setup) InBush(pos fixed.Vec) bool {
	return s.shelters != nil && !s.shelters.Clear(pos, pos, layerBush)
}

// Hiding reports whether a player is in a bush, on foot and quiet: neither running, nor just after using or drawing a weapon.
func (w *World) Hiding(id PlayerID) bool {
	p := w.Player(id)
	pos, _ := w.Place(id)
	return p.Status == Walking && w.Tick() >= p.ReadyAt+rustleTime && w.Tick() >= p.DashEnds && w.StepEarshot(id) == 0 && w.Setup.InBush(pos)
}

// concealed reports whether somebody at target is Hiding from an eye. It is the one case in which sight is not mutual.
func (w *World) concealed(eye, target fixed.Vec) bool {
	if !w.Setup.InBush(target) || eye.Within(target, BushSight) {
		return false
	}
	for i := range w.Players() {
		if pos, _ := w.Place(PlayerID(i)); pos.Within(target, PersonRadius) && w.Hiding(PlayerID(i)) {
			return true
		}
	}
	return false
}

// Sheltered reports whether a person at pos is close behind sandbags, as seen from a threat.
func (s *Setup) Sheltered(pos, threat fixed.Vec) bool {
	if s.shelters == nil {
		return false
	}
	size, end := s.Map.Size(), pos.Add(threat.Sub(pos).Limit(SandbagReach))
	// The scene's fence is on every layer.
	end = fixed.Vec{X: min(max(end.X, 1), size.X-1), Y: min(max(end.Y, 1), size.Y-1)}
	return !s.shelters.Clear(pos, end, layerSandbags)
}
