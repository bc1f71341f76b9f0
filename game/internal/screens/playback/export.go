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
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/sim/rules"
)

// exporter films a range of the recording as the view shows it.
type exporter struct {
	*app.App
	replay   *replayer
	view     *view
	timeline *timeline
	running  *export // nil unless one is being filmed
}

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

func (x *exporter) dialog() dialog {
	canMakeVideo := video.CanMakeVideo()
	return func(f *window.Frame) bool { return x.ask(f, canMakeVideo) }
}

func (x *exporter) ask(f *window.Frame, canMakeVideo bool) (open bool) {
	u := f.UI
	x.replay.head.playing, open = false, true
	from, to, _ := x.timeline.selection()
	seconds := (to - from).Duration().Seconds() / x.replay.head.speed()
	u.Modal("Export", 560, 290, func(r ui.Rect) {
		buttons := r.CutBottom(ui.RowHeight)
		u.Label(r.CutTop(24), fmt.Sprintf("%s to %s at %g×: %.1f seconds of film", replay.Clock(from), replay.Clock(to), x.replay.head.speed(), seconds), ui.Style{})
		u.Label(r.CutTop(22), "It has the present view and speed, and no sound. The keys I and O mark a range.", ui.Text(ui.Small, ui.Dim))
		r.CutTop(ui.Gap)
		for _, choice := range []struct {
			format    video.Format
			installed bool
		}{{video.GIF(), true}, {video.Video(), canMakeVideo}} {
			format, row := choice.format, r.Row()
			about, colour := fmt.Sprintf("%d × %d, %d frames a second", format.Size.X, format.Size.Y, format.FramesASecond), ui.Ink
			if !choice.installed && x.Options.Download != nil {
				about, colour = "Only the desktop game makes videos.", ui.Amber
			} else if !choice.installed {
				about, colour = "This needs ffmpeg, which is not installed.", ui.Amber
			} else if longest := format.Longest.Seconds(); seconds > longest {
				about, colour = fmt.Sprintf("A %s lasts at most %g seconds.", format.Name, longest), ui.Amber
			}
			u.Disabled(colour == ui.Amber, func() {
				if u.Primary(row.CutLeft(160), "Save a "+format.Name) {
					x.start(format, from, to)
					open = false
				}
			})
			u.Label(row.Inset(14, 0), about, ui.Text(ui.Small+1, colour))
		}
		open = open && !u.WayOut(&buttons, "Cancel")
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

func (x *exporter) start(format video.Format, from, to recording.Tick) {
	path := unusedPath(userfiles.Data("exports", fmt.Sprintf("%s-%d-%d", library.Stem(x.replay.path), from, to)), format.Extension)
	x.running = &export{
		film: video.Start(path, format), path: path, picture: ebiten.NewImage(format.Size.X, format.Size.Y), canvas: ui.NewCanvas(x.Painter),
		from: from, to: to, stride: x.replay.head.speed() * float64(rules.Second) / float64(format.FramesASecond), resume: x.replay.head,
	}
}

// film takes the next picture, or ends the export.
func (x *exporter) film(f *window.Frame, buttons ui.Rect) {
	e, u := x.running, f.UI
	x.replay.head.moveTo(float64(e.from) + float64(e.taken)*e.stride)
	x.view.seek()
	err := e.film.Add(x.photograph(f, e))
	e.taken++

	cancelled := u.Button(buttons.CutRight(120), "Cancel") || f.In.Pressed("Escape")
	buttons.CutLeft(clockWidth)
	u.Label(buttons.CutLeft(110), "Filming…", ui.Text(ui.Normal, ui.Amber).Bold())
	e.bar = buttons.Centred(buttons.W-28, 6)
	if err == nil && !cancelled && float64(e.taken)*e.stride < float64(e.to-e.from) {
		return
	}
	x.running, x.replay.head = nil, e.resume
	if err != nil || cancelled {
		if e.abandon(); err != nil {
			x.Complain("Not exported", err)
		}
		return
	}
	e.picture.Deallocate()
	f.Push(x.Await("Saving the film", e.path, "Not exported", func(context.Context, func(int64, int64)) (func() window.Screen, error) {
		return func() window.Screen {
			x.Log.Info("exported", "file", e.path, "frames", e.taken)
			if x.Options.Download != nil {
				x.Download(e.path)
				_ = userfiles.Remove(e.path) // at worst it takes up room
				return nil
			}
			return window.Notice("Exported", "The film has been saved as:", e.path)
		}, e.film.Finish()
	}))
}

// photograph draws the view at the film's size, whatever the window's.
func (x *exporter) photograph(f *window.Frame, e *export) *image.RGBA {
	const units = 1280
	size, own := e.picture.Bounds().Size(), *f
	own.HUD, own.Scale = e.canvas, float32(size.X)/units
	e.canvas.Reset(units, float32(size.Y)/own.Scale)
	e.picture.Fill(color.Black)
	x.view.filming = true
	x.view.draw(e.picture, &own, e.canvas.Bounds())
	x.view.filming = false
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
