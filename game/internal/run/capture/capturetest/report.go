package capturetest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
)

// prose names the keys whose values are for people to read, and may be reworded.
var prose = []string{"cautions", "sentence", "figure", "not_assessable"}

// Departures lists where a report differs from the JSON that a release made of it. The report may have more keys.
func Departures[Report any](released []byte, report Report) []string {
	var want, got any
	Must(0, json.Unmarshal(released, &want))
	Must(0, json.Unmarshal(Must(json.Marshal(report)), &got))
	return departures("", want, got)
}

// accusations cuts a review's players down to what better detectors must leave alone: who is accused of what.
// They come in the order of their slots. Any other list is returned as it is.
func accusations(list []any) []any {
	var players []map[string]any
	for _, item := range list {
		player, _ := item.(map[string]any)
		suspicion, reviewed := player["suspicion"].(float64)
		if !reviewed {
			return list
		}
		findings, _ := player["findings"].([]any)
		var kinds []string
		for _, finding := range findings {
			fields, _ := finding.(map[string]any)
			kinds = append(kinds, fmt.Sprint(fields["kind"]))
		}
		slices.Sort(kinds)
		player["suspicion"], player["findings"] = suspicion >= 1, fmt.Sprint(slices.Compact(kinds))
		players = append(players, player)
	}
	slices.SortStableFunc(players, func(a, b map[string]any) int { return cmp.Compare(fmt.Sprint(a["player"]), fmt.Sprint(b["player"])) })
	for i := range list {
		list[i] = players[i]
	}
	return list
}

func departures(path string, want, got any) (found []string) {
	var same bool
	switch want := want.(type) {
	case map[string]any:
		var fields map[string]any
		fields, same = got.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(want)) {
			if same && !slices.Contains(prose, key) {
				found = append(found, departures(path+"."+key, want[key], fields[key])...)
			}
		}
	case []any:
		items, ok := got.([]any)
		if same = ok && len(items) == len(want); same {
			want, items = accusations(want), accusations(items)
			for i := range want {
				found = append(found, departures(fmt.Sprintf("%s[%d]", path, i), want[i], items[i])...)
			}
		}
	case float64: // CPUs that fuse a multiplication with an addition differ in the last bits
		number, ok := got.(float64)
		same = ok && math.Abs(number-want) < 1e-9
	default:
		same = want == got
	}
	if !same {
		found = append(found, fmt.Sprintf("%s is %v, and was %v", path, got, want))
	}
	return found
}
