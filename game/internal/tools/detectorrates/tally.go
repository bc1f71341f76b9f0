package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/sim/rules"
)

// The bounds that the detectors are held to.
const (
	// At most mostAccused of fewestHonest or more honest player-matches are flagged.
	mostAccused, fewestHonest = 0.003, 1500
	// A subtle cheat that makes worthwhile kills a death is caught in such shares of matches, and of pools.
	worthwhile, leastCaught, leastPooled = 1.2, 0.7, 0.95
	// An honest key is pooled over a whole series, and a cheat's over so many matches.
	cheatPool = 5
)

type count struct{ flagged, of int }

func (c *count) add(flagged bool) {
	if c.of++; flagged {
		c.flagged++
	}
}

func (c count) share() float64 { return float64(c.flagged) / float64(max(c.of, 1)) }

func (c count) String() string { return fmt.Sprintf("%d/%d (%.2f%%)", c.flagged, c.of, 100*c.share()) }

// row sums up one cheat, or the honest players.
type row struct {
	blatant        bool
	matches, pools count
	kills, deaths  int
	parts          map[string]count // by mode, line and frame rate
}

func (r *row) edge() float64 { return float64(r.kills) / float64(max(r.deaths, 1)) }

// tally takes the matches in order.
type tally struct {
	rows    map[string]*row
	pending [rules.MaxPlayers][][]detect.Tally // of each slot's pool
	// errors has a line for each accusation of the honest, and each escape of a cheat.
	errors []string
	// reached counts the honest figures whose Chance is at most 1 in 10, 100 and 1,000.
	reached [3]count
	// signs counts the honest players' encounters, by test.
	signs map[string]*count
}

const honest = "honest"

func (e entrant) row() string {
	if e.Cheat != nil {
		return e.Cheat.String()
	}
	return honest
}

// caught is strict both ways: a cheater must be flagged for their own kind, and an honest player for none.
func (e entrant) caught(figures []detect.Figure) bool {
	return slices.ContainsFunc(figures, func(f detect.Figure) bool { return f.Flagged() && (e.Cheat == nil || e.Cheat.Kind == f.Kind) })
}

func (t *tally) add(l lineup, outcomes []outcome) {
	if l.seed%seriesLength == 0 {
		clear(t.pending[:])
	}
	for i, e := range l.entrants {
		o, r := &outcomes[i], t.row(e)
		parts := []string{"mode " + l.mode.String(), "line " + e.line.String(), fmt.Sprintf("fps %3d", e.Hand.FPS)}
		if l.majority {
			parts = append(parts, "where most cheat")
		}
		flagged := e.caught(o.Figures())
		r.matches.add(flagged)
		r.kills, r.deaths = r.kills+o.kills, r.deaths+o.deaths
		for _, part := range parts {
			c := r.parts[part]
			c.add(flagged)
			r.parts[part] = c
		}
		who := fmt.Sprintf("%s: seed %d, player %d (%s, %s), %s, %s", e.row(), l.seed, i, e.Hand.Person.Name, e.Skill, l.mapName, strings.Join(parts, ", "))
		if flagged != (e.Cheat != nil) {
			t.errors = append(t.errors, fmt.Sprintf("%s, %d kills: %v", who, o.kills, o.Tallies))
		}
		if e.Cheat == nil {
			t.calibrate(o.Figures())
		}
		if t.pending[i] = append(t.pending[i], o.Tallies); len(t.pending[i]) == seriesLength || len(t.pending[i]) == cheatPool && e.Cheat != nil {
			flagged := e.caught(detect.Pool(t.pending[i]).Figures)
			if r.pools.add(flagged); flagged != (e.Cheat != nil) {
				t.errors = append(t.errors, who+": pooled up to here")
			}
			t.pending[i] = nil
		}
	}
}

// calibrate counts an honest player's figures, to hold against what the detectors assume of such players.
func (t *tally) calibrate(figures []detect.Figure) {
	for _, f := range figures {
		for i, chance := range [...]float64{0.1, 0.01, 0.001} {
			t.reached[i].add(f.Chance <= chance)
		}
		if t.signs[f.Test] == nil {
			t.signs[f.Test] = &count{}
		}
		t.signs[f.Test].flagged += f.Signs
		t.signs[f.Test].of += f.Samples
	}
}

func (t *tally) row(e entrant) *row {
	if t.rows == nil {
		t.rows, t.signs = map[string]*row{}, map[string]*count{}
	}
	if t.rows[e.row()] == nil {
		t.rows[e.row()] = &row{blatant: e.Cheat != nil && e.Cheat.Variant == "", parts: map[string]count{}}
	}
	return t.rows[e.row()]
}

func (t *tally) print(w io.Writer) {
	for _, name := range slices.Sorted(maps.Keys(t.rows)) {
		r := t.rows[name]
		var parts []string
		for _, part := range slices.Sorted(maps.Keys(r.parts)) {
			parts = append(parts, fmt.Sprintf("%s %d/%d", part, r.parts[part].flagged, r.parts[part].of))
		}
		fmt.Fprintf(w, "%-18s flagged %-18s pooled %-16s %.2f kills a death\n    %s\n", name, r.matches, r.pools, r.edge(), strings.Join(parts, ", "))
	}
	for _, test := range slices.Sorted(maps.Keys(t.signs)) {
		fmt.Fprintf(w, "honest signs of %s: %s\n", test, t.signs[test])
	}
	fmt.Fprintf(w, "honest figures that are said to be as rare as 1 in 10: %s; 1 in 100: %s; 1 in 1,000: %s\n", t.reached[0], t.reached[1], t.reached[2])
}

// misses lists the bounds that the counts don't keep.
func (t *tally) misses() (misses []string) {
	for _, name := range slices.Sorted(maps.Keys(t.rows)) {
		r := t.rows[name]
		var kept bool
		switch {
		case name == honest:
			kept = r.matches.of >= fewestHonest && r.matches.share() <= mostAccused && r.pools.flagged == 0
		case r.blatant:
			kept = r.matches.flagged == r.matches.of
		default:
			kept = r.edge() < worthwhile || r.matches.share() >= leastCaught && r.pools.share() >= leastPooled
		}
		if !kept {
			misses = append(misses, fmt.Sprintf("%s: %s flagged, and %s pooled", name, r.matches, r.pools))
		}
	}
	return misses
}
