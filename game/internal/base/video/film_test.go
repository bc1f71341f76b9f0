package video

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// dusk is a dark gradient of thousands of colours, with a bright square that moves.
func dusk(size image.Point, frame int) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			c := color.RGBA{uint8(90 * x / size.X), uint8(90 * y / size.Y), uint8(x * y % 40), 255}
			if x/20 == frame && y < 20 {
				c = color.RGBA{255, 60, 160, 255}
			}
			picture.SetRGBA(x, y, c)
		}
	}
	return picture
}

func shoot(t *testing.T, format Format, frames int) (*Film, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "-clip"+format.Extension)
	f := Start(path, format)
	for i := range frames {
		if err := f.Add(dusk(format.Size, i)); err != nil {
			t.Fatal(err)
		}
	}
	return f, path
}

func TestAGIFKeepsItsFramesAndColours(t *testing.T) {
	f, path := shoot(t, GIF(), 3)
	if err := f.Finish(); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	back, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil || len(back.Image) != 3 || back.Delay[0] != 5 {
		t.Fatalf("%v: %+v", err, back)
	}
	want, off := dusk(GIF().Size, 2), 0
	for y := range want.Rect.Dy() {
		for x := range want.Rect.Dx() {
			a, b := want.RGBAAt(x, y), color.RGBAModel.Convert(back.Image[2].At(x, y)).(color.RGBA)
			off += int(max(a.R, b.R)-min(a.R, b.R)) + int(max(a.G, b.G)-min(a.G, b.G)) + int(max(a.B, b.B)-min(a.B, b.B))
		}
	}
	// 256 equal cubes in this picture's 90 x 90 x 40 colours would be off by 2.7 levels.
	if mean := float64(off) / float64(3*want.Rect.Dx()*want.Rect.Dy()); mean > 3 || back.Image[2].At(50, 10) != want.At(50, 10) {
		t.Errorf("colours are off by %.1f levels, and the square is %v", mean, back.Image[2].At(50, 10))
	}
}

func TestAVideoPlaysBackInFFmpeg(t *testing.T) {
	format := Video()
	format.Size = image.Pt(160, 90)
	f, path := shoot(t, format, 5)
	if err := f.Finish(); err != nil {
		t.Fatal(err)
	}
	raw, err := exec.Command("ffmpeg", "-loglevel", "error", "-i", path, "-f", "rawvideo", "-pix_fmt", "gray", "pipe:1").Output()
	if err != nil || len(raw) != 5*160*90 {
		t.Errorf("%v: %d bytes of frames", err, len(raw))
	}
	// x264 notes its settings in the stream.
	if file, _ := os.ReadFile(path); !bytes.Contains(file, []byte("avc1")) || !bytes.Contains(file, []byte(" crf=18.0 ")) {
		t.Error("it is not H.264 of the stated quality")
	}
}

func TestWithoutFFmpegVideoSaysSo(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	f, _ := shoot(t, Video(), 0)
	if err := f.Finish(); CanMakeVideo() || err == nil || !strings.Contains(err.Error(), "needs ffmpeg") {
		t.Errorf("got %v", err)
	}
}

func TestAnOverlongFilmIsRefusedAndAnAbandonedOneLeavesNothing(t *testing.T) {
	format := GIF()
	format.Size, format.Longest = image.Pt(8, 8), time.Second
	f, path := shoot(t, format, format.FramesASecond)
	if err := f.Add(dusk(format.Size, 0)); err == nil || !strings.Contains(err.Error(), "at most 1s") {
		t.Errorf("got %v", err)
	}
	f.Abandon()
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}
