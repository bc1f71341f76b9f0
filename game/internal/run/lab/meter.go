package lab

import (
	"cmp"
	"slices"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

const (
	// A series starts with a sample every firstInterval. At maxSamples, they are merged in pairs.
	firstInterval = rules.Second / 2
	maxSamples    = 480
	// The longest silences and the largest corrections are kept.
	maxSilences, maxSetbacks = 100, 10
	// joinAllowance is how long a client may take to get its seat before that counts against its played share.
	joinAllowance = 5 * rules.Second
)

// Sample is one client's figures for the stretch of the run that ends at Seconds.
type Sample struct {
	Seconds float64 `json:"s"`
	// The round trip and the losses are those of the datagrams that were sent. With none, they are 0.
	RoundTripMS float64 `json:"rtt_ms"`
	UpLoss      float64 `json:"up_loss"`
	DownLoss    float64 `json:"down_loss"`
	UpKbit      float64 `json:"up_kbit"`
	DownKbit    float64 `json:"down_kbit"`
	Playing     bool    `json:"playing"`
	Lead        float64 `json:"lead"`
	Late        int     `json:"late"`
	// These are the greatest.
	Rollback int     `json:"rollback"`
	Own      float64 `json:"own_m"`
	Remote   float64 `json:"remote_m"`
}

// Spell is a silence: a time in which a client confirmed nothing.
type Spell struct {
	// Tick is the last that was confirmed before it, as the run's recording counts.
	Tick    rules.Tick `json:"tick"`
	Ticks   rules.Tick `json:"length"`
	Seconds float64    `json:"s,omitempty"` // into the run, at its start
}

// Setback is one of a client's largest corrections.
type Setback struct {
	Tick    rules.Tick `json:"tick"`
	Seconds float64    `json:"s"`
	Metres  float64    `json:"metres"`
	Own     bool       `json:"own"`
	Moved   string     `json:"moved"`
	Why     string     `json:"why"`
}

// meter measures one client from outside.
type meter struct {
	leadTicks   float64
	leadSamples int

	present, timely, waited rules.Tick
	confirmed, confirmedAt  rules.Tick // as the run counts, and on the lab's clock

	silence  Spell
	silences []Spell
	worst    []Setback

	open   stretch
	series []stretch
}

// stretch is a Sample in the making.
type stretch struct {
	Sample
	ticks, end rules.Tick
	leads      int
	from, to   link.Traffic
}

func seconds(ticks rules.Tick) float64 { return rounded(float64(ticks) / float64(rules.Second)) }

func (m *meter) frame(v *client.View, shift, now rules.Tick) {
	m.open.Late += v.Figures.LateInputs
	if v.Figures.Silence < m.silence.Ticks {
		m.silences, m.silence = m.allSilences(), Spell{}
	}
	if v.Confirmed != nil && v.Figures.Silence == 0 {
		m.confirmed, m.confirmedAt = v.Confirmed.Tick()+shift, now
	}
	// A turn comes a tick after the one before it at the best of times, so the wait is one longer than the silence.
	if v.Status != client.Ended && v.Figures.Silence+1 >= guess.NotableSilence {
		m.silence = Spell{m.confirmed, v.Figures.Silence, seconds(m.confirmedAt)}
	}
}

// allSilences includes one that is going on.
func (m *meter) allSilences() []Spell {
	all := append([]Spell{}, m.silences...)
	if m.silence.Ticks > 0 {
		all = append(all, m.silence)
	}
	if len(all) > maxSilences {
		shortest := slices.Index(all, slices.MinFunc(all, func(a, b Spell) int { return cmp.Compare(a.Ticks, b.Ticks) }))
		all = slices.Delete(all, shortest, shortest+1)
	}
	return all
}

func (m *meter) corrected(fix *client.Correction, now rules.Tick) {
	s := &m.open
	s.Rollback, s.Own, s.Remote = max(s.Rollback, fix.Depth), max(s.Own, rounded(fix.Own.Size.Float())), max(s.Remote, rounded(fix.Remote.Size.Float()))
	metres := rounded(fix.Size.Float())
	if metres == 0 || len(m.worst) == maxSetbacks && metres <= m.worst[maxSetbacks-1].Metres {
		return
	}
	m.worst = append(m.worst, Setback{fix.Tick, seconds(now), metres, fix.Jump == fix.Own, fix.Moved.String(), fix.Why()})
	slices.SortStableFunc(m.worst, func(a, b Setback) int { return cmp.Compare(b.Metres, a.Metres) })
	m.worst = m.worst[:min(len(m.worst), maxSetbacks)]
}

// measure is called after each of the lab's ticks.
func (l *Lab) measure() {
	due := time.Unix(0, 0).Add(time.Duration(l.ticks) * match.TickPeriod)
	for _, b := range l.clients {
		m := &b.meter
		m.open.ticks++
		if clock, ok := b.ClockTicks(due); ok && b.match == l.server.Match().ID {
			lead := clock - float64(l.server.World().Tick())
			m.leadTicks, m.leadSamples = m.leadTicks+lead, m.leadSamples+1
			m.open.Lead, m.open.leads = m.open.Lead+lead, m.open.leads+1
		}
	}
	if l.ticks%l.interval != 0 {
		return
	}
	traffic := l.network.Traffic()
	for _, b := range l.clients {
		m := &b.meter
		m.open.end, m.open.to = l.ticks, traffic[b.host.Addr()]
		m.series, m.open = append(m.series, m.open), stretch{from: m.open.to}
	}
	if l.ticks == maxSamples*l.interval {
		l.interval *= 2
		for _, b := range l.clients {
			b.meter.halve()
		}
	}
}

// applied counts, for each of the server's turns, who took part in it.
func (l *Lab) applied(turn *match.Turn, _ *rules.World, _ []rules.Event) {
	for _, b := range l.clients {
		m := &b.meter
		switch seated := b.Status() == client.Playing && b.match == l.server.Match().ID; {
		case seated && !turn.Substituted[b.player]:
			m.present, m.timely = m.present+1, m.timely+1
		case b.absent || l.ticks <= b.stalled || b.link.now.Up.Outage || b.link.now.Down.Outage:
		case m.timely == 0 && m.waited < joinAllowance:
			m.waited++
		default:
			m.present++
		}
	}
}

func (m *meter) halve() {
	var merged []stretch
	for pair := range slices.Chunk(m.series, 2) {
		s := pair[0]
		if len(pair) == 2 {
			next := pair[1]
			s.ticks, s.end, s.to = s.ticks+next.ticks, next.end, next.to
			s.Lead, s.leads, s.Late = s.Lead+next.Lead, s.leads+next.leads, s.Late+next.Late
			s.Rollback, s.Own, s.Remote = max(s.Rollback, next.Rollback), max(s.Own, next.Own), max(s.Remote, next.Remote)
		}
		merged = append(merged, s)
	}
	m.series = merged
}

func (m *meter) samples() []Sample {
	samples := make([]Sample, len(m.series))
	for i, s := range m.series {
		var up, down time.Duration
		up, s.UpLoss, s.UpKbit = s.flow(s.from.Up, s.to.Up)
		down, s.DownLoss, s.DownKbit = s.flow(s.from.Down, s.to.Down)
		if s.UpLoss < 1 && s.DownLoss < 1 && s.UpKbit > 0 && s.DownKbit > 0 {
			s.RoundTripMS = rounded((up + down).Seconds() * 1000)
		}
		s.Seconds, s.Playing, s.Lead = seconds(s.end), s.leads > 0, rounded(s.Lead/float64(max(s.leads, 1)))
		samples[i] = s.Sample
	}
	return samples
}

func (s *stretch) flow(from, to link.Flow) (transit time.Duration, loss, kbit float64) {
	sent, dropped := to.Datagrams-from.Datagrams, to.Dropped-from.Dropped
	return (to.Transit - from.Transit) / time.Duration(max(sent-dropped, 1)), rounded(float64(dropped) / float64(max(sent, 1))),
		rounded(float64(to.Bytes-from.Bytes) * 8 / 1000 / Duration(s.ticks).Seconds())
}
