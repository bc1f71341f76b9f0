package playback

import (
	"fmt"

	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
)

// replayer is an open recording, and the place in it that is shown.
type replayer struct {
	path      string
	file      *recording.File
	player    *replay.Player
	rebuilder *replay.Rebuilder
	head      playhead

	frame   *replay.Frame // nil if the playhead's tick can't be read
	trouble string        // why it can't
}

func newReplayer(path string, file *recording.File) *replayer {
	return &replayer{
		path: path, file: file, player: replay.NewPlayer(file), rebuilder: replay.NewRebuilder(file),
		head: playhead{first: file.First, last: file.Last, place: float64(file.First), playing: true, speedIndex: normalSpeed},
	}
}

func (r *replayer) session() bool { return r.file.Source == recording.FromGame }

// warning says why what is shown may not be what happened, or why there is no more.
func (r *replayer) warning(q *review) string {
	switch {
	case r.frame == nil:
		return r.trouble
	case r.frame.Drifted:
		return fmt.Sprintf("This build's physics left the recording at tick %d. It is exact again from the next keyframe.", r.frame.DriftedAt)
	case q.on && q.doubt(r.frame.At) != "":
		return q.doubt(r.frame.At)
	case r.frame.At < r.file.Last:
		return ""
	case r.file.Damage != nil:
		return "The recording stops here: " + r.file.Damage.Error()
	case r.file.Truncated:
		return "The recording was cut short here, or is still being written."
	default:
		return ""
	}
}
