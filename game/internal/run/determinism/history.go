package determinism

import (
	"slices"

	"hypersomnia/game/internal/sim/rules"
)

// keptTicks is the least history that a reproduction holds, and half of the most.
const keptTicks = 300 * rules.Second

// history is a state and the frames since, which is all that a reproduction needs.
type history struct {
	start  *rules.World
	frames []rules.Frame
	next   *rules.World // the state keptTicks after start, once there is one
}

func (h *history) end() rules.Tick { return h.start.Tick() + rules.Tick(len(h.frames)) }

func (h *history) frame(tick rules.Tick) *rules.Frame { return &h.frames[tick-h.start.Tick()-1] }

// add appends the frame that is about to be applied to w.
func (h *history) add(w *rules.World, frame *rules.Frame) {
	if len(h.frames) == 2*int(keptTicks) {
		h.start, h.frames = h.next, slices.Delete(h.frames, 0, int(keptTicks))
	}
	if len(h.frames) == int(keptTicks) {
		h.next = w.Clone()
	}
	h.frames = append(h.frames, rules.Frame{Inputs: frame.Inputs, Commands: slices.Clone(frame.Commands)})
}
