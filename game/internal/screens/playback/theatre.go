package playback

import (
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/present/overlay"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/display"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/casefile"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// theatre plays one recording. What moves is drawn on the HUD and not among the
// widgets, so that a session that watches a replay records little of it.
type theatre struct {
	*app.App
	path    string
	trust   secure.Fingerprint
	file    *recording.File
	marks   []recording.Note // the file's notes, and the bookmarks beside it
	player  *replay.Player
	vantage *replay.Vantage

	head playhead
	gaze
	layouts  []layout
	layout   int
	panes    []*pane
	inquiry  *inquiry        // in review mode
	examined *casefile.Case  // kept from the first review
	pending  *rules.PlayerID // whom to review as soon as the theatre is showing
	export   *export         // while one is being filmed

	frame     *replay.Frame // nil if the playhead's tick can't be read
	share     float64       // of the way from the frame before
	trouble   string        // why it can't
	screen    string        // the recorded one
	menu      *display.List
	menuBytes []byte

	from, to   recording.Tick // the range to export, if from is before to
	hover      float64        // the tick under the mouse, or -1
	scoreboard bool
	dialog     func(*window.Frame) (open bool)
	message    string
	saidAt     time.Time
	figures    overlay.Profile
}

func newTheatre(a *app.App, path string, file *recording.File) *theatre {
	t := &theatre{
		App: a, path: path, file: file, player: replay.NewPlayer(file), vantage: replay.NewVantage(file),
		head:    playhead{first: file.First, last: file.Last, place: float64(file.First), playing: true, gear: normalSpeed},
		gaze:    gaze{zoom: 1},
		layouts: layoutsFor(file), hover: -1, figures: overlay.Profile{Title: "Replay"},
	}
	t.loadMarks()
	t.chooseLayout(0)
	return t
}

func (*theatre) Name() string { return "replay" }

func (t *theatre) session() bool { return t.file.Source == recording.FromGame }

// asSeen reports whether the layout is the one that shows a session's menus and cursor.
func (t *theatre) asSeen() bool { return t.session() && t.layout == 0 }

func (t *theatre) chooseLayout(index int) {
	t.layout = index
	t.setLayout(t.layouts[index])
}

func (t *theatre) nameOf(id rules.PlayerID) string {
	if t.frame == nil || t.frame.Truth == nil || t.inquiry != nil && t.inquiry.anonymous {
		return alias(id)
	}
	return sanitize.Line(t.frame.Truth.Profile(id).Name.String(), sanitize.MaxBytes)
}

// say shows a line above the timeline for a moment.
func (t *theatre) say(message string) { t.message, t.saidAt = message, time.Now() }

// areas divides the window.
func (t *theatre) areas(r ui.Rect) (stage, sidebar, timeline, buttons ui.Rect) {
	bar := r.CutBottom(78).Inset(14, 4)
	if t.inquiry != nil {
		sidebar = r.CutRight(330)
	}
	timeline = bar.CutTop(38)
	return r, sidebar, timeline, bar
}

func (t *theatre) Update(f *window.Frame) {
	f.UI.PointerOnly()
	if t.export != nil {
		t.film(f)
		return
	}
	if t.pending != nil {
		t.review(*t.pending)
		t.pending = nil
	}
	t.head.advance(f.Elapsed)
	stage, sidebar, timeline, buttons := t.areas(f.UI.Bounds())
	f.LogArea.Y, f.LogArea.X, f.ProfileArea.Y = 34, stage.Right()-f.LogArea.W-ui.Gap, 34
	t.scrub(f, timeline)
	t.buttons(f, buttons)
	if t.inquiry != nil {
		t.sidebar(f, sidebar)
	}
	if t.dialog != nil {
		if !t.dialog(f) {
			t.dialog = nil
		}
	} else if !f.UI.WantsKeys() {
		t.keys(f)
		t.steer(f)
	}
	t.seek()
}

// seek brings every pane to the playhead.
func (t *theatre) seek() {
	began, steps, before := time.Now(), t.player.Simulated(), recording.Tick(0)
	if t.frame != nil {
		before = t.frame.At
	}
	frame, err := t.player.Seek(t.head.tick())
	if err == nil {
		t.chooseFollowed(frame)
		for _, p := range t.panes {
			if err = t.capture(p, frame); err != nil {
				break
			}
		}
	}
	if t.frame, t.trouble = frame, ""; err != nil {
		t.frame, t.trouble, t.head.playing = nil, "This part cannot be played: "+err.Error(), false
		for _, p := range t.panes {
			p.live = false
		}
		return
	}
	// Only neighbouring ticks can be blended.
	if t.share = t.head.share(); frame.At > before+1 {
		t.share = 1
	}
	if frame.HasView && frame.View.Screen != t.screen {
		t.screen = frame.View.Screen
		t.Log.Debug("replayed screen", "shown", t.screen, "tick", frame.At)
	}
	if frame.At != before && !t.head.playing {
		t.Log.Debug("replay paused", "tick", frame.At)
	}
	t.figures.AddTime("seek", time.Since(began))
	t.figures.Add("simulated", "ticks", float64(t.player.Simulated()-steps))
}

// chooseFollowed keeps the server's pane on the player of the client beside it, or else on somebody who plays.
func (t *theatre) chooseFollowed(frame *replay.Frame) {
	if frame.Truth == nil || t.inquiry != nil {
		return
	}
	if first := t.panes[0]; first.source >= 0 && first.live && (len(t.panes) == 1 || !t.picked) {
		t.followed = first.viewer
	}
	t.followNext(frame.Truth, 0)
}

func (t *theatre) Draw(dst *ebiten.Image, f *window.Frame) {
	c := f.HUD
	stage, _, timeline, buttons := t.areas(c.Bounds())
	if t.export != nil {
		t.export.preview(dst, f.Pixels(stage))
	} else if heard := t.drawStage(dst, f, stage); heard != nil && t.head.playing && t.head.speed() <= 2 {
		t.Sound.Hear(heard)
	}
	bar := c.Bounds()
	c.Box(bar.CutBottom(bar.H-stage.H), 0, ui.Glass, ui.Night)
	t.drawTimeline(c, timeline)
	t.drawClock(c, buttons)
	if e := t.export; e != nil {
		c.Progress(e.bar, e.share(), ui.Amber)
	}

	stage.CutBottom(104) // above the HUD's vital signs
	banner := func(text string, colour ui.Colour) {
		style := ui.Text(ui.Small+1, colour).Centred()
		row := stage.CutBottom(32)
		drawTag(c, row.Centred(min(c.Width(text, style)+28, row.W), 28), text, style)
	}
	if t.frame == nil && t.head.tick() < t.file.Last {
		banner("Skip ahead to play on from a later keyframe.", ui.Ink)
	}
	if warning := t.warning(); warning != "" {
		banner(warning, ui.Amber)
	}
	if time.Since(t.saidAt) < 3*time.Second {
		banner(t.message, ui.Ink)
	}
}

// drawTag draws a line of text on a plate that hides what is behind it.
func drawTag(c *ui.Canvas, r ui.Rect, text string, style ui.Style) {
	c.Box(r, 5, ui.Night, ui.Night)
	c.Outline(r, 5, ui.Edge)
	c.Label(r, text, style)
}

// warning says why what is shown may not be what happened, or why there is no more.
func (t *theatre) warning() string {
	switch {
	case t.frame == nil:
		return t.trouble
	case t.frame.Drifted:
		return fmt.Sprintf("This build's physics left the recording at tick %d. It is exact again from the next keyframe.", t.frame.DriftedAt)
	case t.inquiry != nil && t.inquiry.doubt(t.frame.At) != "":
		return t.inquiry.doubt(t.frame.At)
	case t.frame.At < t.file.Last:
		return ""
	case t.file.Damage != nil:
		return "The recording stops here: " + t.file.Damage.Error()
	case t.file.Truncated:
		return "The recording was cut short here, or is still being written."
	default:
		return ""
	}
}

func (t *theatre) Profiles() []*overlay.Profile {
	profiles := []*overlay.Profile{&t.figures}
	for _, p := range t.panes {
		profiles = append(profiles, &p.figures)
	}
	return profiles
}

func (t *theatre) Close() {
	if t.export != nil {
		t.export.abandon()
	}
	t.closePanes()
	if err := t.file.Close(); err != nil {
		t.Log.Warn("closing the recording", "cause", err)
	}
}
