package server

import (
	"fmt"
	"testing"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

const ms = time.Millisecond

func ordinary() link.Conditions { return link.Conditions{Delay: 50 * ms, Jitter: 10 * ms} }

func thin(kbit, queueBytes int) link.Conditions {
	c := ordinary()
	c.Bandwidth, c.Queue = 1000*kbit, queueBytes
	return c
}

// duel is a player on a link of their own against a bot. The player turns in every tick.
type duel struct {
	*rig
	*player
	random fixed.Rand
}

// spell is how some seconds of a duel went.
type spell struct {
	down, up         float64 // kbit/s
	late             float64
	lag              rules.Tick // at the most
	downRate, upRate int        // at the least
	resent           uint64
}

func (s spell) String() string {
	return fmt.Sprintf("%.1f kbit/s down at %d a second, %.1f up at %d, %.1f%% late", s.down, s.downRate, s.up, s.upRate, 100*s.late)
}

func startDuel(t *testing.T, path link.Path, config client.Config) *duel {
	r := start(t, Config{Bots: 1})
	r.network.SetDefaultPath(path)
	return &duel{rig: r, player: r.join(1, config)}
}

func (d *duel) play(seconds rules.Tick) spell {
	s := spell{downRate: protocol.FullRate, upRate: protocol.FullRate}
	report, resent, before := d.Report(), d.Stats().ResentTicks, d.network.Traffic()[d.host.Addr()]
	for range seconds * rules.Second {
		d.input.Aim += rules.Aim(d.random.Between(-30, 30))
		if d.random.Between(0, 11) == 0 {
			d.input.Move, d.input.Buttons = rules.Move(d.random.Between(0, rules.MoveCount-1)), rules.Buttons(d.random.Between(0, 3))
		}
		d.run(1)
		f := &d.view.Figures
		s.lag, s.downRate, s.upRate = max(s.lag, f.Lag), min(s.downRate, f.DownRate), min(s.upRate, f.UpRate)
	}
	after := d.network.Traffic()[d.host.Addr()]
	s.down, s.up = float64(after.Down.Bytes-before.Down.Bytes)/125/float64(seconds), float64(after.Up.Bytes-before.Up.Bytes)/125/float64(seconds)
	s.late, s.resent = float64(d.Report().LateInputs-report.LateInputs)/float64(seconds*rules.Second), d.Stats().ResentTicks-resent
	return s
}

func TestEachRateKeepsToItsBandwidth(t *testing.T) {
	for rate, most := range map[int]float64{protocol.FullRate: 36, protocol.HalfRate: 20, protocol.LeastRate: 14} {
		d := startDuel(t, link.Both(ordinary()), client.Config{Rate: rate})
		d.play(4)
		s := d.play(12)
		t.Log(s)
		if d.mustBeInStep(d.player); max(s.down, s.up) > most || s.late > 0.01 || s.downRate != rate || s.upRate != rate {
			t.Errorf("%d a second: want at most %v kbit/s, and inputs in time", rate, most)
		}
	}
}

func TestAThinLinkIsPlayableAndTheRateRecovers(t *testing.T) {
	for name, c := range map[string]struct {
		path     link.Path
		down, up int
	}{
		"a deep queue":    {link.Both(thin(24, 0)), 30, 30},
		"a shallow queue": {link.Both(thin(24, 1300)), 30, 30},
		"only down":       {link.Path{Up: ordinary(), Down: thin(24, 0)}, 30, 60},
		"only up":         {link.Path{Up: thin(24, 0), Down: ordinary()}, 60, 30},
		"very thin":       {link.Both(thin(16, 0)), 20, 20},
	} {
		d := startDuel(t, c.path, client.Config{})
		first := d.play(20)
		s := d.play(30) // with its probes
		t.Logf("%s: %v; then %v, with at most %d ticks of lag", name, first, s, s.lag)
		if s.late > 0.02 || s.lag > 2*rules.Second/3 || s.downRate != c.down || s.upRate != c.up || d.Report().Joins != 1 {
			t.Errorf("%s: want %d down and %d up, little lag, and inputs in time", name, c.down, c.up)
		}
		d.network.SetDefaultPath(link.Both(ordinary()))
		d.until("the full rate", func() bool { return min(d.view.Figures.DownRate, d.view.Figures.UpRate) == protocol.FullRate })
		d.mustBeInStep(d.player)
	}
}

func TestOnlyAQueueLowersTheRate(t *testing.T) {
	d := startDuel(t, link.Both(ordinary()), client.Config{})
	for _, c := range []link.Conditions{
		{Delay: 200 * ms, Jitter: 40 * ms}, {Delay: 20 * ms, Loss: 0.05}, {Outage: true}, {Delay: 50 * ms, Loss: 0.05, Burst: 100 * ms},
	} {
		d.network.SetDefaultPath(link.Both(c))
		if s := d.play(5); min(s.downRate, s.upRate) < protocol.FullRate {
			t.Errorf("%+v: %+v", c, s)
		}
	}
	d.network.SetDefaultPath(link.Both(link.Conditions{Delay: 50 * ms, Loss: 0.3}))
	d.play(20)
	if s := d.play(10); min(s.downRate, s.upRate) < protocol.FullRate {
		t.Errorf("the rate stays down, though the loss is the link's own: %+v", s)
	}
}

func TestTurnsAreRepeatedAsFarAsTheLossNeeds(t *testing.T) {
	d := startDuel(t, link.Both(ordinary()), client.Config{})
	for _, c := range []struct {
		loss    float64
		seconds rules.Tick
		repeats int
	}{{0, 5, 1}, {0.1, 10, 2}, {0, 22, 1}} {
		path := link.Both(ordinary())
		path.Down.Loss = c.loss
		d.network.SetDefaultPath(path)
		if d.play(c.seconds); d.sessions[0].feed.repeats != c.repeats {
			t.Errorf("%d repeats at a loss of %v", d.sessions[0].feed.repeats, c.loss)
		}
	}
}

func TestASpectatorGetsTheLeastRateUntilTheyPlay(t *testing.T) {
	d := startDuel(t, link.Both(ordinary()), client.Config{})
	d.Spectate()
	d.play(2)
	if s := d.play(6); max(s.down, s.up) > 14 {
		t.Errorf("a spectator: %+v", s)
	}
	d.ChooseTeam(0)
	d.play(1)
	if s := d.play(2); min(s.down, s.up) < 27 || s.late > 0 {
		t.Errorf("playing again: %+v", s)
	}
	d.mustBeInStep(d.player)
}
