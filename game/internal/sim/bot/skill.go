package bot

import (
	"fmt"

	"hypersomnia/game/internal/sim/rules"
)

// Skill is how well a bot plays.
type Skill uint8

// The levels of skill.
const (
	Easy Skill = iota
	Normal
	Hard

	SkillCount
)

// String returns the name that settings and the command line use.
func (s Skill) String() string {
	if s >= SkillCount {
		return fmt.Sprintf("skill %d", uint8(s))
	}
	return [...]string{"easy", "normal", "hard"}[s]
}

// ParseSkill is the reverse of Skill.String.
func ParseSkill(name string) (Skill, error) {
	for s := range SkillCount {
		if s.String() == name {
			return s, nil
		}
	}
	return 0, fmt.Errorf("there is no skill %q: choose %s, %s or %s", name, Easy, Normal, Hard)
}

// traits are what a skill comes to, for one bot: no two are quite alike.
type traits struct {
	reaction rules.Tick // the least from an enemy's appearing to an answer; chance adds up to as much again
	lag      rules.Tick // how old the picture is that the hand follows
	stroke   rules.Tick // how long the shortest movement of the hand takes
	scatter  int32      // per cent of a movement by which it misses, beside its overshoot
	tremor   int32      // in fixed.Angle units, added to every movement
	lead     int32      // per cent of the right lead that a moving target gets
	wits     int32      // per cent of chances to take cover, dodge or throw that are taken
	pace     rules.Tick // between changes of direction in a fight
	preAims  bool       // keeps the sight on the corners that enemies may come round
}

func (s Skill) traits(d *dice) traits {
	t := [...]traits{
		Easy:   {reaction: 24, lag: 14, stroke: 11, scatter: 22, tremor: 620, lead: 40, wits: 25, pace: 60},
		Normal: {reaction: 17, lag: 11, stroke: 8, scatter: 14, tremor: 340, lead: 75, wits: 60, pace: 46},
		Hard:   {reaction: 12, lag: 9, stroke: 6, scatter: 9, tremor: 190, lead: 95, wits: 90, pace: 38, preAims: true},
	}[min(s, Hard)]
	t.reaction += d.ticks(0, t.reaction/4)
	t.lag += d.ticks(0, 2)
	t.stroke += d.ticks(0, 1)
	t.scatter = t.scatter * d.Between(80, 120) / 100
	t.tremor = t.tremor * d.Between(80, 120) / 100
	t.lead += d.Between(-8, 8)
	return t
}
