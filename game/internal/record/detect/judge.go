package detect

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"hypersomnia/game/internal/sim/rules"
)

const (
	// rare is the most often that honest players may reach a figure, for it to be a finding. With all the tests, that is 0.2% of them.
	rare = 3e-4
	// fewestSigns keeps a lucky moment or two from ever being a finding.
	fewestSigns = 3
	// stint is the length of play that is judged at once, so that honest hours don't hide a few minutes of cheating.
	stint = 300 * rules.Second
	// A test that fails gives up to mostScenes findings for a stint, each at most scene long.
	mostScenes, scene = 3, 9 * rules.Second
)

// sample is one encounter, and whether it showed a test's sign. At is its most telling tick.
type sample struct {
	from, at, to rules.Tick
	other        rules.PlayerID
	sign         bool
}

// tally counts a sample, or makes it part of a recent one: what happens at about the same time shares its luck.
func (s *subject) tally(id testID, next sample) {
	samples, t, twin := s.samples[id], &tests[id], -1
	for i := max(len(samples)-rules.MaxPlayers, 0); i < len(samples); i++ {
		old, apart := &samples[i], t.apart
		if old.other == next.other {
			apart = max(apart, t.apartOfOne)
		}
		if max(old.from, next.from)-min(old.from, next.from) >= apart {
			continue
		}
		if twin = i; old.sign || !next.sign {
			return
		}
	}
	if twin < 0 {
		s.samples[id] = append(samples, next)
	} else {
		samples[twin] = next
	}
}

func signs(samples []sample) (n int) {
	for _, s := range samples {
		if s.sign {
			n++
		}
	}
	return n
}

// figure judges a count. With several tries, such as the stints of a recording, each must be so much the rarer.
func (t *test) figure(signs, encounters, tries int) (f Figure, suspicion float64) {
	bar := rare / float64(tries)
	chance, enough := t.honest.tail(signs, encounters, bar)
	n := float64(max(encounters, 1))
	suspicion = math.Abs(math.Log(chance) / math.Log(bar))
	if enough = max(enough, fewestSigns); signs < enough {
		suspicion = min(suspicion, 0.99)
	}
	return Figure{
		Test: t.key, Name: t.name, Kind: t.kind, Signs: signs, Samples: encounters,
		Value: float64(signs) / n, Typical: t.honest.mean, Limit: float64(enough) / n, Chance: chance,
	}, suspicion
}

// stints cuts samples, which are in order, into equal lengths of time, as near to a stint as may be.
func stints(samples []sample) (parts [][]sample) {
	if len(samples) == 0 {
		return nil
	}
	first := samples[0].from
	length := uint64(samples[len(samples)-1].from-first) + 1
	count := max((length+uint64(stint)/2)/uint64(stint), 1)
	for len(samples) > 0 {
		n, part := 1, uint64(samples[0].from-first)*count/length
		for n < len(samples) && uint64(samples[n].from-first)*count/length == part {
			n++
		}
		parts, samples = append(parts, samples[:n]), samples[n:]
	}
	return parts
}

// Report ends the encounters that are under way, judges all that has been observed, and returns the players, most suspect first.
func (d *Detector) Report() []Player {
	players := make([]Player, len(d.subjects))
	for i, s := range d.subjects {
		if s.watch != nil {
			s.endAll(math.MaxUint32)
		}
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

// judgeAll runs one test on everybody, and sets each beside the others who have enough samples.
func (d *Detector) judgeAll(id testID, players []Player) {
	const fewest = 5
	share := func(samples []sample) float64 { return float64(signs(samples)) / float64(len(samples)) }
	var measured []float64
	for _, s := range d.subjects {
		if len(s.samples[id]) >= fewest {
			measured = append(measured, share(s.samples[id]))
		}
	}
	slices.Sort(measured)
	for i, s := range d.subjects {
		others, samples := measured, s.samples[id]
		if len(samples) >= fewest {
			own, _ := slices.BinarySearch(measured, share(samples))
			others = slices.Concat(measured[:own], measured[own+1:])
		}
		slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(a.from, b.from) })
		players[i].judge(&tests[id], samples, others)
	}
}

// judge adds one test's tally, its findings, and the figure of its worst stint. The others' shares are in order.
func (p *Player) judge(t *test, samples []sample, others []float64) {
	p.Tallies = append(p.Tallies, Tally{t.key, signs(samples), len(samples)})
	check := &p.Checks[t.kind]
	check.Kind = t.kind
	var worst Figure
	parts := stints(samples)
	for _, part := range parts {
		f, suspicion := t.figure(signs(part), len(part), len(parts))
		if f.Peers = len(others); f.Peers > 0 {
			f.Others = others[(len(others)-1)/2]
		}
		if worst.Samples == 0 || f.Chance < worst.Chance {
			worst = f
		}
		if p.Suspicion = max(p.Suspicion, suspicion); f.Flagged() {
			check.Verdict = Flagged
			p.Findings = append(p.Findings, findings(t, f, part, p.Findings)...)
		} else if f.Limit <= 1 {
			check.Verdict = max(check.Verdict, NothingFound)
		}
	}
	if worst.Samples > 0 {
		check.Figures = append(check.Figures, worst)
	}
	if check.Reason = ""; check.Verdict == NotAssessable {
		check.Reason = lacking[t.kind]
	}
}

// findings picks the scenes with the most signs. It prefers those that are not among the earlier findings.
func findings(t *test, f Figure, samples []sample, earlier []Finding) (found []Finding) {
	sentence := fmt.Sprintf(t.claim+". Of honest players, %s get that far.", f.Signs, f.Samples, f.Rarity())
	samples = slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return !s.sign })
	if fresh := slices.DeleteFunc(slices.Clone(samples), func(s sample) bool {
		return slices.ContainsFunc(earlier, func(old Finding) bool { return old.From <= s.at && s.at <= old.To })
	}); len(fresh) > 0 {
		samples = fresh
	}
	for len(found) < mostScenes && len(samples) > 0 {
		from, to := thickest(samples)
		first, last := samples[from], slices.MaxFunc(samples[from:to], func(a, b sample) int { return cmp.Compare(a.to, b.to) })
		found = append(found, Finding{
			Kind: t.kind, From: first.from - min(first.from, rules.Second), To: last.to, At: first.at, Other: first.other,
			Figure: f, Sentence: sentence, ServersWord: t.kind == Speedhack,
		})
		samples = slices.Delete(samples, from, to)
	}
	return found
}

// thickest returns the longest run of samples that fits in a scene, or one sample.
func thickest(samples []sample) (from, to int) {
	start := 0
	for end, s := range samples {
		for start < end && s.to-samples[start].from > scene {
			start++
		}
		if end+1-start > to-from {
			from, to = start, end+1
		}
	}
	return from, to
}
