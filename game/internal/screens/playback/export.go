package playback

import (
	"context"
	"fmt"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/base/video"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/library"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/sim/rules"
)

// export is a range that is being filmed, one picture in each of the window's frames.
type export struct {
	film     *video.Film
	path     string
	picture  *ebiten.Image
	canvas   *ui.Canvas
	from, to recording.Tick
	stride   float64 // ticks from one picture to the next
	taken    int
	resume   playhead
	bar      ui.Rect // where its progress is shown
}

// selectEnd puts the start of the range, or its end, at the playhead.
func (t *theatre) selectEnd(direction int) {
	now := t.head.tick()
	if direction < 0 {
		t.from = now
		t.say("The range starts at " + replay.Clock(now))
	} else {
		t.from, t.to = max(t.from, t.file.First), now
		t.say("The range ends at " + replay.Clock(now))
	}
}

// selection returns the marked range or, without one, the five seconds either side of the playhead.
func (t *theatre) selection() (from, to recording.Tick, marked bool) {
	if t.from < t.to {
		return t.from, t.to, true
	}
	const reach = recording.Tick(5 * rules.Second)
	now := t.head.tick()
	return max(now, t.file.First+reach) - reach, min(now+reach, t.file.Last), false
}

func (t *theatre) askExport() {
	canMakeVideo := video.CanMakeVideo()
	t.dialog = func(f *window.Frame) bool { return t.exportDialog(f, canMakeVideo) }
}

func (t *theatre) exportDialog(f *window.Frame, canMakeVideo bool) (open bool) {
	u := f.UI
	t.head.playing, open = false, true
	from, to, _ := t.selection()
	seconds := (to - from).Duration().Seconds() / t.head.speed()
	u.Modal("Export", 560, 290, func(r ui.Rect) {
		buttons := r.CutBottom(ui.RowHeight)
		u.Label(r.CutTop(24), fmt.Sprintf("%s to %s at %gx: %.1f seconds of film", replay.Clock(from), replay.Clock(to), t.head.speed(), seconds), ui.Style{})
		u.Label(r.CutTop(22), "It has the present view and speed, and no sound. The keys I and O mark a range.", ui.Text(ui.Small, ui.Dim))
		r.CutTop(ui.Gap)
		for _, choice := range []struct {
			format    video.Format
			installed bool
		}{{video.GIF(), true}, {video.Video(), canMakeVideo}} {
			format, row := choice.format, r.Row()
			about, colour := fmt.Sprintf("%d x %d, %d frames a second", format.Size.X, format.Size.Y, format.FramesASecond), ui.Ink
			if !choice.installed {
				about, colour = "This needs ffmpeg, which is not installed.", ui.Amber
			} else if longest := format.Longest.Seconds(); seconds > longest {
				about, colour = fmt.Sprintf("A %s lasts at most %g seconds.", format.Name, longest), ui.Amber
			}
			u.Disabled(colour == ui.Amber, func() {
				if u.Primary(row.CutLeft(160), "Save a "+format.Name) {
					t.startExport(format, from, to)
					open = false
				}
			})
			u.Label(row.Inset(14, 0), about, ui.Text(ui.Small+1, colour))
		}
		open = open && !u.Button(buttons.CutRight(120), "Cancel") && !u.Back()
	})
	return open
}

// unusedPath numbers a name if need be, since the same range may be filmed from several views.
func unusedPath(name, extension string) string {
	path := name + extension
	for n := 2; ; n++ {
		if !userfiles.Exists(path) {
			return path
		}
		path = fmt.Sprintf("%s-%d%s", name, n, extension)
	}
}

func (t *theatre) startExport(format video.Format, from, to recording.Tick) {
	path := unusedPath(userfiles.Data("exports", fmt.Sprintf("%s-%d-%d", library.Stem(t.path), from, to)), format.Extension)
	t.export = &export{
		film: video.Start(path, format), path: path, picture: ebiten.NewImage(format.Size.X, format.Size.Y), canvas: ui.NewCanvas(t.Painter),
		from: from, to: to, stride: t.head.speed() * float64(rules.Second) / float64(format.FramesASecond), resume: t.head,
	}
}

// film takes the next picture, or ends the export.
func (t *theatre) film(f *window.Frame) {
	e, u := t.export, f.UI
	t.head.moveTo(float64(e.from) + float64(e.taken)*e.stride)
	t.seek()
	err := e.film.Add(t.photograph(f, e))
	e.taken++

	_, _, _, buttons := t.areas(u.Bounds())
	cancelled := u.Button(buttons.CutRight(120), "Cancel") || f.In.Pressed("Escape")
	buttons.CutLeft(clockWidth)
	u.Label(buttons.CutLeft(110), "Filming…", ui.Text(ui.Normal, ui.Amber).Bold())
	e.bar = buttons.Centred(buttons.W-28, 6)
	if err == nil && !cancelled && float64(e.taken)*e.stride < float64(e.to-e.from) {
		return
	}
	t.export, t.head = nil, e.resume
	if err != nil || cancelled {
		if e.abandon(); err != nil {
			t.Complain("Not exported", err)
		}
		return
	}
	e.picture.Deallocate()
	f.Push(t.Await("Saving the film", e.path, "Not exported", func(context.Context, func(int64, int64)) (func() window.Screen, error) {
		return func() window.Screen {
			t.Log.Info("exported", "file", e.path, "frames", e.taken)
			return window.Notice("Exported", "The film has been saved as:", e.path)
		}, e.film.Finish()
	}))
}

// photograph draws the stage at the film's size, whatever the window's.
func (t *theatre) photograph(f *window.Frame, e *export) *image.RGBA {
	const units = 1280
	size, own := e.picture.Bounds().Size(), *f
	own.HUD, own.Scale = e.canvas, float32(size.X)/units
	e.canvas.Reset(units, float32(size.Y)/own.Scale)
	e.picture.Fill(color.Black)
	t.drawStage(e.picture, &own, e.canvas.Bounds())
	frame := image.NewRGBA(e.picture.Bounds())
	e.picture.ReadPixels(frame.Pix)
	return frame
}

func (e *export) preview(dst *ebiten.Image, area image.Rectangle) {
	size := e.picture.Bounds().Size()
	scale := min(float64(area.Dx())/float64(size.X), float64(area.Dy())/float64(size.Y))
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	options.GeoM.Scale(scale, scale)
	options.GeoM.Translate((float64(area.Dx())-scale*float64(size.X))/2, (float64(area.Dy())-scale*float64(size.Y))/2)
	dst.DrawImage(e.picture, &options)
}

func (e *export) share() float32 {
	return float32(float64(e.taken)*e.stride) / float32(max(e.to-e.from, 1))
}

func (e *export) abandon() {
	e.picture.Deallocate()
	go e.film.Abandon() // it may have to wait for the encoder
}
