package detect

// Version changes whenever a test counts differently. Tallies of different versions must not be pooled.
const Version = 2

// maxPooled bounds the work on stored tallies, which are not trusted. It is years of play.
const maxPooled = 1 << 20

// looks allows for a key's being judged again after each of its matches.
const looks = 10

// Pooled is the judgement of one key over many matches.
type Pooled struct {
	Matches int
	Flagged bool
	// Suspicion ranks keys, as Player.Suspicion ranks players.
	Suspicion float64
	// Figures has one for each test that has encounters left once its worst match is left out.
	Figures []Figure
}

// Pool adds up the Player.Tallies of a key's matches, so that signs which are too few in any one of
// them can tell. Each test leaves out the match in which the key looks worst, so one match never convicts:
// that has its own findings. Tallies of unknown tests, and impossible ones, count for nothing.
func Pool(matches [][]Tally) Pooled {
	p := Pooled{Matches: len(matches), Figures: []Figure{}}
	for id := range tests {
		t := &tests[id]
		var sum, worst Tally
		least := 2.0
		for _, tallies := range matches {
			match := Tally{}
			for _, one := range tallies {
				if one.Test == t.key && one.Signs >= 0 && one.Signs <= one.Encounters && one.Encounters <= maxPooled-sum.Encounters {
					match.Signs, match.Encounters = match.Signs+one.Signs, match.Encounters+one.Encounters
					sum.Signs, sum.Encounters = sum.Signs+one.Signs, sum.Encounters+one.Encounters
				}
			}
			if chance, _ := t.honest.tail(match.Signs, match.Encounters, 0); match.Signs > 0 && chance < least {
				worst, least = match, chance
			}
		}
		if left := sum.Encounters - worst.Encounters; left > 0 {
			f, suspicion := t.figure(sum.Signs-worst.Signs, left, looks)
			p.Figures, p.Suspicion, p.Flagged = append(p.Figures, f), max(p.Suspicion, suspicion), p.Flagged || f.Flagged()
		}
	}
	return p
}
