package hosting

import (
	"log/slog"
	"time"

	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/net/wire"
)

// maxRefusalLines are logged in one limitPeriod, so that strangers can't fill the disk or bury other lines.
const maxRefusalLines = 10

// refusalLog logs the first refusals of each period, and then how many more there were.
type refusalLog struct {
	log   *slog.Logger
	since time.Time
	count int
}

func (r *refusalLog) note(a server.Applicant, cause wire.Cause, now time.Time) {
	if r.turnOver(now); r.count == 0 {
		r.since = now
	}
	if r.count++; r.count <= maxRefusalLines {
		r.log.Info("player is refused", "name", a.Name, "fingerprint", a.Key.Fingerprint(), "address", a.Addr, "why", cause)
	}
}

// turnOver ends a period that is over.
func (r *refusalLog) turnOver(now time.Time) {
	if now.Sub(r.since) >= limitPeriod {
		r.flush()
	}
}

func (r *refusalLog) flush() {
	if r.count > maxRefusalLines {
		r.log.Info("more players were refused", "count", r.count-maxRefusalLines)
	}
	r.count = 0
}
