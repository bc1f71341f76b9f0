package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/run/lab/cheat"
)

// The targets, in per cent.
const (
	blatantTarget, subtleTarget, honestTarget = 95, 70, 1
	// fewestHonest is how many honest clients it takes to say anything of one in a hundred.
	fewestHonest = 200
)

type count struct{ flagged, of int }

func (c count) String() string {
	return fmt.Sprintf("%d of %d (%.1f%%)", c.flagged, c.of, 100*float64(c.flagged)/float64(max(c.of, 1)))
}

// tally counts by row (a cheat, or "honest") and by part ("all", a map, a skill or a line).
type tally map[string]map[string]count

const honest, all = "honest", "all"

func (e entrant) row() string {
	if e.cheats {
		return e.cheat.String()
	}
	return honest
}

// caught is strict both ways: a cheater must be flagged for their own kind, and an honest player for none.
func (e entrant) caught(p *detect.Player) bool {
	return e.cheats && p.Checks[e.cheat.Kind].Verdict == detect.Flagged || !e.cheats && len(p.Findings) > 0
}

func (t tally) add(l lineup, e entrant, flagged bool) {
	if t[e.row()] == nil {
		t[e.row()] = map[string]count{}
	}
	for _, part := range []string{all, "map " + l.mapName, "skill " + e.skill.String(), "line " + e.line.String()} {
		c := t[e.row()][part]
		if c.of++; flagged {
			c.flagged++
		}
		t[e.row()][part] = c
	}
}

func (t tally) print(w io.Writer) {
	for _, row := range slices.Sorted(maps.Keys(t)) {
		var parts []string
		for _, part := range slices.Sorted(maps.Keys(t[row]))[1:] {
			parts = append(parts, fmt.Sprintf("%s %d/%d", part, t[row][part].flagged, t[row][part].of))
		}
		fmt.Fprintf(w, "%-18s %-20s %s\n", row, t[row][all], strings.Join(parts, ", "))
	}
}

// misses lists the targets that the counts don't meet.
func (t tally) misses() (misses []string) {
	for kind := range detect.KindCount {
		for i, target := range []int{blatantTarget, subtleTarget} {
			row := cheat.Cheat{Kind: kind, Subtle: i == 1}.String()
			if c := t[row][all]; c.of == 0 || 100*c.flagged < target*c.of {
				misses = append(misses, fmt.Sprintf("%s: %s flagged, and the target is %d%%", row, c, target))
			}
		}
	}
	if c := t[honest][all]; c.of < fewestHonest || 100*c.flagged > honestTarget*c.of {
		misses = append(misses, fmt.Sprintf("%s: %s flagged, and the target is %d%% of %d or more", honest, c, honestTarget, fewestHonest))
	}
	return misses
}
