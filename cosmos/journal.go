package cosmos

import "slices"

// keptJournal is the most scratch, in bytes or entries, that a cosmos keeps between deltas.
const keptJournal = 1 << 16

// journal holds what a delta has overwritten, until it is known to be good.
type journal struct {
	entries []journalEntry
	saved   []byte
}

type journalEntry struct {
	array            *array
	length, from, to int32
}

// save notes an array's length, and its bytes in [from, to).
func (j *journal) save(a *array, from, to int) {
	j.entries = append(j.entries, journalEntry{a, int32(a.length), int32(from), int32(to)})
	j.saved = append(j.saved, a.bytes[from:to]...)
}

func (j *journal) undo() {
	saved := j.saved
	for _, e := range slices.Backward(j.entries) {
		start := len(saved) - int(e.to-e.from)
		e.array.resize(int(e.length))
		copy(e.array.bytes[e.from:], saved[start:])
		saved = saved[:start]
		if e.from < e.to {
			e.array.mark(int(e.from) / e.array.pageSize())
		}
	}
}

func (j *journal) reset() {
	j.entries, j.saved = j.entries[:0], j.saved[:0]
	if max(cap(j.entries), cap(j.saved)) > keptJournal {
		*j = journal{}
	}
}
