package playback

import (
	"math"
	"time"

	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/scene"
)

// framing moves a camera that follows a suspect, so that their target is in the picture too. The zero value changes nothing.
type framing struct {
	shift scene.Vec
	wider float64 // the share by which more is shown
}

// framingMargin is in metres, and keeps both places clear of a pane's legend.
const framingMargin = 3

// framingOf returns the least change to a camera that shows both places.
func framingOf(own render.Camera, suspect, target scene.Vec) framing {
	half := scene.Vec{X: float64(own.Rect.Dx()), Y: float64(own.Rect.Dy())}.Scale(0.5 / own.Zoom)
	apart, middle := target.Sub(suspect), suspect.Towards(target, 0.5)
	need := scene.Vec{X: math.Abs(apart.X)/2 + framingMargin, Y: math.Abs(apart.Y)/2 + framingMargin}
	scale := max(need.X/half.X, need.Y/half.Y, 1)
	slack, off := half.Scale(scale).Sub(need), own.Centre.Sub(middle)
	centre := middle.Add(scene.Vec{X: min(max(off.X, -slack.X), slack.X), Y: min(max(off.Y, -slack.Y), slack.Y)})
	return framing{centre.Sub(own.Centre), scale - 1}
}

// ease goes part of the way to another framing, so that a change of target is no jump.
func (f *framing) ease(to framing, elapsed time.Duration) {
	const seconds = 0.12
	left := math.Exp(-elapsed.Seconds() / seconds)
	*f = framing{to.shift.Towards(f.shift, left), to.wider + (f.wider-to.wider)*left}
}

func (f *framing) apply(c render.Camera) render.Camera {
	c.Centre, c.Zoom = c.Centre.Add(f.shift), c.Zoom/(1+f.wider)
	return c
}

// frame applies a pane's framing in review mode.
func (v *view) frame(p *pane, s *scene.Scene, elapsed time.Duration) {
	var wanted framing
	suspect, target := s.Person(v.camera.followed), s.Person(v.review.targetAt(v.replay.frame.At))
	if suspect != nil && target != nil && !v.camera.free {
		wanted = framingOf(p.camera, suspect.Pos, target.Pos)
	}
	p.framing.ease(wanted, elapsed)
	p.camera = p.framing.apply(p.camera)
}
