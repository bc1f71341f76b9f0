package evidence

import (
	"fmt"
	"io"

	"hypersomnia/game/internal/record/recording"
)

// Clip writes the whole segments that cover some ticks as a recording of their
// own, which keeps the original's tick numbers and every signature. It returns
// the ticks that the clip has.
func Clip(w io.Writer, file *recording.File, from, to recording.Tick) (Span, error) {
	segments := file.SegmentsBetween(from, to)
	if from > to || len(segments) == 0 {
		return Span{}, fmt.Errorf("no finished part of a match lies between ticks %d and %d: the recording runs from %d to %d", from, to, file.First, file.Last)
	}
	first, last := segments[0], segments[len(segments)-1]
	return Span{first.Match.At(first.First), last.Match.At(last.Last)}, file.WriteExcerpt(w, segments)
}
