package hosting

import (
	"context"
	"time"

	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// receiveBudget is how long a flood of datagrams may hold up a tick.
	receiveBudget = 4 * time.Millisecond
	// maxDebt is how far the server catches up after a stall. The rest is skipped.
	maxDebt = 250 * time.Millisecond
	// dozeLength bounds how long a dozing server takes to notice that it should stop.
	dozeLength = 250 * time.Millisecond
	// dozeAfter ticks with no connection, the match stands still.
	dozeAfter         = rules.Second
	housekeepingTicks = rules.Second / 4
)

func (h *hosting) serve(ctx context.Context) {
	due := time.Now()
	var alone rules.Tick
	for ctx.Err() == nil && !h.done && !h.timeIsUp() {
		h.finishLoading()
		if alone++; h.game.Connections() > 0 || len(h.game.Guests()) > 0 {
			alone = 0
		}
		if alone > dozeAfter && h.mayDoze() {
			h.doze()
			due = time.Now()
			continue
		}
		due = due.Add(match.TickPeriod)
		var work effort
		// Half-way, the socket is read too, so that a request to resend waits less. Inputs gain nothing by it,
		// and each further wake-up would cost a full server a tenth more CPU.
		if h.game.Connections() > 0 {
			time.Sleep(time.Until(due) - match.TickPeriod/2)
			work.time(h.receive)
		}
		time.Sleep(time.Until(due))
		work.time(h.tick)

		ended := time.Now()
		h.timing.add(work, ended.Sub(due) > match.TickPeriod)
		h.monitor.tick.Observe(work.took.Seconds())
		if ended.Sub(due) > maxDebt {
			h.log.Warn("the server fell behind, and skips the time", "by", ended.Sub(due).Round(time.Millisecond))
			due = ended
		}
	}
}

func (h *hosting) tick() {
	h.receive()
	if h.game.Stats().Ticks+uint64(rules.Second) == h.options.Ticks {
		h.game.CloseSegment()
	}
	h.game.Tick()
	if h.game.Stats().Ticks%uint64(housekeepingTicks) == 0 {
		h.housekeep()
	}
}

// mayDoze is false when the operator has asked for game time to pass with nobody there.
func (h *hosting) mayDoze() bool {
	return h.options.Ticks == 0 && h.options.Record.Path == "" && h.options.World == nil
}

// doze sleeps on the socket, where status queries are still answered.
func (h *hosting) doze() {
	if event, ok := h.secure.Poll(dozeLength); ok {
		h.game.Handle(event)
	}
	h.housekeep()
}

// receive handles what has arrived. A poll also comes back empty after a run of
// junk, so the socket counts as empty only when nothing was dropped either.
func (h *hosting) receive() {
	for began := time.Now(); time.Since(began) < receiveBudget; {
		counts, drops := h.socket.Counts(), h.secure.Drops()
		if event, ok := h.secure.Poll(0); ok {
			h.game.Handle(event)
		} else if counts == h.socket.Counts() && drops == h.secure.Drops() {
			return
		}
	}
}
