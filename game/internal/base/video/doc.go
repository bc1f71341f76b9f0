// Package video writes a run of pictures to a file: an animated GIF by itself,
// or an MP4 video through ffmpeg where that is installed. It knows no game.
package video
