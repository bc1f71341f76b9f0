package lab

import (
	"context"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/base/progress"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// deliveries is how many times in a tick the virtual network delivers.
	deliveries = 4
	// pollInterval is how often real sockets are polled.
	pollInterval = time.Millisecond
	maxDebt      = rules.Second / 4
)

// Now returns the lab's clock, by which its clients' views are dated. It stops while the lab is paused.
func (l *Lab) Now() time.Time { return time.Unix(0, 0).Add(l.elapsed) }

// WallTime returns when, on the wall clock, the lab's clock read a time such as a view's At.
// It holds while Run keeps to real time.
func (l *Lab) WallTime(at time.Time) time.Time { return l.epoch.Add(at.Sub(time.Unix(0, 0))) }

// Step runs one tick on the virtual transport.
func (l *Lab) Step() {
	for ticks := l.ticks; l.ticks == ticks; {
		l.advance(l.slice())
	}
}

// slice returns the time to the next delivery on the virtual network. A tick's last takes up the remainder.
func (l *Lab) slice() time.Duration {
	const length = match.TickPeriod/deliveries + 1
	return min(length, match.TickPeriod-l.elapsed%match.TickPeriod)
}

// advance moves the clock on by at most a tick, and lets everybody act.
func (l *Lab) advance(d time.Duration) {
	l.elapsed += d
	l.network.advance(d)
	now := l.Now()
	for _, b := range l.clients {
		if l.ticks >= b.stalled {
			b.Poll(now)
		}
	}
	serving := l.ticks >= l.stalled
	if serving {
		l.server.Poll()
	}
	if l.elapsed < time.Duration(l.ticks+1)*match.TickPeriod {
		return
	}
	if l.ticks++; l.ticks > l.config.Hold {
		l.debt++
	}
	if serving {
		l.serve()
	}
	l.measure()
	l.follow()
}

// serve runs the ticks that are due. Like a dedicated server, it catches up after a short stall and skips a long one.
func (l *Lab) serve() {
	if l.debt > maxDebt {
		l.debt = 1
	}
	if l.ticks+rules.Second == l.config.Ticks {
		l.server.CloseSegment()
	}
	for ; l.debt > 0; l.debt-- {
		l.server.Tick()
	}
	l.count.reach(l.server.World().Tick() + l.count.shift)
}

// Finished reports whether Config.Ticks have passed.
func (l *Lab) Finished() bool { return l.config.Ticks != 0 && l.ticks >= l.config.Ticks }

// Run plays until Config.Ticks have passed or ctx ends.
func (l *Lab) Run(ctx context.Context) {
	l.epoch = time.Now().Add(-l.elapsed)
	for ctx.Err() == nil && !l.Finished() {
		progress.Report(ctx, "playing", int64(l.ticks), int64(l.config.Ticks))
		for range len(l.posted) {
			(<-l.posted)(l)
		}
		switch {
		case l.paused:
			l.idle(ctx)
		case l.config.Transport == ENet:
			time.Sleep(pollInterval)
			l.advance(l.catchUp())
		case l.config.RealTime:
			// Posted calls come between ticks, so that a journal of them gives the same run again.
			for ticks := l.ticks; l.ticks == ticks; {
				time.Sleep(time.Until(l.epoch.Add(l.elapsed + l.slice())))
				l.catchUp()
				l.advance(l.slice())
			}
		default:
			l.Step()
		}
	}
}

// catchUp returns how far the lab's clock is behind the wall's. Time beyond a tick is skipped,
// because a stall of this process would otherwise look like an outage of every link.
func (l *Lab) catchUp() time.Duration {
	behind := time.Since(l.epoch) - l.elapsed
	if l.config.Transport == Virtual {
		// Here nothing is lost by hurrying, so only a long stall is written off.
		const patience = 6 * match.TickPeriod
		l.epoch = l.epoch.Add(max(behind-patience, 0))
		return behind
	}
	l.epoch = l.epoch.Add(max(behind-match.TickPeriod, 0))
	return min(behind, match.TickPeriod)
}

func (l *Lab) idle(ctx context.Context) {
	if l.steps > 0 {
		l.steps--
		l.epoch = time.Now().Add(-l.elapsed - match.TickPeriod)
		l.Step()
		return
	}
	select {
	case f := <-l.posted:
		f(l)
	case <-ctx.Done():
	}
	l.epoch = time.Now().Add(-l.elapsed)
}

// Post has Run call f within a tick, paused or not. It is the one method that any
// goroutine may call. It never waits, and reports false if too many calls are waiting already.
func (l *Lab) Post(f func(*Lab)) bool {
	select {
	case l.posted <- f:
		return true
	default:
		return false
	}
}

// Paused reports whether Run is paused.
func (l *Lab) Paused() bool { return l.paused }

// SetPaused stops or resumes Run, and reports whether it could: real sockets can't be paused.
func (l *Lab) SetPaused(paused bool) bool {
	if l.config.Transport == Virtual {
		l.paused, l.steps = paused, 0
	}
	return l.paused == paused
}

// SingleStep has a paused Run go on by one tick.
func (l *Lab) SingleStep() {
	if l.paused {
		l.steps++
	}
}

// PauseOn pauses Run at any desync, or correction of at least this size. Zero turns that off.
func (l *Lab) PauseOn(size fixed.Metres) { l.pauseOn = size }
