package match

import (
	"encoding/json"

	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// Report says what happened in a match, or in several. It is the "match" object of the commands' JSON.
type Report struct {
	Shots       uint32 `json:"shots"`
	Kills       uint32 `json:"kills"`
	Rounds      uint32 `json:"rounds"`
	TruckMetres uint32 `json:"truck_metres"`
	MaxRiders   uint32 `json:"max_riders"`
	// Matches counts those that were played to their end.
	Matches       uint32      `json:"matches"`
	KillsByWeapon WeaponKills `json:"kills_by_weapon"`
	// RoundWins is by faction, whoever played for it. The Resistance always attacks.
	RoundWins struct {
		Metropolis uint32 `json:"metropolis"`
		Resistance uint32 `json:"resistance"`
	} `json:"round_wins"`
}

// Add counts the match that led to a world.
func (r *Report) Add(w *rules.World) {
	stats := w.Match().Stats
	r.Shots += stats.Shots
	r.Kills += stats.Kills
	r.Rounds += stats.Rounds
	r.TruckMetres += stats.TruckMetres
	r.MaxRiders = max(r.MaxRiders, stats.MaxRiders)
	r.Matches += w.Contest().Matches
	for weapon := range rules.WeaponCount {
		r.KillsByWeapon[weapon] += w.KillsBy(weapon)
	}
	wins := func(team arena.Team) uint32 {
		if !w.Has(rules.Matches) {
			return uint32(w.Match().Wins[team])
		}
		return w.Contest().RoundWins[team]
	}
	r.RoundWins.Metropolis += wins(arena.Metropolis)
	r.RoundWins.Resistance += wins(arena.Resistance)
}

// WeaponKills counts by weapon. In JSON it maps the name of each weapon that has killed to its count.
type WeaponKills [rules.MaxWeapons]uint32

// MarshalJSON implements json.Marshaler.
func (k WeaponKills) MarshalJSON() ([]byte, error) {
	named := map[string]uint32{}
	for weapon, kills := range k {
		if kills > 0 {
			named[rules.Weapon(weapon).String()] = kills
		}
	}
	return json.Marshal(named)
}

// UnmarshalJSON implements json.Unmarshaler.
func (k *WeaponKills) UnmarshalJSON(data []byte) error {
	var named map[string]uint32
	err := json.Unmarshal(data, &named)
	for weapon := range k {
		k[weapon] = named[rules.Weapon(weapon).String()]
	}
	return err
}
