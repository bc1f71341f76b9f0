package hosting

import (
	"cmp"
	"time"

	"hypersomnia/game/internal/sim/rules"
)

// drainNotice lets the answer to "drain" and its announcement arrive, however little there is to wait for.
const drainNotice = time.Second

// Drain implements admin.Server.
func (h *hosting) Drain(on bool) {
	if on == h.gate.draining {
		return
	}
	if h.gate.draining, h.drainedAt = on, time.Now(); on {
		h.game.Say("The server will stop after this round.")
	} else {
		h.game.Say("The server will play on after all.")
	}
}

// roundIsOver reports whether stopping would cut short neither a round nor its results.
func roundIsOver(m *rules.MatchState) bool {
	return m.Phase == rules.WarmUp || m.Phase == rules.Results && m.PhaseEnds <= m.Tick+housekeepingTicks
}

// checkDone notes that the server has no more to do.
func (h *hosting) checkDone(people int, now time.Time) {
	drained := h.gate.draining && now.Sub(h.drainedAt) >= drainNotice && (people == 0 || roundIsOver(h.game.World().Match()))
	if h.done = drained || h.sidecar != nil && h.sidecar.Observe(people, now); h.done {
		h.log.Info("done", "drained", drained)
	}
}

func (h *hosting) timeIsUp() bool {
	return h.options.Ticks > 0 && h.game.Stats().Ticks >= h.options.Ticks
}

// sayGoodbye closes the match, and writes its last backup.
func (h *hosting) sayGoodbye() {
	text := cmp.Or(h.options.Goodbye, "The server is shutting down.")
	if h.backups.note.Load() != nil && !h.timeIsUp() {
		h.game.CloseToRestart(text)
		return
	}
	h.backups.note.Store(nil)
	h.game.Close(text)
}
