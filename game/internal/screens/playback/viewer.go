package playback

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/overlay"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/casefile"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/screens/app"
)

// viewer is the screen that plays one recording. What moves is drawn on the HUD and not
// among the widgets, so that a session that watches a replay records little of it.
type viewer struct {
	*app.App
	replay   *replayer
	review   review
	view     *view
	timeline *timeline
	reviewer *reviewer
	exporter *exporter
	toast    toast

	pending *Suspect // whom to review as soon as the screen is showing
	dialog  dialog
}

// dialog lays out a modal for one frame.
type dialog func(*window.Frame) (open bool)

// toast is a line that is shown above the timeline for a moment.
type toast struct {
	text string
	at   time.Time
}

func (m *toast) say(text string) { m.text, m.at = text, time.Now() }

func newViewer(a *app.App, path string, file *recording.File, o Options) *viewer {
	r := newReplayer(path, file)
	s := &viewer{App: a, replay: r, pending: o.Review, review: review{anonymous: o.Anonymous, exhibit: o.Exhibit && o.Review != nil, target: o.Target}}
	s.view = newView(a, r, &s.review)
	s.timeline = &timeline{App: a, replay: r, review: &s.review, toast: &s.toast, hover: -1}
	s.timeline.loadMarks()
	s.reviewer = &reviewer{App: a, replay: r, review: &s.review, view: s.view, timeline: s.timeline, toast: &s.toast, trust: o.Trust}
	s.exporter = &exporter{App: a, replay: r, view: s.view, timeline: s.timeline}
	if o.At != nil {
		r.head.playing = false
		r.head.moveTo(float64(*o.At))
	}
	if replay.OtherPhysics(file) {
		a.Log.Warn("this recording comes from another build of the physics library, and may drift between keyframes")
	}
	return s
}

func (*viewer) Name() string { return "replay" }

// areas divides the window.
func (s *viewer) areas(r ui.Rect) (stage, sidebar, timeline, buttons ui.Rect) {
	bar := r.CutBottom(78).Inset(14, 4)
	if s.review.on && !s.review.exhibit {
		sidebar = r.CutRight(330)
	}
	timeline = bar.CutTop(38)
	return r, sidebar, timeline, bar
}

func (s *viewer) Update(f *window.Frame) {
	f.UI.PointerOnly()
	stage, sidebar, timeline, buttons := s.areas(f.UI.Bounds())
	if s.exporter.running != nil {
		s.exporter.film(f, buttons)
		return
	}
	if s.pending != nil {
		s.reviewer.start(s.pending)
		s.pending = nil
	}
	s.replay.head.advance(f.Elapsed)
	f.LogArea.Y, f.LogArea.X, f.ProfileArea.Y = 34, stage.Right()-f.LogArea.W-ui.Gap, 34
	s.timeline.scrub(f, timeline, s.dialog != nil)
	s.buttons(f, buttons)
	if s.review.on && !s.review.exhibit {
		s.reviewer.sidebar(f, sidebar)
	}
	if s.dialog != nil {
		if !s.dialog(f) {
			s.dialog = nil
		}
	} else if !f.UI.WantsKeys() {
		s.keys(f)
		s.view.camera.steer(f, s.view.panes[0], s.replay.frame)
	}
	s.view.seek()
}

func (s *viewer) Draw(dst *ebiten.Image, f *window.Frame) {
	c := f.HUD
	stage, _, timeline, buttons := s.areas(c.Bounds())
	if s.exporter.running != nil {
		s.exporter.running.preview(dst, f.Pixels(stage))
	} else if heard := s.view.draw(dst, f, stage); heard != nil && s.replay.head.playing && s.replay.head.speed() <= 2 {
		s.Sound.Hear(heard)
	}
	bar := c.Bounds()
	c.Box(bar.CutBottom(bar.H-stage.H), 0, ui.Glass, ui.Night)
	s.timeline.draw(c, timeline)
	s.drawClock(c, buttons)
	if e := s.exporter.running; e != nil {
		c.Progress(e.bar, e.share(), ui.Amber)
	}

	stage.CutBottom(104) // above the HUD's vital signs
	banner := func(text string, colour ui.Colour) {
		style := ui.Text(ui.Small+1, colour).Centred()
		row := stage.CutBottom(32)
		drawTag(c, row.Centred(min(c.Width(text, style)+28, row.W), 28), text, style)
	}
	if q := &s.review; q.on && q.exhibit && q.Tone() != casefile.Good {
		banner(q.Headline(), toneColour(q.Tone()))
	}
	if s.replay.frame == nil && s.replay.head.tick() < s.replay.file.Last {
		banner("Skip ahead to play on from a later keyframe.", ui.Ink)
	}
	if warning := s.replay.warning(&s.review); warning != "" {
		banner(warning, ui.Amber)
	}
	if time.Since(s.toast.at) < 3*time.Second {
		banner(s.toast.text, ui.Ink)
	}
}

// drawTag draws a line of text on a plate that hides what is behind it.
func drawTag(c *ui.Canvas, r ui.Rect, text string, style ui.Style) {
	c.Box(r, 5, ui.Night, ui.Night)
	c.Outline(r, 5, ui.Edge)
	c.Label(r, text, style)
}

func (s *viewer) Profiles() []*overlay.Profile {
	profiles := []*overlay.Profile{&s.view.figures}
	for _, p := range s.view.panes {
		profiles = append(profiles, &p.figures)
	}
	return profiles
}

func (s *viewer) Close() {
	if s.exporter.running != nil {
		s.exporter.running.abandon()
	}
	s.view.closePanes()
	if err := s.replay.file.Close(); err != nil {
		s.Log.Warn("closing the recording", "cause", err)
	}
}
