package detect

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"hypersomnia/game/internal/sim/rules"
)

const (
	// stint is the length of play that is judged at once, so that honest hours don't hide a few minutes of cheating.
	stint = 300 * rules.Second
	// A limit rises to standOut times the other players' median, if there are fewestPeers of them.
	standOut, fewestPeers = 1.33, 3
	// A test that fails gives up to mostScenes findings for a stint, each at most scene long.
	mostScenes, scene = 3, 8 * rules.Second
)

// sample is one chance, of size x, of which y was taken. A test's figure is the
// slope of y against x, which for chances of size 1 is just the share taken.
type sample struct {
	at    rules.Tick
	other rules.PlayerID
	x, y  float32
}

func chance(at rules.Tick, other rules.PlayerID, taken bool) sample {
	s := sample{at: at, other: other, x: 1}
	if taken {
		s.y = 1
	}
	return s
}

func (s sample) weight() float64 { return float64(s.x) * float64(s.y) }

// slope returns the figure of some samples.
func slope(samples []sample) float64 {
	var xx, xy float64
	for _, s := range samples {
		xx, xy = xx+float64(s.x*s.x), xy+s.weight()
	}
	return xy / max(xx, 1)
}

// cautionFor returns how many standard errors are taken off a figure, for chance. Every stint is another
// chance to be lucky, and luck comes in runs, so it rises steeply: from 2 for one stint to 4 for an hour's.
func cautionFor(stints int) float64 { return math.Sqrt(4 + 5*math.Log(float64(stints))) }

// leastSlope takes the standard errors off a slope, as its residuals give them.
func leastSlope(value, caution float64, samples []sample) float64 {
	var xx, spread float64
	for _, s := range samples {
		residual := s.weight() - value*float64(s.x*s.x)
		xx, spread = xx+float64(s.x*s.x), spread+residual*residual
	}
	return value - caution*math.Sqrt(spread)/max(xx, 1)
}

// leastShare is Wilson's lower bound, which holds also for a share near 0 or 1.
// It counts half of the samples, because neighbours in time share their luck.
func leastShare(value, caution float64, samples []sample) float64 {
	k := caution * caution / (float64(len(samples)) / 2)
	return (value + k/2 - math.Sqrt(k*value*(1-value)+k*k/4)) / (1 + k)
}

// stints cuts samples into equal lengths of time, as near to a stint as may be.
func stints(samples []sample) (parts [][]sample) {
	if len(samples) == 0 {
		return nil
	}
	first := samples[0].at
	length := uint64(samples[len(samples)-1].at-first) + 1
	count := max((length+uint64(stint)/2)/uint64(stint), 1)
	for len(samples) > 0 {
		n, part := 1, uint64(samples[0].at-first)*count/length
		for n < len(samples) && uint64(samples[n].at-first)*count/length == part {
			n++
		}
		parts, samples = append(parts, samples[:n]), samples[n:]
	}
	return parts
}

// Report judges what has been observed so far, and returns the players, most suspect first.
func (d *Detector) Report() []Player {
	players := make([]Player, len(d.subjects))
	for i, s := range d.subjects {
		s.samples[dodges] = unforeseeable(s.dodges)
		players[i] = Player{ID: s.id, Profile: s.profile, AimError: slices.Clone(s.aimError), Reaction: slices.Clone(s.reaction)}
	}
	for id := range testCount {
		d.judgeAll(id, players)
	}
	for i := range players {
		slices.SortStableFunc(players[i].Findings, func(a, b Finding) int { return cmp.Compare(a.From, b.From) })
	}
	slices.SortStableFunc(players, func(a, b Player) int { return cmp.Compare(b.Suspicion, a.Suspicion) })
	return players
}

// judgeAll holds each player against the others who have enough samples.
func (d *Detector) judgeAll(id testID, players []Player) {
	t := id.test()
	var measured []float64
	for _, s := range d.subjects {
		if len(s.samples[id]) >= t.fewest {
			measured = append(measured, slope(s.samples[id]))
		}
	}
	slices.Sort(measured)
	for i, s := range d.subjects {
		others := measured
		if len(s.samples[id]) >= t.fewest {
			own, _ := slices.BinarySearch(measured, slope(s.samples[id]))
			others = slices.Concat(measured[:own], measured[own+1:])
		}
		players[i].judge(t, s.samples[id], others)
	}
}

// judge adds one test's findings, and the figure of its worst stint. The others' figures are in order.
func (p *Player) judge(t test, samples []sample, others []float64) {
	check := &p.Checks[t.kind]
	check.Kind = t.kind
	base := Figure{Name: t.name, Limit: t.limit, Peers: len(others)}
	if len(others) > 0 {
		base.Others = others[(len(others)-1)/2]
	}
	if base.Peers >= fewestPeers {
		base.Limit = max(base.Limit, standOut*base.Others)
	}
	var worst Figure
	parts := stints(samples)
	for _, part := range parts {
		if len(part) < t.fewest {
			continue
		}
		f := base
		f.Value, f.Samples = slope(part), len(part)
		f.Least = t.least(f.Value, cautionFor(len(parts)), part)
		if worst.Samples == 0 || f.Least > worst.Least {
			worst = f
		}
		suspicion := f.Least / f.Limit
		if p.Suspicion = max(p.Suspicion, suspicion); suspicion >= 1 {
			check.Verdict = Flagged
			p.Findings = append(p.Findings, findings(t, f, part)...)
		}
	}
	if worst.Samples > 0 {
		check.Verdict, check.Reason, check.Figures = max(check.Verdict, NothingFound), "", append(check.Figures, worst)
	} else if check.Verdict == NotAssessable {
		check.Reason = t.lacking
	}
}

// findings picks the scenes that weigh most in a figure.
func findings(t test, f Figure, samples []sample) (found []Finding) {
	sentence := fmt.Sprintf(t.claim, 100*min(f.Value, 1), f.Samples)
	if f.Peers > 0 {
		sentence += fmt.Sprintf(", against %.0f%% for the other players", 100*max(f.Others, 0))
	}
	samples = slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return s.weight() <= 0 })
	for len(found) < mostScenes && len(samples) > 0 {
		from, to := heaviest(samples)
		peak := slices.MaxFunc(samples[from:to], func(a, b sample) int { return cmp.Compare(a.weight(), b.weight()) })
		found = append(found, Finding{
			Kind: t.kind, From: samples[from].at - min(samples[from].at, rules.Second), To: samples[to-1].at, At: peak.at, Other: peak.other,
			Figure: f, Sentence: sentence + ".", ServersWord: t.kind == Speedhack,
		})
		samples = slices.Delete(samples, from, to)
	}
	return found
}

// heaviest returns the run of samples, at most a scene long, with the most weight.
func heaviest(samples []sample) (from, to int) {
	var sum, most float64
	start := 0
	for end, s := range samples {
		for sum += s.weight(); s.at-samples[start].at > scene; start++ {
			sum -= samples[start].weight()
		}
		if sum > most {
			from, to, most = start, end+1, sum
		}
	}
	return from, to
}
