package prediction_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"hypersomnia/prediction"
)

const period = 16 * time.Millisecond

// path is a client's clock and a server, a millisecond at a time.
type path struct {
	delay, jitter time.Duration // each way
	loss          float64
	serverPeriod  time.Duration

	random   *rand.Rand
	clock    *prediction.Clock
	now      time.Duration
	arrivals map[time.Duration][]func()

	client, server, newest prediction.Tick
}

func newPath(delay, jitter time.Duration, loss float64) *path {
	return &path{
		delay: delay, jitter: jitter, loss: loss, serverPeriod: period, random: rand.New(rand.NewPCG(1, 0)),
		clock: prediction.NewClock(period, 1, time.Unix(0, 0)), arrivals: map[time.Duration][]func(){},
	}
}

func (p *path) send(arrive func()) {
	if p.random.Float64() >= p.loss {
		at := (p.now + p.delay - p.jitter + time.Duration(p.random.Int64N(int64(2*p.jitter)+1))).Truncate(time.Millisecond)
		p.arrivals[at] = append(p.arrivals[at], arrive)
	}
}

// run returns the share of ticks whose input was late, and the client's least and greatest lead.
func (p *path) run(d time.Duration) (late float64, least, most int) {
	ticks := 0
	least = 1 << 20
	for end := p.now + d; p.now < end; p.now += time.Millisecond {
		for _, arrive := range p.arrivals[p.now] {
			arrive()
		}
		delete(p.arrivals, p.now)
		if tick, _, ok := p.clock.Take(time.Unix(0, 0).Add(p.now)); ok {
			p.client = tick
			p.send(func() { p.newest = max(p.newest, tick) })
		}
		if p.now >= time.Duration(p.server)*p.serverPeriod {
			p.server++
			ran, newest := p.server, p.newest
			if ticks++; newest < ran {
				late++
			}
			if newest > 0 {
				p.send(func() { p.clock.Report(ran, newest) })
			}
			least, most = min(least, int(p.client)-int(ran)), max(most, int(p.client)-int(ran))
		}
	}
	return late / float64(ticks), least, most
}

func (p *path) mustSettle(t *testing.T, within time.Duration) {
	t.Helper()
	p.run(within)
	late, _, most := p.run(20 * time.Second)
	if bound := int((p.delay+p.jitter)/period) + 3; late >= 0.01 || most > bound {
		t.Errorf("%v each way: %.2f%% late with a lead of up to %d ticks, want under 1%% and %d", p.delay, 100*late, most, bound)
	}
}

func TestTheClockFindsTheLeastLeadThatIsInTime(t *testing.T) {
	newPath(time.Millisecond, 0, 0).mustSettle(t, time.Second)
	newPath(75*time.Millisecond, 20*time.Millisecond, 0.05).mustSettle(t, 2*time.Second)
	newPath(750*time.Millisecond, 20*time.Millisecond, 0.05).mustSettle(t, 4*time.Second)
}

func TestTheClockFollowsTheRoundTripUpAndDown(t *testing.T) {
	p := newPath(25*time.Millisecond, 5*time.Millisecond, 0)
	p.mustSettle(t, time.Second)
	p.delay = 750 * time.Millisecond
	p.mustSettle(t, 3*time.Second)
	p.delay = 25 * time.Millisecond
	p.mustSettle(t, 8*time.Second)
}

func TestTheClockFollowsAServerWhoseCrystalIsOff(t *testing.T) {
	for _, off := range []time.Duration{-period / 1000, period / 1000} {
		p := newPath(50*time.Millisecond, 5*time.Millisecond, 0)
		p.serverPeriod += off
		p.mustSettle(t, time.Minute)
	}
}

func TestAnOutageDoesNotSendTheClockRacing(t *testing.T) {
	p := newPath(50*time.Millisecond, 0, 0)
	p.run(5 * time.Second)
	_, _, before := p.run(time.Second)
	// The server's reports get through, and all name the last input that did.
	for stuck, ran := p.newest, p.server; ran < p.server+100; ran++ {
		p.clock.Report(ran, stuck)
	}
	if _, _, after := p.run(time.Second); after > before+1 {
		t.Errorf("the lead went from %d to %d ticks", before, after)
	}
}
