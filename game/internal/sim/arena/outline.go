package arena

import "hypersomnia/cosmos/fixed"

// Outline is the solid part of an object, prepared for many queries.
type Outline struct {
	centre  fixed.Vec
	radius  fixed.Metres
	corners []fixed.Vec // turned, about the centre; nil for a circle
	edges   []fixed.Metres
}

// Outline returns the object's solid part.
func (o Object) Outline() Outline {
	out := Outline{centre: o.Pos, radius: o.Radius(), corners: o.Corners()}
	for i, corner := range out.corners {
		out.corners[i] = corner.Rotate(o.Angle)
	}
	for i, corner := range out.corners {
		out.edges = append(out.edges, out.corners[(i+1)%len(out.corners)].Sub(corner).Len())
	}
	return out
}

// Touches reports whether p is inside the outline, or at most reach away from it.
func (o *Outline) Touches(p fixed.Vec, reach fixed.Metres) bool {
	if o.corners == nil {
		return p.Within(o.centre, o.radius+reach)
	}
	p = p.Sub(o.centre)
	inside := true
	for i, from := range o.corners {
		edge, length := o.corners[(i+1)%len(o.corners)].Sub(from), int64(o.edges[i])
		beyond := p.Sub(from).Cross(edge)
		if beyond <= 0 {
			continue
		}
		if beyond > int64(reach)*length {
			return false
		}
		inside = false
		along := min(max(p.Sub(from).Dot(edge), 0), length*length)
		if p.Within(from.Add(edge.MulDiv(along/length, length)), reach) {
			return true
		}
	}
	return inside
}
