package video

import (
	"errors"
	"fmt"
	"image"
	"io"
	"iter"
	"time"

	"hypersomnia/game/internal/base/userfiles"
)

// Format is a kind of file, with the size, rate and greatest length of its films.
type Format struct {
	Name, Extension string
	Size            image.Point
	FramesASecond   int
	Longest         time.Duration

	encode func(w io.Writer, f Format, frames iter.Seq[*image.RGBA]) error
}

// GIF is short and small, because its encoder holds every frame in memory.
func GIF() Format { return Format{"GIF", ".gif", image.Pt(640, 360), 20, 30 * time.Second, encodeGIF} }

// Video is an MP4 file. It needs ffmpeg: see CanMakeVideo.
func Video() Format {
	return Format{"video", ".mp4", image.Pt(1280, 720), 30, 10 * time.Minute, encodeVideo}
}

// Film is a file that is being written beside the caller. It appears whole, or not at all.
type Film struct {
	format Format
	room   int // frames
	frames chan *image.RGBA
	// abandoned is written before frames is closed, and read after.
	abandoned bool
	done      chan struct{}
	err       error
}

var errAbandoned = errors.New("the film was abandoned")

// Start begins a film. The caller must call Finish or Abandon, once.
func Start(path string, format Format) *Film {
	f := &Film{
		format: format, room: int(format.Longest.Seconds()) * format.FramesASecond,
		frames: make(chan *image.RGBA, 2), done: make(chan struct{}),
	}
	go func() {
		defer close(f.done)
		f.err = userfiles.Replace(path, 0o644, func(w io.Writer) error {
			if err := format.encode(w, format, f.each); err != nil {
				return err
			}
			if f.abandoned {
				return errAbandoned
			}
			return nil
		})
	}()
	return f
}

func (f *Film) each(yield func(*image.RGBA) bool) {
	for frame := range f.frames {
		if !yield(frame) {
			return
		}
	}
}

// Add hands over the next frame, which the film then owns. It waits while the encoder is behind.
func (f *Film) Add(frame *image.RGBA) error {
	if frame.Rect != (image.Rectangle{Max: f.format.Size}) {
		return fmt.Errorf("a frame of %v doesn't fit a %s of %v", frame.Rect, f.format.Name, f.format.Size)
	}
	if f.room--; f.room < 0 {
		return fmt.Errorf("a %s lasts at most %v", f.format.Name, f.format.Longest)
	}
	select {
	case f.frames <- frame:
		return nil
	case <-f.done:
		return f.err
	}
}

// Finish waits until the file is in place.
func (f *Film) Finish() error {
	close(f.frames)
	<-f.done
	return f.err
}

// Abandon stops, and leaves whatever was at the path before.
func (f *Film) Abandon() {
	f.abandoned = true
	_ = f.Finish() // it can only say that the file wasn't written
}
