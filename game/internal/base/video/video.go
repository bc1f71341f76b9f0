package video

import (
	"errors"
	"fmt"
	"image"
	"io"
	"iter"
	"os/exec"
	"strconv"
	"strings"
)

// CanMakeVideo reports whether ffmpeg is installed.
func CanMakeVideo() bool {
	_, err := exec.LookPath("ffmpeg")
	return err == nil
}

// encodeVideo pipes both ways, so that ffmpeg never sees a file name, and asks
// for a fragmented MP4, which needs no seeking back.
func encodeVideo(w io.Writer, f Format, frames iter.Seq[*image.RGBA]) error {
	ffmpeg := exec.Command("ffmpeg", "-loglevel", "error",
		"-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt.Sprintf("%dx%d", f.Size.X, f.Size.Y),
		"-framerate", strconv.Itoa(f.FramesASecond), "-i", "pipe:0",
		"-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", // which players assume at this size, and ffmpeg doesn't
		"-codec:v", "libx264", "-crf", "18", "-preset", "fast", // some builds default to MPEG-4 at 200 kbit/s, which no browser plays
		"-pix_fmt", "yuv420p", "-movflags", "frag_keyframe+empty_moov", "-f", "mp4", "pipe:1")
	hideWindow(ffmpeg)
	var complaint strings.Builder
	ffmpeg.Stdout, ffmpeg.Stderr = w, &complaint
	pipe, err := ffmpeg.StdinPipe()
	if err == nil {
		err = ffmpeg.Start()
	}
	if err != nil {
		return fmt.Errorf("video needs ffmpeg: %w", err)
	}
	for frame := range frames {
		if _, err = pipe.Write(frame.Pix); err != nil {
			break
		}
	}
	if err = errors.Join(err, pipe.Close(), ffmpeg.Wait()); err != nil {
		return fmt.Errorf("ffmpeg failed: %s: %w", strings.TrimSpace(complaint.String()), err)
	}
	return nil
}
