package physics

import "hypersomnia/cosmos/fixed"

// Gates says which of a scene's gates are absent just now, as an open door or a broken window is.
// Steps roll back exactly only if the answer follows from the same cosmos as the bodies.
type Gates interface {
	GateOpen(gate uint16) bool
}

type allOpen struct{}

func (allOpen) GateOpen(uint16) bool { return true }

func (w *wall) solid(gates Gates) bool { return w.gate == 0 || gates == nil || !gates.GateOpen(w.gate) }

func (b *Bodies) solid(w *wall) bool { return w.solid(b.Gates) }

// Clear is Scene.Clear with the gates that are shut.
func (b *Bodies) Clear(from, to fixed.Vec, mask Layers) bool {
	return b.scene.clear(from, to, mask, b.Gates)
}

// Free is Scene.Free with the gates that are shut.
func (b *Bodies) Free(pos fixed.Vec, radius fixed.Metres) bool {
	return b.scene.free(pos, radius, b.Gates)
}

// GatesNear appends the gates, open or shut, that a circle touches. Their order depends on the scene and the circle alone.
func (s *Scene) GatesNear(dst []uint16, pos fixed.Vec, radius fixed.Metres) []uint16 {
	pos, radius = limit(pos, farthest), max(0, min(radius, maxSize))
	for i := range s.wallsIn(box{pos, pos}.grow(radius)) {
		if w := &s.walls[i]; w.gate != 0 && s.touches(w, pos, radius) {
			dst = append(dst, w.gate)
		}
	}
	return dst
}
