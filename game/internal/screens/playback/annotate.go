package playback

import (
	"fmt"
	"time"

	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/sim/rules"
)

// annotate draws over a pane what a reviewer needs to know of the suspect.
func annotate(f *window.Frame, r *replayer, suspect, target rules.PlayerID, p *pane, s *scene.Scene, area ui.Rect) {
	project := func(place scene.Vec) ui.Point {
		pixel := p.camera.ToScreen(place)
		return ui.Point{X: float32(pixel.X) / f.Scale, Y: float32(pixel.Y) / f.Scale}
	}
	if me := s.Person(suspect); me != nil {
		drawSightLines(f.HUD, r.frame.Truth, s, me, target, project)
		drawAimTrail(f.HUD, r, me, project)
	} else {
		f.HUD.Label(area, "Not alive just now", ui.Text(ui.Normal, ui.Ink).Centred().Shadowed())
	}
	legend := area.CutBottom(40).Inset(ui.Gap, 6)
	f.HUD.Plate(legend)
	if legend = legend.Inset(ui.Gap, 0); p.source == rebuilt {
		drawKeys(f.HUD, legend, r.frame, suspect)
		return
	}
	small := func(colour ui.Colour) ui.Style { return ui.Text(ui.Tiny, colour).Bold() }
	f.HUD.Span(&legend, "— enemy in sight    ", small(ui.Green))
	f.HUD.Span(&legend, "- - hidden enemy    ", small(ui.Red))
	f.HUD.Span(&legend, "— aim, and its last second", small(ui.Amber))
}

func drawSightLines(c *ui.Canvas, world *rules.World, s *scene.Scene, me *scene.Person, target rules.PlayerID, project func(scene.Vec) ui.Point) {
	const reach, dash = 30, 0.5 // metres
	for i := range s.People {
		enemy := &s.People[i]
		length := enemy.Pos.Sub(me.Pos).Len()
		if !world.Hostile(me.ID, enemy.ID) || length > reach && enemy.ID != target {
			continue
		}
		if world.Sees(me.Pos.Fixed(), enemy.Pos.Fixed()) {
			c.Line(1.2, ui.Green.Fade(0.7), project(me.Pos), project(enemy.Pos))
			continue
		}
		for along := dash; along+dash < length; along += 2 * dash {
			c.Line(1.2, ui.Red.Fade(0.7), project(me.Pos.Towards(enemy.Pos, along/length)), project(me.Pos.Towards(enemy.Pos, (along+dash)/length)))
		}
	}
}

// drawAimTrail plots the last second of aim about the player, the oldest nearest
// to them. A steady aim is a spoke, a sweep is a spiral, and a snap is a chord.
// Each tick has a dot, which is large if the trigger was down.
func drawAimTrail(c *ui.Canvas, r *replayer, me *scene.Person, project func(scene.Vec) ui.Point) {
	const inner, outer, ray = 1.5, 9, 30 // metres
	c.Line(1, ui.Amber.Fade(0.55), project(me.Pos), project(me.Pos.Add(scene.Polar(me.Angle, ray))))
	var newer ui.Point
	for age := range min(rules.Second, r.frame.Truth.Tick()) {
		turn := r.rebuilder.Turn(r.frame.Match, r.frame.Truth.Tick()-age)
		if turn == nil {
			return
		}
		in, fresh := turn.Frame.Inputs[me.ID], 1-float64(age)/float64(rules.Second)
		point := project(me.Pos.Add(scene.Polar(in.Aim.Angle().Radians(), inner+(outer-inner)*fresh)))
		opacity := float32(0.3 + 0.7*fresh)
		if age > 0 {
			c.Line(1.6, ui.Amber.Fade(opacity), newer, point)
		}
		if newer = point; in.Buttons&rules.Fire != 0 {
			c.Disc(point, 3, ui.White.Fade(opacity))
		} else {
			c.Disc(point, 1.5, ui.Amber.Fade(opacity))
		}
	}
}

// drawKeys shows the input that the server applied, and how late the player's screen was.
func drawKeys(c *ui.Canvas, r ui.Rect, frame *replay.Frame, id rules.PlayerID) {
	turn := frame.Turn
	if turn == nil {
		return
	}
	in := turn.Frame.Inputs[id]
	x, y := in.Move.Axes()
	latency, colour := fmt.Sprintf("%d ms behind", (time.Duration(turn.Lag[id])*time.Second/time.Duration(rules.Second)).Milliseconds()), ui.Ink
	if turn.Substituted[id] {
		latency, colour = "input made up", ui.Amber
	}
	c.Label(r.CutRight(100), latency, ui.Text(ui.Tiny, colour).Mono().Right())
	for _, key := range []struct {
		label string
		down  bool
	}{
		{"←", x < 0}, {"↑", y < 0}, {"↓", y > 0}, {"→", x > 0},
		{"Fire", in.Buttons&rules.Fire != 0}, {"Sprint", in.Buttons&rules.Sprint != 0}, {"Dash", in.Buttons&rules.Dash != 0},
		{"Reload", in.Buttons&rules.Reload != 0}, {"Use", in.Buttons&rules.Use != 0}, {"Throw", in.Buttons&rules.Throw != 0},
	} {
		style, fill := ui.Text(ui.Tiny, ui.Dim).Centred(), ui.Raised
		if key.down {
			style.Colour, fill = ui.Night, ui.Cyan
		}
		keycap := r.CutLeft(c.Width(key.label, style)+10).Inset(1, 4)
		c.Fill(keycap, fill)
		c.Label(keycap, key.label, style)
	}
}
