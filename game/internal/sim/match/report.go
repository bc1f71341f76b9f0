package match

import "hypersomnia/game/internal/sim/rules"

// Report says what happened in a match, or in several. It is the "match" object of the commands' JSON.
type Report struct {
	Shots       uint32 `json:"shots"`
	Kills       uint32 `json:"kills"`
	Rounds      uint32 `json:"rounds"`
	TruckMetres uint32 `json:"truck_metres"`
	MaxRiders   uint32 `json:"max_riders"`
}

// Add counts the match that led to a world.
func (r *Report) Add(w *rules.World) {
	stats := w.Match().Stats
	r.Shots += stats.Shots
	r.Kills += stats.Kills
	r.Rounds += stats.Rounds
	r.TruckMetres += stats.TruckMetres
	r.MaxRiders = max(r.MaxRiders, stats.MaxRiders)
}
