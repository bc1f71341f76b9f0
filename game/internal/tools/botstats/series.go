package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot/botmatch"
	"hypersomnia/game/internal/sim/rules"
)

// What a balanced game keeps to. The shares are per cent.
const (
	longestStall            = 20 * rules.Second
	mostKills               = 30 // of a deathmatch's, by one weapon
	leastAttack, mostAttack = 40, 60
)

// series adds up matches of one mode.
type series struct {
	name    string
	mode    rules.Mode
	matches int
	wins    [3]uint32
	kills   [rules.WeaponCount]uint32
	endings map[rules.Ending]int
	dull    []uint64 // the seeds of matches in which the bots made no game of it
}

func (s *series) add(g *botmatch.Game) {
	if s.matches++; s.endings == nil {
		s.endings = map[rules.Ending]int{}
	}
	for team, n := range g.World.Contest().RoundWins {
		s.wins[team] += n
	}
	for weapon := range rules.WeaponCount {
		s.kills[weapon] += g.World.KillsBy(weapon)
	}
	for _, ending := range g.Endings {
		s.endings[ending]++
	}
	stats, info := g.World.Match().Stats, s.mode.Info()
	drives := len(g.World.Trucks()) > 0 && !info.Solo && !info.OneLife
	if stats.Rounds == 0 || stats.Kills == 0 || drives && (stats.TruckMetres == 0 || stats.MaxRiders < 3) || g.Worst.Ticks >= longestStall {
		s.dull = append(s.dull, g.World.Setup.Seed)
	}
}

func (s *series) allKills() (sum uint32) {
	for _, n := range s.kills {
		sum += n
	}
	return sum
}

func percent(part, whole uint32) float64 { return 100 * float64(part) / float64(max(whole, 1)) }

func (s *series) attackShare() float64 {
	return percent(s.wins[arena.Resistance], s.wins[arena.Metropolis]+s.wins[arena.Resistance])
}

// weapons returns those that have killed, the deadliest first.
func (s *series) weapons() (used []rules.Weapon) {
	for weapon := range rules.WeaponCount {
		if s.kills[weapon] > 0 {
			used = append(used, weapon)
		}
	}
	slices.SortStableFunc(used, func(a, b rules.Weapon) int { return cmp.Compare(s.kills[b], s.kills[a]) })
	return used
}

func (s *series) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s, %s:", s.name, s.mode)
	if !s.mode.Info().Solo {
		fmt.Fprintf(&text, " Metropolis won %d rounds and the Resistance %d (%.1f%%).", s.wins[arena.Metropolis], s.wins[arena.Resistance], s.attackShare())
	}
	for _, ending := range slices.Sorted(maps.Keys(s.endings)) {
		fmt.Fprintf(&text, " %s: %d.", ending, s.endings[ending])
	}
	fmt.Fprintf(&text, "\n  Of %d kills:", s.allKills())
	for _, weapon := range s.weapons() {
		fmt.Fprintf(&text, " %s %.1f%%,", weapon, percent(s.kills[weapon], s.allKills()))
	}
	return strings.TrimSuffix(text.String(), ",")
}

// faults says where the matches of one map fall short.
func (s *series) faults() (all []string) {
	fault := func(format string, a ...any) {
		all = append(all, fmt.Sprintf("%s, %s: %s", s.name, s.mode, fmt.Sprintf(format, a...)))
	}
	if len(s.dull) > 0 {
		fault("seeds %v lack a round, a kill, a drive or three riders, or have a bot stalled for 20 s", s.dull)
	}
	switch share := s.attackShare(); {
	case s.mode.Info().SwapsSides && (share < leastAttack || share > mostAttack):
		fault("the attackers won %.1f%% of the rounds, not %d to %d%%", share, leastAttack, mostAttack)
	case s.mode == rules.Deathmatch && (share == 0 || share == 100):
		fault("one side never won")
	}
	for _, weapon := range s.weapons() {
		if share := percent(s.kills[weapon], s.allKills()); s.mode == rules.Deathmatch && share > mostKills {
			fault("the %s made %.1f%% of the kills, over %d%%", weapon, share, mostKills)
		}
	}
	return all
}

// idleGuns names the guns that a player can carry and that made no kill.
func (s *series) idleGuns() (all []string) {
	for gun := range rules.WeaponCount {
		if gun.IsGun() && gun.Slot() != rules.NoSlot && s.kills[gun] == 0 {
			all = append(all, fmt.Sprintf("%s, %s: the %s made no kill", s.name, s.mode, gun))
		}
	}
	return all
}
