package labreport

import "testing"

func TestAFiguresTitleEndsInItsUnit(t *testing.T) {
	for key, want := range map[string]string{
		"late_inputs":          "Late inputs",
		"down_kbit_s":          "Down, kbit/s",
		"join_ms":              "Join, ms",
		"max_rollback_ticks":   "Max rollback, ticks",
		"own_correction_max_m": "Own correction max, metres",
	} {
		if got := figureTitle(key); got != want {
			t.Errorf("%s is titled %q, want %q", key, got, want)
		}
	}
}
