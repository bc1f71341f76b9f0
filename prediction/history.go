package prediction

// HistoryTicks is how many consecutive ticks a History holds.
const HistoryTicks = 1024

// History is a ring buffer of values by tick. It never returns one tick's value
// for another. The zero value is empty.
type History[T any] struct {
	tags   [HistoryTicks]uint64 // each slot's tick plus one, so that 0 is none
	values [HistoryTicks]T
}

// Put returns a tick's slot for the caller to fill. It still holds an older
// tick's value, whose memory can be used again.
func (h *History[T]) Put(tick Tick) *T {
	h.tags[tick%HistoryTicks] = uint64(tick) + 1
	return &h.values[tick%HistoryTicks]
}

// Get returns a tick's value, or nil if it was never put or has been overwritten.
func (h *History[T]) Get(tick Tick) *T {
	if h.tags[tick%HistoryTicks] != uint64(tick)+1 {
		return nil
	}
	return &h.values[tick%HistoryTicks]
}
