package capturetest

import (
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
			for i := range want {
				found = append(found, departures(fmt.Sprintf("%s[%d]", path, i), want[i], items[i])...)
			}
		}
	case float64: // CPUs that fuse a multiplication with an addition differ in the last bits of the detectors' figures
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
