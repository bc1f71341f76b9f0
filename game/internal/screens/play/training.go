package play

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/menu"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/training"
)

// Training is the main menu's entry for the course and the range, which it offers to a new player.
func Training() menu.Entry {
	return menu.Entry{
		Label: "Training", About: "Learn the controls in two minutes, or try every gun on the range.",
		Open:   func(a *app.App) (window.Screen, error) { return &trainingScreen{a}, nil },
		Offers: []menu.Entry{{Label: "Training course", Open: course}, {Label: "Firing range", Open: firingRange}},
	}
}

func course(a *app.App) (window.Screen, error)      { return practise(a, training.Course) }
func firingRange(a *app.App) (window.Screen, error) { return practise(a, training.Range) }

// trainingScreen chooses between the two.
type trainingScreen struct{ *app.App }

func (*trainingScreen) Name() string { return "training" }

func (s *trainingScreen) Update(f *window.Frame) {
	u := f.UI
	body, buttons := u.Page("Training", 680, 300)
	for i, about := range []string{
		"Moving, shooting, the knife, grenades, a scope and a truck, in about two minutes. Nothing shoots back.",
		"Every gun, grenade and vehicle weapon, against targets that stand and walk. It counts your accuracy.",
	} {
		r, offer := body.Column(i, 2), Training().Offers[i]
		if u.Tinted(r.CutTop(52), offer.Label, ui.Cyan) {
			s.Open(offer.Label, offer.Open)
		}
		r = r.Inset(6, 10)
		u.Paragraph(&r, about, ui.Text(ui.Small+1, ui.Dim))
	}
	if u.WayOut(&buttons, "Back") {
		f.Pop()
	}
}

// drill runs a training session in place of a client. Its methods do nothing on nil.
type drill struct {
	paused   atomic.Bool
	progress atomic.Pointer[training.Progress]
	// learnt is the last count of lessons that the window has seen.
	learnt int
}

func practise(a *app.App, start func() (*training.Session, error)) (window.Screen, error) {
	session, err := start()
	if err != nil {
		return nil, err
	}
	a.Settings.OfferTraining = false
	m, progress := newMatch(a), session.Progress()
	m.local, m.drill = true, &drill{}
	m.drill.progress.Store(&progress)
	m.connection.start(a.Context, func(ctx context.Context) error {
		m.drill.run(ctx, session, m.connection)
		return nil
	})
	return &joiningScreen{match: m, title: "Starting"}, nil
}

func (d *drill) run(ctx context.Context, session *training.Session, c *connection) {
	const mostOwed = 6 * match.TickPeriod
	for due := time.Now(); ctx.Err() == nil; due = due.Add(match.TickPeriod) {
		time.Sleep(time.Until(due))
		if time.Since(due) > mostOwed {
			due = time.Now()
		}
		if d.paused.Load() {
			continue
		}
		events := session.Step(c.player.Take(time.Now()))
		progress := session.Progress()
		d.progress.Store(&progress)
		c.Show(&client.View{Status: client.Playing, Me: training.Pupil, Predicted: session.World, Confirmed: session.World, Events: events}, due)
	}
}

func (d *drill) setPaused(paused bool) bool {
	if d != nil {
		d.paused.Store(paused)
	}
	return d != nil
}

// onCourse reports whether there are lessons, which count on the standard loadout.
func (d *drill) onCourse() bool { return d != nil && d.progress.Load().Lessons > 0 }

func (d *drill) frame(h *hud.Frame) {
	if d == nil {
		return
	}
	h.Practice, h.Armoury = true, !d.onCourse()
	if goal := d.progress.Load().Goal; goal != (fixed.Vec{}) {
		h.Goal = new(scene.VecOf(goal))
	}
}

// coach shows the lesson, or the range's figures.
func (m *matchScreen) coach(f *window.Frame) {
	u, p := f.UI, m.drill.progress.Load()
	if p.Learnt != m.drill.learnt {
		m.drill.learnt = p.Learnt
		m.Sound.Click()
		m.Log.Debug("lesson", "learnt", p.Learnt)
	}
	if p.Finished() {
		f.Push(&graduationScreen{m, p.Ticks})
		return
	}
	title, text := p.Title, p.Text
	if p.Need > 1 {
		title += fmt.Sprintf("  %d / %d", p.Count, p.Need)
	}
	if p.Lessons == 0 {
		title = fmt.Sprintf("%s  ·  %d damage  ·  %.0f%% hit", ui.Counted(p.Kills, "kill"), p.Damage, 100*p.Accuracy().Float())
		text = "Press {armoury} to try other weapons. Your choice is kept for matches."
	}
	r := u.Bounds().Inset(196, 12)
	r = r.CutTop(78).Centred(700, 78)
	u.Plate(r)
	r = r.Inset(14, 8)
	steps := r.CutBottom(3)
	for i := range p.Lessons {
		colour := ui.Edge
		if i < p.Learnt {
			colour = ui.Green
		}
		u.Fill(steps.Column(i, p.Lessons), colour)
	}
	u.Label(r.CutTop(26), strings.ToUpper(title), ui.Text(18, ui.White).Bold().Centred())
	m.instruct(f, r, text)
}

// instruct draws a line of a lesson in the middle of r, with a keycap for each action in braces.
func (m *matchScreen) instruct(f *window.Frame, r ui.Rect, text string) {
	u, keys, label, style := f.UI, &f.Settings.Keys, m.connection.player.KeyLabel, ui.Text(ui.Small+1, ui.Ink)
	names := map[string]string{"move": strings.Join([]string{label(keys.Up), label(keys.Left), label(keys.Down), label(keys.Right)}, " ")}
	for _, action := range keys.Actions() {
		names[action.Name] = label(*action.Keys)
	}
	if f.In.Pad {
		names["move"], names["knife"] = "the stick", label(keys.Next)
	}
	var width float32
	parts := strings.Split(strings.ReplaceAll(text, "}", "{"), "{")
	for i, part := range parts {
		if i%2 == 1 {
			parts[i] = names[part]
			width += max(u.Width(parts[i], ui.Text(ui.Tiny, ui.Ink).Bold())+10, 18)
		} else {
			width += u.Width(part, style)
		}
	}
	r.CutLeft(max(r.W-width, 0) / 2)
	for i, part := range parts {
		if i%2 == 0 {
			u.Span(&r, part, style)
			continue
		}
		u.Keycap(&r, part)
		r.CutLeft(-6) // the text has its own spaces
	}
}

// graduationScreen ends the course.
type graduationScreen struct {
	match *matchScreen
	took  rules.Tick
}

func (*graduationScreen) Name() string { return "course finished" }

func (g *graduationScreen) Update(f *window.Frame) {
	m, seconds := g.match, g.took/rules.Second
	answer := f.UI.Dialog(ui.Dialog{
		Title: "Course finished", Buttons: []string{"Play against bots", "Firing range", "Leave"},
		Text: fmt.Sprintf("That took %d:%02d. In a match, %s chooses or buys your weapons, and %s shows the scores. Walls, hills and smoke hide you, but steps can be heard.",
			seconds/60, seconds%60, m.connection.player.KeyLabel(f.Settings.Keys.Armoury), m.connection.player.KeyLabel(f.Settings.Keys.Scoreboard)),
	})
	if answer >= 0 {
		f.Remove(m)
	}
	switch answer {
	case 0:
		m.Open("Play against bots", Bots)
	case 1:
		m.Open("Firing range", firingRange)
	}
}
